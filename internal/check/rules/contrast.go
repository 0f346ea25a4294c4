package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var contrast = &Rule{
	Name:     "contrast",
	Severity: diag.Warning,
	Summary:  "text is under 3:1 against what is really behind it, in the light or the dark host",
	Why: `A view without a background of its own is shown on the host's, which is light or dark as the user
chose. That need not be the system's scheme, so lint sets ` + "`prefers-color-scheme`" + ` to the opposite of the
host's theme.

Text in a pseudo-element or on a 2D canvas counts, and so does text under a sheer layer.
Text over a picture, disabled controls, struck-out text and text for screen readers are not judged. Over a gradient,
text is reported only if it is faint at every stop.`,
	Needs:     NeedsResult,
	Varied:    otherScreens,
	Bad:       Example{View: `<style>p { color: #222; }</style>`},
	Good:      Example{View: `<style>p { color: var(--color-text-primary, CanvasText); }</style>`},
	CheckRuns: checkContrast,
}

// checkContrast gives a finding for each theme, and one for the colours that are the same in both.
// Text that follows the system is faint in both hosts, for one cause, and is told of for the dark one.
func checkContrast(p *Pass, view *facts.View) {
	screens := slices.Collect(judgeableScreens(p, view))
	type sighting struct{ theme, color, background string }
	seen := map[sighting]bool{}
	faintInDark := map[string]bool{} // by element
	for _, m := range screens {
		for _, text := range m.Screen.Faint {
			seen[sighting{m.Screen.Theme, text.Color, text.Background}] = true
			faintInDark[text.Element] = faintInDark[text.Element] || m.Screen.Theme == "dark"
		}
	}
	for _, m := range screens {
		var fixed, themed []record.FaintText
		for _, text := range m.Screen.Faint {
			if seen[sighting{"light", text.Color, text.Background}] && seen[sighting{"dark", text.Color, text.Background}] {
				fixed = append(fixed, text)
			} else if m.Screen.Theme == "dark" || !faintInDark[text.Element] {
				themed = append(themed, text)
			}
		}
		if len(fixed) > 0 {
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: "both",
				Message: fmt.Sprintf("in both themes%s, %s", m.occasion(), faintest(fixed)),
				Help:    "make the text darker or lighter, or change what is behind it",
			})
		}
		if len(themed) > 0 {
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: m.Screen.Theme,
				Message: fmt.Sprintf("in the %s host%s, %s", m.Screen.Theme, m.occasion(), faintest(themed)),
				Help: "follow the host's theme and not the system's: set color-scheme from hostContext.theme, and use colours such as " +
					"var(--color-text-primary); or give the text a background of its own",
			})
		}
	}
}

// faintest describes the faintest of some texts.
func faintest(texts []record.FaintText) string {
	worst := slices.MinFunc(texts, func(a, b record.FaintText) int { return cmp.Compare(a.Ratio, b.Ratio) })
	words := fmt.Sprintf("%s (%s) is %s on %s, a contrast of %.1f:1",
		quote(worst.Text), shorten(worst.Element), worst.Color, worst.Background, math.Floor(worst.Ratio*10)/10)
	if len(texts) > 1 {
		words += "; text in other colours is under 3:1 too"
	}
	return words
}
