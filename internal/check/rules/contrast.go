package rules

import (
	"fmt"
	"math"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var contrast = &Rule{
	Name:     "contrast",
	Severity: diag.Warning,
	Summary:  "text is under 3:1 against what is really behind it, in the light or the dark host",
	Why: `A view without a background of its own is shown on the host's, which is light or dark as the user
chose. That need not be the system's scheme, so lint sets ` + "`prefers-color-scheme`" + ` to the opposite of the
host's theme.

Text over a picture, disabled controls and text for screen readers are not judged. Over a gradient,
text is reported only if it is faint at every stop.`,
	Needs: NeedsResult,
	Bad:   Example{View: `<style>p { color: #222; }</style>`},
	Good:  Example{View: `<style>p { color: var(--color-text-primary, CanvasText); }</style>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for m := range judgeableScreens(p, view) {
			if len(m.Screen.Faint) == 0 {
				continue
			}
			worst, others := m.Screen.Faint[0], -1
			for _, text := range m.Screen.Faint {
				if others += text.Count; text.Ratio < worst.Ratio {
					worst = text
				}
			}
			f := Finding{
				View: view, Tool: m.run.Tool, Key: m.Screen.Theme,
				Message: fmt.Sprintf("in the %s host%s, %s (%s) is %s on %s, a contrast of %.1f:1", m.Screen.Theme, m.occasion(),
					quote(worst.Text), shorten(worst.Element), worst.Color, worst.Background, math.Floor(worst.Ratio*10)/10),
				Help: "follow the host's theme and not the system's: set color-scheme from hostContext.theme, and use colours such as " +
					"var(--color-text-primary); or give the text a background of its own",
			}
			if others > 0 {
				f.Message += fmt.Sprintf("; %d more of its texts are under 3:1", others)
			}
			p.ReportAt(m, f)
		}
	},
}
