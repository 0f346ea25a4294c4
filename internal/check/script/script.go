// Package script says whether a scenario's step holds, and if not, what was there instead.
package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/check/secret"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// A Moment is what is known of a view when a step is judged.
type Moment struct {
	Run *record.Run
	// Text has the lines on screen, for a step that expects text or none.
	Text []string
	// Miss is what the probe has against an action, or against the state that a control should be in.
	Miss *action.Miss
}

// A Judge judges the steps of one scenario in one host, in their order.
type Judge struct {
	host *profile.Host
	// Counted holds, by tool, how many calls there had been at its last expectCall.
	Counted map[string]int
}

// NewJudge returns a judge for a view that has just loaded.
func NewJudge(host *profile.Host) *Judge { return &Judge{host: host, Counted: map[string]int{}} }

// Step returns how a step fails now, or nil. One that fails may be judged again, after some time has passed.
func (j *Judge) Step(step action.Step, now Moment) *record.Failure {
	switch {
	case step.ExpectText != "":
		return lacksText(step.ExpectText, now.Text)
	case step.ExpectNoText != "":
		return hasText(step.ExpectNoText, now.Text)
	case step.ExpectCall != "":
		return j.lacksCall(step, now.Run)
	case step.ExpectNoCall != "":
		return j.hasCall(step, now.Run)
	case step.ExpectModel != "":
		return j.modelLacks(step.ExpectModel, now.Run)
	case now.Miss != nil:
		return missed(step, now.Miss)
	}
	return nil
}

// MayYetHold reports whether time could mend the failure of a step. What must not be there
// is given none, or a passing notice of an error would pass.
func MayYetHold(step action.Step) bool { return step.ExpectNoCall == "" && step.ExpectNoText == "" }

func oneLine(lines ...string) string {
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

func lacksText(text string, lines []string) *record.Failure {
	if strings.Contains(oneLine(lines...), oneLine(text)) {
		return nil
	}
	if len(lines) == 0 {
		return &record.Failure{Reason: "the screen has no text at all", Help: "`mcpapp run` shows the screen after each step"}
	}
	return &record.Failure{Reason: "it is not on screen", Help: "the nearest lines are " + quoted(nearest(text, lines))}
}

func hasText(text string, lines []string) *record.Failure {
	if !strings.Contains(oneLine(lines...), oneLine(text)) {
		return nil
	}
	found := text // it runs over several lines
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(oneLine(line), oneLine(text)) }); i >= 0 {
		found = lines[i]
	}
	return &record.Failure{Reason: "the screen says " + quoted([]string{found}), Help: "any part of the screen's text counts, and so does a field's value"}
}

func missed(step action.Step, miss *action.Miss) *record.Failure {
	failure := &record.Failure{Reason: miss.Reason, Help: "`mcpapp run` shows the screen after each step"}
	target := cmp.Or(step.Click, step.Hover, step.Fill, step.Select, step.Drag, step.ExpectControl, new(action.Target))
	if miss.IsGoal {
		target = step.To
	}
	switch {
	case len(miss.Options) > 0:
		failure.Help = "the nearest options are " + quoted(nearest(step.Option, miss.Options))
	case miss.IsAmbiguous:
		failure.Help = "name one of them: " + spelled(miss.Controls[:min(len(miss.Controls), maxNearest)])
	case len(miss.Controls) > 0:
		failure.Help = "the nearest controls are " + spelled(nearestBy(nameOf(*target), miss.Controls, nameOf))
	}
	return failure
}

func nameOf(target action.Target) string { return cmp.Or(target.Name, target.CSS, target.Role) }

// spelled writes targets as a scenario does.
func spelled(targets []action.Target) string {
	texts := make([]string, len(targets))
	for i, target := range targets {
		texts[i] = compact(target)
	}
	return strings.Join(texts, ", ")
}

func quoted(texts []string) string {
	quotes := make([]string, len(texts))
	for i, text := range texts {
		quotes[i] = fmt.Sprintf("%q", brief(text))
	}
	return strings.Join(quotes, ", ")
}

func brief(text string) string {
	const longest = 120
	if len([]rune(text)) > longest {
		return fmt.Sprintf("%.*s…", longest, secret.Mask{}.Text(text)) // what is left of a secret is no longer known for one
	}
	return text
}
