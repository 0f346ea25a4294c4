package rules

import (
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/uimeta"
)

var invalidMeta = &Rule{
	Name:     "invalid-meta",
	Severity: diag.Error,
	Summary:  "_meta.ui breaks the SDK's schema, misspells a key, or has a CSP entry that is no origin",
	Why: `A host that validates the declaration rejects it, and one that does not ignores what it cannot read.
A permission is {} and not true, a list is never null, and a CSP entry is scheme://host[:port] with
an optional leading wildcard.

An unknown key that resembles no real one is left alone, since another host may read it. One that is
more than a letter or two from a real one is only a warning.`,
	Bad:   Example{Resource: `{"_meta": {"ui": {"permissions": {"clipboardWrite": true}}}}`},
	Good:  Example{Resource: `{"_meta": {"ui": {"permissions": {"clipboardWrite": {}}}}}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			for _, fault := range uimeta.ToolFaults(tool.Meta) {
				p.Report(Finding{Tool: tool.Name, Severity: severityOf(fault), Message: fault.Message, Help: fault.Help})
			}
		}
		for view, content := range served(p.App) {
			for _, fault := range uimeta.ResourceFaults(content.Meta) {
				p.Report(Finding{View: view, Severity: severityOf(fault), Message: fault.Message, Help: fault.Help})
			}
			if listing := view.Resource.Listing; listing != nil {
				for _, fault := range uimeta.ResourceFaults(listing.Meta) {
					p.Report(Finding{View: view, Severity: severityOf(fault), Key: fault.Message, Message: "in resources/list, " + fault.Message, Help: fault.Help})
				}
			}
		}
	},
}

func severityOf(fault uimeta.Fault) diag.Severity {
	if fault.Unsure {
		return diag.Warning
	}
	return diag.Error
}
