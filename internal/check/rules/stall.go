package rules

// This file tells whether a view has failed to show anything, for view-error and error-state.

import (
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/host/record"
	"mcpapp/internal/web/csp"
)

// stallOf says how a view has failed to show anything by the end of its load, or returns "".
func (l *dataIndex) stallOf(m runStep) string {
	if m.index > 0 || m.Screen == nil || !m.settled() || lacksPicture(m.run) {
		return ""
	}
	if m.Screen.Blank() {
		return "shows nothing"
	}
	switch notice := loadingNotice(m.Screen); {
	case notice == "" || l.showsMoreThan(notice, m):
		return ""
	case notice == m.Screen.Spinner:
		return fmt.Sprintf("still shows only its loading indicator (%s)", shorten(notice))
	default:
		return "still says " + quote(notice)
	}
}

// showsMoreThan reports whether a screen with a notice of loading has anything on it that came from data.
func (l *dataIndex) showsMoreThan(notice string, m runStep) bool {
	rest := slices.DeleteFunc(slices.Clone(m.Screen.Lines), func(line string) bool { return line == notice })
	isComputed := func(line string) bool { return strings.ContainsAny(line, "0123456789") && !l.Says(line) }
	// The notice may be data itself, as a status of "Loading cargo" is.
	isData := !l.Says(notice) && strings.Contains(string(m.run.Result), strings.TrimRight(notice, ".…"))
	return isData || slices.ContainsFunc(rest, isComputed) || len(l.shown(m, rest)) > 0
}

// lacksPicture reports whether a run was denied a picture or a frame, which may be all that the view has to show.
func lacksPicture(run *record.Run) bool {
	isPicture := func(d csp.Directive) bool { return d == csp.Image || d == csp.Media || d == csp.Frame }
	return slices.ContainsFunc(run.Unreachable, func(m record.Miss) bool { return isPicture(m.Directive) }) ||
		slices.ContainsFunc(run.Steps[0].Requests, func(r record.Request) bool { return isLost(r) && isPicture(r.Directive) })
}

// iconArea is the most that the pictures of a screen can cover and still be mere icons and logos.
const iconArea = 80 * 80

// loadingNotice returns the text or element by which a screen says that it is loading, or "" if
// none does. A screen with a real picture on it is not waiting, whatever else it says.
func loadingNotice(s *record.Screen) string {
	const longestNotice = 80
	if s.PictureArea > iconArea {
		return ""
	}
	for _, line := range s.Lines {
		isLone := len(s.Lines) == 1 && promisesMore(line)
		if len(line) <= longestNotice && (isLone || loadingText.MatchString(line) || busyText.MatchString(line)) {
			return line
		}
	}
	return s.Spinner
}

// promisesMore reports whether a line is a short phrase that trails off, which in any language means that more is to come.
func promisesMore(line string) bool {
	return strings.Count(line, " ") < 4 && (strings.HasSuffix(line, "…") || strings.HasSuffix(line, "...")) && !outcomeText.MatchString(line)
}

// LooksUnfinished reports whether a screen is blank or says that it is loading.
func LooksUnfinished(s *record.Screen) bool { return s.Blank() || loadingNotice(s) != "" }
