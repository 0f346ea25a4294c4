package rules

import (
	"fmt"
	"math"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var illegible = &Rule{
	Name:     "illegible",
	Severity: diag.Warning,
	Summary:  "text is printed over other text, or is drawn under 7 px high",
	Why: `Labels that have room in a wide window run into each other at 380 px, and a drawing that shrinks to
fit takes its text with it. Text in an SVG or on a 2D canvas counts, at the size that it has on screen.

Text that a menu, a dialog or a sticky header hides is no finding. Nor is a watermark, a copy of a text
that lies on it as a shadow, or anything under ` + "`aria-hidden`" + `. Slanted text is judged only for its size.
Texts that collide after a sample was given are a note, since the server's own may be shorter.`,
	Needs:  NeedsResult,
	Varied: otherScreens,
	Bad:    Example{View: `<svg viewBox="0 0 1200 60" fill="currentColor"><text y="36" font-size="14">Monday</text></svg>`},
	Good:   Example{View: `<svg width="100%" height="60" fill="currentColor"><text y="36" font-size="14">Monday</text></svg>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for m := range judgeableScreens(p, view) {
			if o := m.Screen.Overprint; o != nil {
				severity := diag.Warning
				if m.run.Data == record.FromSample || m.sampled() != "" {
					severity = diag.Note // the server's own labels may be far shorter
				}
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: "overprint", Severity: severity,
					Message: fmt.Sprintf("at %d px %s (%s) and %s (%s) are printed over each other%s", m.Screen.Width,
						quote(o.Text), shorten(o.Element), quote(o.OtherText), shorten(o.OtherElement), m.occasion()),
					Help: "give each its own room: let boxes grow and text wrap, or show fewer labels; what is meant to cover text needs a background",
				})
			}
			if tiny := m.Screen.Tiny; tiny != nil {
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: "tiny",
					Message: fmt.Sprintf("at %d px %s (%s) is drawn %.1f px high%s", m.Screen.Width,
						quote(tiny.Text), shorten(tiny.Element), math.Floor(tiny.Size*10)/10, m.occasion()),
					Help: "use a larger font; lay a drawing out for the width that it has, or let it scroll, so that its text does not shrink with it",
				})
			}
		}
	},
}
