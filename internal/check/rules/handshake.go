package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var handshake = &Rule{
	Name:     "handshake",
	Severity: diag.Error,
	Summary:  "ui/initialize is missing or malformed, initialized never comes, or a request precedes it",
	Why: `A view opens with the request ` + "`ui/initialize`" + `, waits for the answer, and then sends
` + "`ui/notifications/initialized`" + `. Until then a host sends it no input and no result, and may keep its
frame hidden.

A failed handshake is the only finding from that run. If it failed because the view's script was
blocked, the blocked load is the finding.

A view that is written for window.openai needs no handshake in a host that has that. For the other hosts it gets
this one finding, which gives the standard form of each member that it uses.`,
	Bad: Example{View: `<!doctype html>
<p id="output">Loading…</p>
<script>
  addEventListener("message", ({ data }) => (output.textContent = data.params.content[0].text));
</script>`},
	Good: Example{View: `<script>
  // app.connect() does the handshake. Set the handlers before it, and make requests after it.
  app.ontoolresult = ({ content }) => (output.textContent = content[0].text);
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for _, run := range p.runs(view) {
			if p.failsWithoutOpenAI(view, run) {
				p.ReportAt(stepOf(run, 0), needsOpenAI(view, p.lackingOpenAI(view)))
				continue
			}
			h := run.Handshake
			brokeDown := slices.ContainsFunc(run.Steps, func(s record.Step) bool { return s.Breakdown != "" })
			stalled := h.Malformed == "" && h.Premature == ""
			switch starved := missingLoad(run); {
			case h.Complete(), stalled && (loading(run) || brokeDown || isCut(view, run) || p.failsFromBlockedCode(view, run)):
			case stalled && starved != "":
				p.Skip(run.Tool, diag.Obstacle{Reason: starved})
			default:
				f := handshakeFault(view, run)
				f.View, f.Tool, f.Key, f.Hosts = view, run.Tool, "handshake", hostOf(p, run)
				p.ReportAt(stepOf(run, 0), f)
			}
		}
	},
}

func handshakeFault(view *facts.View, run *record.Run) Finding {
	h := run.Handshake
	f := Finding{
		Message: "the view never sends ui/initialize, so a host gives it no data",
		Help:    "call app.connect(), or post a ui/initialize request to window.parent",
	}
	switch {
	case h.Malformed != "":
		return Finding{
			Message: "the host rejects the view's handshake: " + h.Malformed,
			Help:    "send ui/initialize with protocolVersion, appInfo {name, version} and appCapabilities, then the notification ui/notifications/initialized",
		}
	case h.Premature != "":
		return Finding{
			Message: "the view does not wait for the handshake: " + h.Premature,
			Help:    "make requests only after `await app.connect()`, or after sending ui/notifications/initialized",
		}
	case h.Greeted:
		f.Message = "the view never sends ui/notifications/initialized, so a host holds its input and result back"
		f.Help = "send that notification once ui/initialize has been answered"
	case h.Garbled != "":
		f.Message = "the view sends no ui/initialize that a host can read: " + h.Garbled
	}
	if thrown := uncaught(run.Steps[0]); len(thrown) > 0 {
		f.Message += fmt.Sprintf("; first it throws %s", thrown[0].Message)
		f.Help, f.Span = "fix that error, which stops the script before the handshake ends", spanOf(view, thrown[0].Code)
	}
	return f
}
