package rules

import (
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
)

var unknownTool = &Rule{
	Name:     "unknown-tool",
	Severity: diag.Error,
	Summary:  "the view calls a tool that is absent or not visible to apps",
	Why: `A host lets a view call only the tools of its own server, and of those only the ones whose
` + "`_meta.ui.visibility` includes `\"app\"`" + `, as it does by default.`,
	Needs: NeedsResult,
	Bad: Example{
		Others: `[{"name": "get_wind", "_meta": {"ui": {"visibility": ["model"]}}, "result": {"content": [{"type": "text", "text": "Lisbon"}]}}]`,
		View:   askForWind,
	},
	Good: Example{
		Others: `[{"name": "get_wind", "_meta": {"ui": {"visibility": ["app"]}}, "result": {"content": [{"type": "text", "text": "Lisbon"}]}}]`,
		View:   askForWind,
	},
	CheckRuns: func(p *Pass, view *facts.View) {
		if p.App.Server == nil {
			p.Skip("", diag.Obstacle{Reason: "there is no server to ask"})
			return
		}
		skipGaps(p, view)
		for m := range p.steps(view) {
			for _, e := range m.Exchanges {
				if e.Unknown != "" {
					f := unknownToolFault(p.App, e.Name)
					f.View, f.Tool, f.Key = view, m.run.Tool, e.Name
					f.Message = fmt.Sprintf("the view calls %s%s, %s", quote(e.Name), m.occasion(), f.Message)
					p.ReportAt(m, f)
				}
			}
		}
	},
}

const askForWind = `<button onclick="ask()">Wind</button>
<script>
  async function ask() {
    output.textContent = "Asking";
    await app.callServerTool({ name: "get_wind" }).then(app.ontoolresult, showError);
  }
</script>`

func unknownToolFault(app *facts.App, name string) Finding {
	if app.Tool(name) != nil {
		return Finding{Message: "which is not visible to apps", Help: `add "app" to that tool's _meta.ui.visibility`}
	}
	f := Finding{Message: "which the server does not list", Help: "add the tool to the server, or correct its name in the view"}
	var names []string
	for _, tool := range app.Tools {
		names = append(names, tool.Name)
	}
	if nearest, ok := suggest.Nearest(name, names); ok {
		f.Help = fmt.Sprintf("did you mean %s?", quote(nearest))
	}
	return f
}
