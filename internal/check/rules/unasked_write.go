package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

const pinTool = `[{"name": "pin_city", "annotations": {"readOnlyHint": false},
  "outputSchema": {"type": "object", "properties": {"ok": {"type": "boolean"}}}}]`

var unaskedWrite = &Rule{
	Name:     "unasked-write",
	Severity: diag.Warning,
	Summary:  "with no action by the user, the view calls a tool whose annotations state that it writes",
	Why: `A host mounts a view again each time that its chat is reopened, on every device. What the view writes
as it loads is then written again. A tool with no annotations at all is not counted.`,
	Needs: NeedsResult,
	Bad: Example{Others: pinTool, View: `<script>
  app.ontoolresult = ({ content }) => {
    output.textContent = content[0].text;
    app.callServerTool({ name: "pin_city" });
  };
</script>`},
	Good: Example{Others: pinTool, View: `<script>
  // The tool that renders the view pins the city itself.
  app.ontoolresult = ({ content }) => (output.textContent = content[0].text);
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			for _, e := range m.Exchanges {
				if tool := p.calledTool(e); tool != nil && statesThatItWrites(tool) && !slices.ContainsFunc(m.run.Steps[:m.index+1], record.Step.Acted) {
					p.ReportAt(m, Finding{
						View: view, Tool: m.run.Tool, Key: e.Name,
						Message: fmt.Sprintf("the view calls %s, which writes, as it loads, and so again each time the chat is reopened", quote(e.Name)),
						Help:    "write only when the user asks, or in the tool that renders the view; if it only reads, give it readOnlyHint",
					})
				}
			}
		}
	},
}

func statesThatItWrites(tool *facts.Tool) bool {
	return tool.Writes() && (string(tool.Annotations["readOnlyHint"]) == "false" || string(tool.Annotations["destructiveHint"]) == "true")
}

// calledTool returns the tool that an exchange called, or nil.
func (s *shared) calledTool(e record.Exchange) *facts.Tool {
	if e.Method != "tools/call" || e.Unknown != "" {
		return nil
	}
	return s.tools[e.Name]
}

// writeIn returns the name of a tool that writes and was answered in a step, or "".
func (s *shared) writeIn(step *record.Step) string {
	for _, e := range step.Exchanges {
		if tool := s.calledTool(e); tool != nil && tool.Writes() && e.Answer != nil {
			return e.Name
		}
	}
	return ""
}
