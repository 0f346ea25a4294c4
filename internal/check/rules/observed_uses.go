package rules

// This file holds the browser's half of sandbox-api.

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/loads"
)

func checkObservedUses(p *Pass, view *facts.View) {
	skipGaps(p, view)
	for m := range p.steps(view) {
		handedOver := slices.Contains(m.Sent, "ui/open-link") || slices.Contains(m.Sent, "ui/download-file")
		for _, observed := range m.Uses {
			use := loads.Use{Feature: observed.Feature, Name: observed.Name}
			switch {
			case m.afterRefusal() && m.Control == nil:
			case use.Feature == feature.Link:
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: "link",
					Message: "the link " + quote(observed.Detail) + " cannot be followed inside a view's frame" + m.occasion(),
					Help:    "prevent the click's default, and " + sandboxed[feature.Popup].help,
				})
			case handedOver && (use.Feature == feature.Popup || use.Feature == feature.Download):
			case use.Feature == feature.ClipboardWrite && uses(m.run, feature.CopyCommand):
			default:
				if m.Control != nil {
					use.Name += ", from a click on " + controlName(m.Control) + ","
				}
				if f, ok := sandboxFault(p, view, use); ok {
					p.ReportAt(m, f)
				}
			}
		}
	}
}

func uses(run *record.Run, f feature.Feature) bool {
	return slices.ContainsFunc(run.Steps, func(s record.Step) bool {
		return slices.ContainsFunc(s.Uses, func(u record.Use) bool { return u.Feature == f })
	})
}
