package rules

import (
	"fmt"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/mcp/protocol"
)

var missingResource = &Rule{
	Name:     "missing-resource",
	Severity: diag.Error,
	Summary:  "a tool's resourceUri is not ui://, cannot be read, or is empty",
	Why: `A host reads the URI that a tool names with resources/read, and shows the first item that it gets.
If that fails the user sees an error or an empty frame. The resource need not be in resources/list.

It is a warning if only the project file names the URI, since no host will ask for it.`,
	Bad:   Example{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/cards"}}}`},
	Good:  Example{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}}}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			if string(tool.Meta.Object("ui")["resourceUri"]) == `""` {
				p.Report(Finding{Tool: tool.Name, Message: "_meta.ui.resourceUri is empty", Help: "name the view's ui:// resource, or leave the key out"})
			} else if view := tool.View; view != nil && view.Resource != nil && view.Page == nil {
				message, help := whyMissing(view)
				p.Report(Finding{Tool: tool.Name, View: view, Message: message, Help: help})
			}
		}
		for _, view := range p.App.Views {
			if view.Unserved != nil {
				p.Report(unserved(view))
			}
		}
	},
}

func unserved(view *facts.View) Finding {
	help := "register a resource with that URI and name it on a tool, or correct the view's uri in the project file"
	if nearest, ok := suggest.Nearest(view.URI, view.Unserved.Alternatives); ok {
		help = fmt.Sprintf("the server has %s: give that as the view's uri in the project file", quote(nearest))
	}
	message := fmt.Sprintf("the project file gives this view the URI %s, which the server does not have and no tool names", quote(view.URI))
	return Finding{View: view, Severity: diag.Warning, Message: message, Help: help}
}

func whyMissing(view *facts.View) (message, help string) {
	uri, resource := quote(view.URI), view.Resource
	switch {
	case !strings.HasPrefix(view.URI, protocol.Scheme):
		message = fmt.Sprintf("the view's URI %s does not start with %s", uri, protocol.Scheme)
		help = "serve the page itself as a resource with a ui:// URI, and name that on the tool"
	case resource.Content == nil:
		message = fmt.Sprintf("the view %s cannot be read: %s", uri, resource.Unreadable)
		help = "register a resource with exactly that URI"
	default:
		return fmt.Sprintf("the view %s is empty", uri),
			`return the bundled HTML in the item's "text", and check that the view is built before the server reads it`
	}
	if resource.Listing != nil && resource.Content == nil && strings.HasPrefix(view.URI, protocol.Scheme) {
		return message, "the server lists it, so check its read handler, and that the view is built where that looks for it"
	}
	nearest, ok := suggest.Nearest(view.URI, resource.Alternatives)
	if len(resource.Alternatives) == 1 {
		nearest, ok = resource.Alternatives[0], true
	}
	if ok {
		help = fmt.Sprintf("the server has %s: name that on the tool, or %s", quote(nearest), help)
	}
	return message, help
}
