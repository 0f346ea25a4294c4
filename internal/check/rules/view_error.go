package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/feature"
)

var viewError = &Rule{
	Name:     "view-error",
	Severity: diag.Error,
	Summary:  "the view throws, goes blank, or stays on its loading state after a good result",
	Why: `A host shows no error for a view that fails: the user gets an empty or frozen frame. A canvas, an
image or a video is something to see. A loading state is told by its wording, so that is only a warning.

An exception counts even if it is caught around the view's own code: by the official SDK, by Vue, or by
any code that logs a TypeError, ReferenceError or RangeError that the engine raised, as a React boundary does.

A view that loops forever, floods its host with messages or navigates away from its page fails in
the same way. What follows from a blocked load, or from a call that lint withheld, is not reported.`,
	Needs:  NeedsResult,
	Varied: []record.Variation{record.ErrorResult, record.PartialInput, record.Reopened},
	Bad: Example{View: `<script>
  app.ontoolresult = ({ content, structuredContent, isError }) => {
    output.textContent = isError ? content[0].text : structuredContent.forecast.celsius + " °C";
  };
</script>`},
	Good: Example{View: `<script>
  app.ontoolresult = ({ content, structuredContent, isError }) => {
    output.textContent = isError ? content[0].text : structuredContent.celsius + " °C";
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for _, run := range p.runs(view) {
			for i := range run.Steps {
				m := stepOf(run, i)
				skipUndecided(p, m)
				for _, f := range failuresOf(p, view, m) {
					// A view that hangs is not tried in the other hosts.
					if f.View, f.Tool = view, run.Tool; m.Breakdown != record.Hung && f.Hosts == nil {
						f.Hosts = hostsOf(p, m)
					}
					p.ReportAt(m, f)
				}
			}
		}
	},
}

// skipUndecided lists a view that might have shown more with more time, the network or a model.
func skipUndecided(p *Pass, m runStep) {
	switch {
	case m.StandIn != "":
		p.Skip(m.run.Tool, diag.Obstacle{Reason: "the view asks for " + m.StandIn + ", and a fixed answer stood in for a real host's"})
	case m.index > 0 || m.Screen == nil || !LooksUnfinished(m.Screen):
	case m.Unfinished:
		p.Skip(m.run.Tool, diag.Obstacle{Reason: "the view was still polling, and still loading, when lint stopped following it"})
	case len(m.run.Unreachable) > 0:
		p.Skip(m.run.Tool, diag.Obstacle{Reason: missReason(m.run.Unreachable[0])})
	}
}

// maxExceptions bounds the findings from one step, since the first is usually the cause of the rest.
const maxExceptions = 3

func failuresOf(p *Pass, view *facts.View, m runStep) []Finding {
	if f, ok := breakdownOf(m); ok {
		return []Finding{f}
	}
	if tag, ok := cutScript(view, m.run); ok {
		return []Finding{{
			Key: "cut", Span: tag, Message: "a script is cut short by </script> in its own text, and the rest of it is shown as the page",
			Help: `write it as <\/script> inside the script, as ` + "`mcpapp bundle` does",
		}}
	}
	if !m.run.Handshake.Complete() || m.run.IsError || p.isExcused(view, m) {
		return nil
	}
	var findings []Finding
	for _, e := range uncaught(*m.Step) {
		if (len(m.run.Unreachable) > 0 || lacksPicture(m.run)) && loadError.MatchString(e.Message) {
			continue
		}
		// Code that catches a crash on the way from a failed call is handling the failure.
		if e.Caught && slices.ContainsFunc(m.Exchanges, func(e record.Exchange) bool { return e.Failed }) {
			continue
		}
		findings = append(findings, blameOpenAI(p, Finding{
			Message: fmt.Sprintf("the view throws%s: %s", m.occasion(), e.Message) + unoffered(m, e.Message),
			Help:    "fix or catch the error; `mcpapp preview` shows it in the browser's debugger",
			Span:    spanOf(view, e.Code), Key: e.Message,
		}, view, m, e))
	}
	if len(findings) == 0 && goesBlank(m) {
		return []Finding{{
			Key: "blank", Message: "the view goes blank" + m.occasion(),
			Help: "look for an error that a framework swallows, or a state that the view has nothing to draw for",
		}}
	}
	if stall := p.index(view).stallOf(m); len(findings) == 0 && stall != "" && succeeded(m.run) && m.run.Variation == "" {
		f := Finding{
			Message: "after a good result the view " + stall, Key: "stall",
			Help: "set the result's handler before connecting, and check that it reads the keys that the server sends",
		}
		if !m.Screen.Blank() { // that it is still loading is read from its words or its class names
			f.Severity = diag.Warning
		}
		if len(m.Exceptions) > 0 {
			e := m.Exceptions[0]
			f.Message += "; it logs " + e.Message + unoffered(m, e.Message)
			if f.Span = spanOf(view, e.Code); isUnseenRefusal(*m.Step, e) {
				f.Help = "draw first, and do not wait for that request"
			}
		}
		return []Finding{f}
	}
	return findings[:min(len(findings), maxExceptions)]
}

// unoffered names a request of the step that its host does not offer, unless an exception does.
// A host that refuses with a result leaves no trace in the exception.
func unoffered(m runStep, exception string) string {
	for _, r := range m.Refusals {
		isSuspect := !profile.Request(r.Method).IsUnseen() || unexpectedResult.MatchString(exception)
		if r.Kind == record.NotOffered && isSuspect && !strings.Contains(exception, r.Reason) {
			return " (" + r.Reason + ")"
		}
	}
	return ""
}

// goesBlank reports whether a user's action left nothing to see, other than by closing the view.
func goesBlank(m runStep) bool {
	return m.Control != nil && m.Before != nil && m.Screen != nil && !m.Before.Blank() && m.Screen.Blank() && m.settled() &&
		m.Screen.Capped == m.Before.Capped && !lacksPicture(m.run) && !slices.Contains(m.Sent, "ui/notifications/request-teardown")
}

// isExcused reports whether a failure in a step may follow from something that is another finding, or none.
func (p *Pass) isExcused(view *facts.View, m runStep) bool {
	wantsPermission := slices.ContainsFunc(m.Uses, func(u record.Use) bool {
		return protocol.Permissions[string(u.Feature)] != "" || u.ReturnsNull
	})
	asksWrongly := len(malformedIn(*m.Step)) > 0 || slices.ContainsFunc(m.Exchanges, func(e record.Exchange) bool { return p.breachIn(e) != nil })
	return wantsPermission || asksWrongly || m.afterStandIn() || m.afterRefusal() || missingLoad(m.run) != "" || p.failsFromBlockedCode(view, m.run)
}

// uncaught returns what a view threw in a step.
func uncaught(step record.Step) []record.Exception {
	return slices.DeleteFunc(slices.Clone(step.Exceptions), func(e record.Exception) bool { return e.Logged || isUnseenRefusal(step, e) })
}

// isUnseenRefusal reports whether an exception only says that the host does not offer a context update or a
// saving of state. The user asked for nothing, and loses nothing by that.
func isUnseenRefusal(step record.Step, e record.Exception) bool {
	return strings.Contains(e.Message, unsentState) || slices.ContainsFunc(step.Refusals, func(r record.Refusal) bool {
		isIt := strings.Contains(e.Message, r.Reason) || unexpectedResult.MatchString(e.Message)
		return isIt && r.Kind == record.NotOffered && profile.Request(r.Method).IsUnseen()
	})
}

// unsentState is in the error with which the SDK itself refuses to save state, where a host does not announce that.
const unsentState = "(required for " + string(profile.SetViewState) + ")"

// unexpectedResult matches what the SDK throws when a host refuses with a result, where it expects an empty one.
var unexpectedResult = regexp.MustCompile(`(?i)unrecognized.key`)

func breakdownOf(m runStep) (f Finding, ok bool) {
	switch m.Breakdown {
	case record.Hung:
		f.Message = "the view stops responding"
		f.Help = "look for a loop that never ends; split long work up, or move it to the server"
	case record.Flooded:
		f.Message = "the view floods its host with messages"
		f.Help = "look for a message that is sent in answer to its own reply, on every render, or from a fast timer"
	case record.Navigated:
		if slices.ContainsFunc(m.Uses, func(u record.Use) bool { return u.Feature == feature.Link }) {
			return f, false // that is sandbox-api's finding
		}
		f.Message = "the view navigates away from its page, which ends it,"
		f.Help = "open addresses with ui/open-link, and call preventDefault() when a form is submitted"
	default:
		return f, false
	}
	f.Key = string(m.Breakdown)
	f.Message = strings.TrimSuffix(f.Message+m.occasion(), ",")
	// A view that asks again whenever it is refused would not be refused in a host.
	return f, !m.afterRefusal() || m.Acted()
}
