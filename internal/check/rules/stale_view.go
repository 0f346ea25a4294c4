package rules

import (
	"fmt"
	"reflect"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

var staleView = &Rule{
	Name:     "stale-view",
	Severity: diag.Note,
	Summary:  "mounted again after a write, the view shows what it showed before, without asking the server",
	Why: `When a chat is reopened, the host mounts the view again with the first result. A view that draws only that
offers the order that was refunded, or the room that was booked, once more.

A view that saves its state is mounted again with that state, and judged by what it then shows.
It counts only if the write changed or removed some of the result's data on screen.`,
	Needs: NeedsResult,
	Bad: Example{Others: pinTool, View: `<button id="drop">Drop</button>
<script>
  drop.onclick = async () => {
    drop.disabled = true;
    const { isError } = await app.callServerTool({ name: "pin_city" }).catch(() => ({ isError: true }));
    output.textContent = isError ? "That failed." : "No city is pinned.";
    app.updateModelContext({ content: [{ type: "text", text: output.textContent }] });
  };
</script>`},
	Good: Example{View: `<script>
  app.ontoolresult = async ({ content }) => {
    output.textContent = content[0].text;
    const latest = await app.callServerTool({ name: "show_forecast" });
    if (!latest.isError) output.textContent = latest.content[0].text;
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		l := p.index(view)
		for m := range p.steps(view) {
			load, write := nextLoad(view, m), p.writeIn(m.Step)
			if write == "" || m.Before == nil || m.Screen == nil || load.Screen == nil || len(load.Exchanges) > 0 || load.ReadsStorage {
				continue
			}
			gone := without(load.Screen.Lines, without(load.Screen.Lines, without(m.Before.Lines, m.Screen.Lines)))
			if stale := l.Screen(gone).Shows(l.public(m.run).Data); len(stale) > 0 {
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: "stale", variation: record.Reopened, Hosts: staleIn(p, m.run),
					Message: fmt.Sprintf("%s, the view shows %s as it was before the call of %s", record.Reopened.Phrase(), listed(textsOfValues(stale)), quote(write)),
					Help:    "once the result has come, ask the server for the current state with a read-only tool, or, in a host that keeps view state, save the change there and draw from that",
				})
			}
		}
	},
}

// staleIn returns the hosts that a run stands for, as a finding's Hosts. One in a host that keeps
// no state says nothing of those that do.
func staleIn(p *Pass, run *record.Run) []*profile.Host {
	forgets := func(host *profile.Host) bool { return !host.Offers(profile.SetViewState) }
	if run.Handshake.ByLayer || !slices.ContainsFunc(hostOf(p, run), forgets) {
		return nil
	}
	return p.hostsWhere(forgets)
}

// nextLoad returns the load that would follow a step if the chat were reopened, or the zero Step if that was not tried.
// Without a saved state it is given what the first was, so the first stands for it.
func nextLoad(view *facts.View, m runStep) record.Step {
	later := m.stepsUntilNextAction()
	if later[len(later)-1].ViewState == nil {
		return m.run.Steps[0]
	}
	for _, run := range variationsOf(view, m.run, record.Reopened) {
		if reflect.DeepEqual(run.Earlier, m.run.Actions(m.index)) {
			return run.Steps[0]
		}
	}
	return record.Step{}
}
