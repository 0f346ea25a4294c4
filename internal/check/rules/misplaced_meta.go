package rules

import (
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/uimeta"
)

var misplacedMeta = &Rule{
	Name:     "misplaced-meta",
	Severity: diag.Error,
	Summary:  "csp or permissions is only on the tool or only on the listing, or resourceUri is only on the result",
	Why: `Hosts read csp and permissions from the item that resources/read returns, and resourceUri from the
tool in tools/list. Anywhere else they are ignored without a word. Some server SDKs copy a resource's
URI and type from its listing to its content, but not its ` + "`_meta`" + `.

The view's loads are judged by the misplaced declaration, so that one mistake gives one finding. A csp
that lists no origin blocks nothing yet, so on a tool it is only a warning.`,
	Bad: Example{Tool: `{"_meta": {"ui": {
  "resourceUri": "ui://forecast/card",
  "csp": {"connectDomains": ["https://api.example.com"]}
}}}`},
	Good:  Example{Resource: `{"_meta": {"ui": {"csp": {"connectDomains": ["https://api.example.com"]}}}}`},
	Needs: NeedsServer,
	Wants: []facts.Fact{facts.ResourceListing},
	Check: func(p *Pass) {
		for view, content := range served(p.App) {
			inPlace := uimeta.Meant(content.Meta.Object("ui"))
			for _, meta := range view.Resource.Misplaced {
				meant := uimeta.Meant(meta.UI)
				switch {
				case inPlace.CSP != nil:
				case meant.CSP != nil:
					p.Report(misplaced(view, meta, "csp"))
				case meta.Tool != "" && meta.UI.Object("csp") != nil && content.Meta.Object("ui").Object("csp") == nil:
					f := misplaced(view, meta, "csp")
					f.Severity, f.Message = diag.Warning, f.Message+"; it is empty, but an origin that is added there will be blocked"
					p.Report(f)
				}
				if meant.Permissions != nil && inPlace.Permissions == nil {
					p.Report(misplaced(view, meta, "permissions"))
				}
			}
		}
		for _, tool := range p.App.Tools {
			if tool.View != nil && tool.MisplacedLink != "" {
				p.Report(Finding{
					Tool:    tool.Name,
					Message: fmt.Sprintf("the view %s is named only %s, where hosts do not look", quote(tool.View.URI), tool.MisplacedLink),
					Help:    fmt.Sprintf(`declare it on the tool in tools/list: "_meta": {"ui": {"resourceUri": %s}}`, quote(tool.View.URI)),
				})
			}
		}
	},
}

func misplaced(view *facts.View, meta facts.MisplacedMeta, key string) Finding {
	verb, from := "move", "there"
	if meta.Tool != "" {
		from = "tool " + quote(meta.Tool)
	}
	message := fmt.Sprintf("%s is declared only %s, where hosts ignore it", key, meta.Where)
	if meta.Listed { // which is all that some hosts read
		verb = "copy"
		message = fmt.Sprintf("%s is declared only %s, and some hosts read it from the content alone", key, meta.Where)
	}
	return Finding{
		Tool:    meta.Tool,
		View:    view,
		Key:     key,
		Message: message,
		Help:    fmt.Sprintf("%s %s from %s to _meta.ui on the item that resources/read returns for %s", verb, key, from, quote(view.URI)),
	}
}
