package rules

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/schema"
)

var badRequest = &Rule{
	Name:     "bad-request",
	Severity: diag.Error,
	Summary:  "the view sends a request that a host refuses as malformed, or arguments that break the tool's inputSchema",
	Why: `Such a request fails every time, in every host, whether or not the view catches the refusal.

What a user typed is not held against the view: a value that is only too short, too large or in the
wrong format is for the server to refuse.`,
	Needs: NeedsResult,
	Bad: Example{
		Others: windTool,
		View: `<button onclick="ask()">Wind</button>
<script>
  async function ask() {
    output.textContent = "Asking";
    await app.callServerTool({ name: "get_wind", arguments: { days: "3" } }).then(app.ontoolresult, showError);
  }
</script>`,
	},
	Good: Example{
		Others: windTool,
		View: `<button onclick="ask()">Wind</button>
<script>
  async function ask() {
    output.textContent = "Asking";
    await app.callServerTool({ name: "get_wind", arguments: { days: 3 } }).then(app.ontoolresult, showError);
  }
</script>`,
	},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			for _, refusal := range malformedIn(*m.Step) {
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: refusal.Method,
					Message: fmt.Sprintf("the host refuses the %s that the view sends%s: %s", shorten(refusal.Method), m.occasion(), refusal.Reason),
					Help:    "give the request the params that the protocol asks for; `mcpapp preview` shows the message as it was sent",
				})
			}
			for _, e := range m.Exchanges {
				if breach := p.breachIn(e); breach != nil && !isUsersDoing(m, breach) {
					p.ReportAt(m, Finding{
						View: view, Tool: m.run.Tool, Key: e.Name,
						Message: fmt.Sprintf("the view calls %s%s, and arguments%s breaks its inputSchema: %s",
							quote(e.Name), m.occasion(), shorten(breach.Path), shorten(breach.Reason)),
						Help: "send the names and types that the tool declares; a field's value is a string until it is converted",
					})
				}
			}
		}
	},
}

const windTool = `[{"name": "get_wind", "inputSchema": {"type": "object", "properties": {"days": {"type": "integer"}}},
  "result": {"content": [{"type": "text", "text": "Lisbon"}]}}]`

// malformedIn returns a step's malformed requests. The handshake and the reports of size have rules of their own.
func malformedIn(step record.Step) []record.Refusal {
	return slices.DeleteFunc(slices.Clone(step.Refusals), func(r record.Refusal) bool {
		return r.Kind != record.Malformed || r.Method == "ui/initialize" || strings.Contains(r.Method, "notifications/")
	})
}

// breachIn returns where a view's call breaks its tool's inputSchema, or nil.
func (s *shared) breachIn(e record.Exchange) *schema.Breach {
	tool := s.tools[e.Name]
	if e.Method != "tools/call" || e.Unknown != "" || tool == nil || tool.InputSchema == nil {
		return nil
	}
	input, known := s.inputs[tool]
	if !known {
		input, _ = schema.Compile(tool.InputSchema) // one that cannot be used admits anything
		s.inputs[tool] = input
	}
	if input == nil {
		return nil
	}
	arguments := e.Arguments
	if arguments == nil {
		arguments = json.RawMessage("{}")
	}
	breach, _ := input.Check(arguments) // with no verdict, nothing is said
	return breach
}

// isUsersDoing reports whether a breach may come from what was typed in a field, or from leaving one empty.
func isUsersDoing(m runStep, breach *schema.Breach) bool {
	if !slices.ContainsFunc(m.run.Steps[:m.index+1], record.Step.Acted) {
		return false
	}
	value := string(breach.Value)
	isTyped := slices.ContainsFunc(m.run.Steps[:m.index+1], func(s record.Step) bool {
		return s.Action != nil && s.Action.Fill != nil && value == fmt.Sprintf("%q", s.Action.Typed())
	})
	switch breach.Keyword {
	case "type":
		return value == `""` || value == "null"
	case "enum", "const", "anyOf", "oneOf":
		return isTyped || value == `""`
	case "required":
		return m.Control != nil && m.Control.Form != "" && !slices.ContainsFunc(m.run.Steps[:m.index], isFill)
	}
	return breach.Keyword != "additionalProperties"
}

func isFill(s record.Step) bool { return s.Action != nil && s.Action.Fill != nil }
