package rules

import (
	"fmt"

	"mcpapp/internal/diag"
	"mcpapp/internal/facts"
	"mcpapp/internal/uimeta"
)

var misplacedMeta = &Rule{
	Name:     "misplaced-meta",
	Severity: diag.Error,
	Summary:  "csp or permissions is only on the tool or only on the listing, or resourceUri is only on the result",
	Why: `Hosts read csp and permissions from the item that resources/read returns, and resourceUri from the
tool in tools/list. Anywhere else they are ignored without a word. Some server SDKs copy a resource's
URI and type from its listing to its content, but not its ` + "`_meta`" + `.

The view's loads are judged by the misplaced declaration, so that one mistake gives one finding.`,
	Bad: Example{Tool: `{"_meta": {"ui": {
  "resourceUri": "ui://forecast/card",
  "csp": {"connectDomains": ["https://api.example.com"]}
}}}`},
	Good:  Example{Resource: `{"_meta": {"ui": {"csp": {"connectDomains": ["https://api.example.com"]}}}}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for view, content := range served(p.App) {
			inPlace := uimeta.Meant(content.Meta.Object("ui"))
			for _, stray := range view.Resource.Strays {
				meant := uimeta.Meant(stray.UI)
				if meant.CSP != nil && inPlace.CSP == nil {
					reportStray(p, view, stray, "csp")
				}
				if meant.Permissions != nil && inPlace.Permissions == nil {
					reportStray(p, view, stray, "permissions")
				}
			}
		}
		for _, tool := range p.App.Tools {
			if tool.View != nil && tool.StrayLink != "" {
				p.Report(Finding{
					Tool:    tool.Name,
					Message: fmt.Sprintf("the view %s is named only %s, where hosts do not look", quote(tool.View.URI), tool.StrayLink),
					Help:    fmt.Sprintf(`declare it on the tool in tools/list: "_meta": {"ui": {"resourceUri": %s}}`, quote(tool.View.URI)),
				})
			}
		}
	},
}

func reportStray(p *Pass, view *facts.View, stray facts.Stray, key string) {
	verb, from := "move", "there"
	if stray.Tool != "" {
		from = "tool " + quote(stray.Tool)
	}
	message := fmt.Sprintf("%s is declared only %s, where hosts ignore it", key, stray.Where)
	if stray.Listed { // which is all that some hosts read
		verb = "copy"
		message = fmt.Sprintf("%s is declared only %s, and some hosts read it from the content alone", key, stray.Where)
	}
	p.Report(Finding{
		Tool:    stray.Tool,
		View:    view,
		Key:     key,
		Message: message,
		Help:    fmt.Sprintf("%s %s from %s to _meta.ui on the item that resources/read returns for %s", verb, key, from, quote(view.URI)),
	})
}
