package rules

import (
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
)

var legacyMeta = &Rule{
	Name:     "legacy-meta",
	Severity: diag.Warning,
	Summary:  "only the flat ui/resourceUri or openai/outputTemplate links the view, or they disagree with the nested key",
	Why: `A host that follows the specification reads only ` + "`_meta.ui.resourceUri`" + `, and shows text in place of
a view that is linked by an older key. Having the older keys as well is fine, and is what the SDK
does, provided that they name the same view, or that OpenAI's names a build of it for window.openai.
The same goes for a tool that only openai/visibility hides from the model.`,
	Bad:   Example{Tool: `{"_meta": {"ui/resourceUri": "ui://forecast/card"}}`},
	Good:  Example{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, "ui/resourceUri": "ui://forecast/card"}}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			checkOlderLink(p, tool, protocol.FlatResourceURIKey)
			checkOlderLink(p, tool, protocol.OutputTemplateKey)
			if hosts := p.hostsWhere(lacksOpenAI); tool.HiddenByOpenAIKey() && len(hosts) > 0 && (tool.View == nil || !isForOpenAI(tool.View)) {
				p.Report(Finding{
					Tool: tool.Name, Hosts: hosts,
					Message: fmt.Sprintf("the tool is hidden from the model only by _meta[%q], which not every host reads", protocol.OpenAIVisibilityKey),
					Help:    `add "ui": {"visibility": ["app"]} to the tool's _meta`,
				})
			}
		}
	},
}

func checkOlderLink(p *Pass, tool *facts.Tool, key string) {
	older, nested := tool.Meta.Text(key), tool.Meta.Object("ui").Text("resourceUri")
	isOpenAIs := key == protocol.OutputTemplateKey
	switch {
	case older == "" || older == nested:
	case nested == "":
		hosts := p.hostsWhere(func(host *profile.Host) bool { return !isOpenAIs || !host.OpenAI })
		if len(hosts) > 0 && !isForOpenAI(tool.View) {
			p.Report(Finding{
				Tool: tool.Name, Key: "alone", Hosts: hosts,
				Message: fmt.Sprintf("the view is linked only by _meta[%q], which not every host reads", key),
				Help:    fmt.Sprintf(`add "ui": {"resourceUri": %s} to the tool's _meta`, quote(older)),
			})
		}
	case !isOpenAIs || !tool.HasOpenAITwin:
		p.Report(Finding{
			Tool:    tool.Name,
			Message: fmt.Sprintf("_meta[%q] is %s but _meta.ui.resourceUri is %s, so hosts differ on the view", key, quote(older), quote(nested)),
			Help:    "give both keys the same URI, or remove the older one",
		})
	}
}
