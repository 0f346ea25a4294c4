package rules

import (
	"fmt"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

var legacyMeta = &Rule{
	Name:     "legacy-meta",
	Severity: diag.Warning,
	Summary:  "only the flat ui/resourceUri or openai/outputTemplate links the view, or they disagree with the nested key",
	Why: `A host that follows the specification reads only ` + "`_meta.ui.resourceUri`" + `, and shows text in place of
a view that is linked by an older key. Having the older keys as well is fine, and is what the SDK
does, provided that they name the same view.`,
	Bad:   Example{Tool: `{"_meta": {"ui/resourceUri": "ui://forecast/card"}}`},
	Good:  Example{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, "ui/resourceUri": "ui://forecast/card"}}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			nested := tool.Meta.Object("ui").Text("resourceUri")
			for _, key := range []string{protocol.FlatResourceURIKey, protocol.OutputTemplateKey} {
				f := Finding{Tool: tool.Name}
				switch older := tool.Meta.Text(key); {
				case older == "" || older == nested:
					continue
				case nested == "":
					f.Key = "alone"
					f.Message = fmt.Sprintf("the view is linked only by _meta[%q], which not every host reads", key)
					f.Help = fmt.Sprintf(`add "ui": {"resourceUri": %s} to the tool's _meta`, quote(older))
				default:
					f.Message = fmt.Sprintf("_meta[%q] is %s but _meta.ui.resourceUri is %s, so hosts differ on the view", key, quote(older), quote(nested))
					f.Help = "give both keys the same URI, or remove the older one"
				}
				p.Report(f)
			}
		}
	},
}
