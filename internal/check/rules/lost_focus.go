package rules

import (
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var lostFocus = &Rule{
	Name:     "lost-focus",
	Severity: diag.Warning,
	Summary:  "a field is replaced while the user types in it, and loses the focus",
	Why: `A view that draws a field afresh on each change throws away the one that has the focus. The user has to
click into it again after every character.

It is no finding if the view gives the focus to the new field, or to anything else.`,
	Needs: NeedsResult,
	Bad: Example{View: `<div id="form"><input aria-label="Note"></div>
<script>
  form.oninput = ({ target }) => form.replaceChildren(target.cloneNode());
</script>`},
	Good: Example{View: `<div id="form"><input aria-label="Note"></div>
<script>
  form.oninput = ({ target }) => target.classList.toggle("filled", target.value !== "");
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			if m.Control == nil || m.Action == nil || m.Action.Fill == nil || m.Screen == nil || !m.Screen.LostFocus {
				continue
			}
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: controlName(m.Control),
				Message: controlName(m.Control) + " is replaced as the user types in it, and loses the focus",
				Help:    "keep the field and draw only what changes; in React, give it a steady key, and do not define its component inside another",
			})
		}
	},
}
