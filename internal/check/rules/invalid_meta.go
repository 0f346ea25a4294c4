package rules

import (
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/uimeta"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
)

var invalidMeta = &Rule{
	Name:     "invalid-meta",
	Severity: diag.Error,
	Summary:  "_meta.ui breaks the SDK's schema, misspells a key, or has a CSP entry that is no origin",
	Why: `A host that validates the declaration rejects it, and one that does not ignores what it cannot read.
A permission is {} and not true, a list is never null, and a CSP entry is scheme://host[:port] with
an optional leading wildcard.

An unknown key that resembles no real one is left alone, since another host may read it. One that is
more than a letter or two from a real one is only a warning, unless the page loads from an origin
that is listed under it.`,
	Bad:   Example{Resource: `{"_meta": {"ui": {"permissions": {"clipboardWrite": true}}}}`},
	Good:  Example{Resource: `{"_meta": {"ui": {"permissions": {"clipboardWrite": {}}}}}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			for _, fault := range uimeta.ToolFaults(tool.Meta) {
				p.Report(Finding{Tool: tool.Name, Severity: severityOf(fault, nil), Message: fault.Message, Help: fault.Help})
			}
		}
		for view, content := range served(p.App) {
			for _, fault := range uimeta.ResourceFaults(content.Meta) {
				p.Report(Finding{View: view, Severity: severityOf(fault, view.Page), Message: fault.Message, Help: fault.Help})
			}
			if listing := view.Resource.Listing; listing != nil {
				for _, fault := range uimeta.ResourceFaults(listing.Meta) {
					p.Report(Finding{View: view, Severity: severityOf(fault, view.Page), Key: fault.Message, Message: "in resources/list, " + fault.Message, Help: fault.Help})
				}
			}
		}
	},
}

// severityOf is a warning for a guess at a key, unless the page, which may be nil, needs an origin that is listed under it.
func severityOf(fault uimeta.Fault, page *loads.Page) diag.Severity {
	isBlocked := func(load loads.Load) bool {
		return isRemote(load) && load.Directive.Key() != "" && csp.Matches(*fault.Unread.List(load.Directive), load.URL)
	}
	if fault.Unsure && (fault.Unread == nil || page == nil || !slices.ContainsFunc(page.Loads, isBlocked)) {
		return diag.Warning
	}
	return diag.Error
}
