package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var pendingState = &Rule{
	Name:     "pending-state",
	Severity: diag.Note,
	Summary:  "nothing changes on screen while a call that the user started is in flight",
	Why: `A view's call goes through the host, which may first ask the user for consent, and so can take
seconds. If nothing changes meanwhile, the user clicks again.

Any change will do: a text, a spinner, a disabled button. It may come up to a second after the click.`,
	Needs: NeedsResult,
	Bad: Example{View: `<button id="refresh">Refresh</button>
<script>
  refresh.onclick = () => app.callServerTool({ name: "show_forecast" }).then(app.ontoolresult, showError);
</script>`},
	Good: Example{View: `<button id="refresh">Refresh</button>
<script>
  refresh.onclick = async () => {
    refresh.disabled = true;
    await app.callServerTool({ name: "show_forecast" }).then(app.ontoolresult, showError);
    refresh.disabled = false;
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			i := slices.IndexFunc(m.Exchanges, func(e record.Exchange) bool { return e.Method != "network" && e.Unknown == "" })
			if i < 0 || m.Before == nil || m.Interim == nil || m.Interim.Look != m.Before.Look || m.afterRefusal() {
				continue
			}
			// Used again, a control may already look as it does while it waits.
			if slices.ContainsFunc(m.run.Steps[:m.index], func(s record.Step) bool {
				return s.Control != nil && m.Control != nil && s.Control.Element == m.Control.Element && len(s.Exchanges) > 0
			}) {
				continue
			}
			// A click that opens a link or writes to the chat has its effect outside the frame.
			if len(m.Messages) > 0 || slices.Contains(m.Sent, "ui/open-link") {
				continue
			}
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: m.Exchanges[i].Name,
				Message: fmt.Sprintf("nothing changes on screen while %s is in flight%s", quote(m.Exchanges[i].Name), m.occasion()),
				Help:    "disable the control or show a loading state before the call, and undo that when it returns",
			})
		}
	},
}
