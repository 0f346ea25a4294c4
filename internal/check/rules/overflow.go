package rules

import (
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var overflow = &Rule{
	Name:     "overflow",
	Severity: diag.Warning,
	Summary:  "at 380 px the page scrolls sideways or clips content",
	Why: `On a phone, or in an editor's side panel, a view is about 380 px wide.

A box that scrolls by itself is fine, and so is text that is cut on purpose: with an ellipsis or a
line clamp, in a carousel, or for screen readers only.`,
	Needs: NeedsResult,
	Bad:   Example{View: `<style>p { width: 640px; }</style>`},
	Good:  Example{View: `<style>p { max-width: 640px; }</style>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for m := range judgeableScreens(p, view) {
			o := m.Screen.Overflow
			if o == nil {
				continue
			}
			f := Finding{View: view, Tool: m.run.Tool, Key: "overflow"}
			if o.ClippedBy == "" {
				f.Message = fmt.Sprintf("at %d px the page scrolls sideways%s: %s sticks out by %d px",
					m.Screen.Width, m.occasion(), shorten(o.Element), o.Excess)
				f.Help = "let it shrink or wrap (max-width: 100%, flex-wrap, overflow-wrap), or put it in a box with overflow-x: auto"
			} else {
				f.Message = fmt.Sprintf("at %d px %s cuts %d px off %s (%s)%s",
					m.Screen.Width, shorten(o.ClippedBy), o.Excess, quote(o.Text), shorten(o.Element), m.occasion())
				f.Help = "let the text wrap and the box grow, end it with an ellipsis, or make the box scroll"
			}
			p.ReportAt(m, f)
		}
	},
}
