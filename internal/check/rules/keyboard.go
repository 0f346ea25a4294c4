package rules

import (
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var keyboard = &Rule{
	Name:     "keyboard",
	Severity: diag.Note,
	Summary:  "a control cannot be reached by keyboard, or has no accessible name",
	Why: `Someone who uses a keyboard, a screen reader or voice control cannot use a <div> that only listens for
clicks, and is told just "button" of an icon with no label.

A row that holds a proper control is no finding, and nor is a backdrop that only closes something.`,
	Needs: NeedsResult,
	Bad:   Example{View: `<div onclick="this.textContent = 'Updated each hour.'">About</div>`},
	Good:  Example{View: `<button onclick="this.textContent = 'Updated each hour.'">About</button>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		reportControls(p, view, needsPointer, Finding{
			Key: "pointer", Message: "the keyboard cannot reach ",
			Help: `use a <button> or a link, or give it a role, tabindex="0" and a handler for Enter`,
		})
		reportControls(p, view, func(m runStep) bool { return m.Control.Unnamed && !isHover(m.Step) }, Finding{
			Key: "name", Message: "there is no accessible name for ",
			Help: "give it a <label>, a text or an aria-label",
		})
	},
}

// reportControls reports one finding, whose message ends with the controls of which something is true.
func reportControls(p *Pass, view *facts.View, holds func(runStep) bool, f Finding) {
	var names []string
	for m := range p.steps(view) {
		if m.Control == nil || !holds(m) {
			continue
		}
		if name := controlName(m.Control); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if controlName(m.Control) == names[0] && m.isPlainerThan(f.seen) {
			f.seen = m
		}
	}
	if len(names) > 0 {
		f.View, f.Tool, f.Message = view, f.seen.run.Tool, f.Message+fewOf(names)
		p.Report(f)
	}
}

// needsPointer reports whether a click did something that the keyboard has no way to do.
func needsPointer(m runStep) bool {
	if !m.Control.PointerOnly || isHover(m.Step) || m.Before == nil || m.Screen == nil || strings.HasPrefix(m.Control.Element, "canvas") {
		return false
	}
	return len(without(m.Screen.Lines, m.Before.Lines)) > 0 || !slices.Equal(m.Screen.Selected, m.Before.Selected) ||
		len(m.Exchanges) > 0 || len(m.Messages) > 0 || slices.Contains(m.Sent, "ui/open-link")
}
