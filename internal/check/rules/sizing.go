package rules

import (
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

const sizeChanged = "ui/notifications/size-changed"

var sizing = &Rule{
	Name:     "sizing",
	Severity: diag.Warning,
	Summary:  "content is cut off because no size is reported, the size never settles, or the content collapses in full screen",
	Why: `A host cannot measure a view. The frame starts 150 px high, and follows each
` + "`" + sizeChanged + "`" + `. A size that is sent once goes stale when the content changes.

A page that is as high as its frame and then some, such as one with ` + "`min-height: 100vh`" + ` and padding,
grows with every report and never stops.`,
	Needs:  NeedsResult,
	Varied: otherScreens,
	Bad:    Example{View: `<style>body { min-height: 100vh; padding: 8px; }</style>`},
	Good:   Example{View: `<style>body { min-height: 200px; padding: 8px; }</style>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for m := range judgeableScreens(p, view) {
			if f, ok := sizingFault(m); ok {
				f.View, f.Tool, f.Key = view, m.run.Tool, "sizing"
				p.ReportAt(m, f)
			}
		}
	},
}

func sizingFault(m runStep) (f Finding, ok bool) {
	// Less than this may be lost to rounding, or be the space under a line of text.
	const slack = 6
	s, sofar := m.Screen, m.run.Steps[:m.index+len(m.stepsUntilNextAction())]
	reported := slices.ContainsFunc(sofar, func(s record.Step) bool { return slices.Contains(s.Sent, sizeChanged) })
	reportedLater := slices.ContainsFunc(m.stepsUntilNextAction()[1:], func(s record.Step) bool { return slices.Contains(s.Sent, sizeChanged) })
	switch {
	case slices.ContainsFunc(sofar, func(s record.Step) bool { return s.Restless }):
		f.Message = "the view's height never settles" + m.occasion() + ": each size that it reports leads to another"
		f.Help = "do not size the page from its frame: drop 100vh and height: 100%, or take padding and margins out of them"
	case collapses(m):
		f.Message = "most of the view's content disappears" + m.occasion()
		f.Help = "in full screen, give html, body and each box down to the content a height, or use 100dvh"
	case s.Capped || m.Unfinished || reportedLater || !succeeded(m.run):
	case !reported && s.ScrolledHeight > s.Height+slack:
		f.Message = fmt.Sprintf("the view reports no size, so only %d px of its %d px are shown%s", s.Height, s.ScrolledHeight, m.occasion())
		f.Help = "send " + sizeChanged + " with the height from a ResizeObserver, as the SDK's autoResize does"
		if i := slices.IndexFunc(m.Refusals, func(r record.Refusal) bool { return strings.Contains(r.Method, "siz") }); i >= 0 {
			f.Message += fmt.Sprintf("; the host cannot use the %s that it sends", quote(m.Refusals[i].Method))
		}
	case s.ContentHeight > s.Height+slack:
		f.Message = fmt.Sprintf("the view's size reports leave its frame %d px high, but its content reaches %d px%s", s.Height, s.ContentHeight, m.occasion())
		f.Help = "report the height of the whole document whenever it changes, from a ResizeObserver"
	}
	return f, f.Message != ""
}

// collapses reports whether a view that was given a fixed height shows far less than it did without one.
func collapses(m runStep) bool {
	const shrinkage = 10
	before, after := m.Before, m.Screen
	if before == nil || before.Capped || !after.Capped || !m.settled() || len(uncaught(*m.Step)) > 0 {
		return false
	}
	return after.Blank() && !before.Blank() || before.PictureArea > iconArea && after.PictureArea*shrinkage < before.PictureArea
}
