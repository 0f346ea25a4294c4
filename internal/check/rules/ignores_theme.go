package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var ignoresTheme = &Rule{
	Name:     "ignores-theme",
	Severity: diag.Note,
	Summary:  "the view paints a light page in a dark host, or the reverse",
	Why: `A white page glares out of a dark chat, even if it can be read. The browser itself paints one behind
a view whose ` + "`color-scheme`" + ` is not the host's.

The page is what fills most of the frame before the user does anything. Pictures, maps and canvases are
neither light nor dark.`,
	Needs:  NeedsResult,
	Varied: []record.Variation{record.FewerRows},
	Bad:    Example{View: `<style>body { background: #fff; color: #222; }</style>`},
	Good:   Example{View: `<style>body { background: var(--color-background-primary, Canvas); }</style>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for m := range judgeableScreens(p, view) {
			tone, theme := m.Screen.Tone, m.Screen.Theme
			// The user may have opened a dark gallery, or chosen the view's own theme.
			acted := slices.ContainsFunc(m.run.Steps[:m.index+1], func(s record.Step) bool { return s.Control != nil })
			// Text that is faint in this theme alone has the same cause, and contrast reports it.
			if tone == nil || tone.Theme == theme || acted || !succeeded(m.run) || p.reported(contrast, view, theme) {
				continue
			}
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: "theme",
				Message: fmt.Sprintf("in the %s host%s, the view paints a %s page (%s)", theme, m.occasion(), tone.Theme, tone.Color),
				Help: "set color-scheme from hostContext.theme, also when that changes, and leave the background transparent " +
					"or use var(--color-background-primary)",
			})
		}
	},
}
