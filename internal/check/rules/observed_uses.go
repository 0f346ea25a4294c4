package rules

// This file holds the browser's half of sandbox-api.

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/loads"
)

// observedUses gives each feature that the probe reports its kind and its name.
var observedUses = map[string]loads.Use{
	"alert":          {Feature: loads.Dialog, Name: "alert()"},
	"confirm":        {Feature: loads.Dialog, Name: "confirm()"},
	"prompt":         {Feature: loads.Dialog, Name: "prompt()"},
	"window.open":    {Feature: loads.Popup, Name: "window.open()"},
	"new-tab":        {Feature: loads.Popup, Name: "a link to a new tab"},
	"download":       {Feature: loads.Download, Name: "a download"},
	"camera":         {Feature: loads.Camera, Name: "getUserMedia()"},
	"microphone":     {Feature: loads.Microphone, Name: "getUserMedia()"},
	"geolocation":    {Feature: loads.Geolocation, Name: "navigator.geolocation"},
	"clipboardWrite": {Feature: loads.ClipboardWrite, Name: "navigator.clipboard"},
}

func checkObservedUses(p *Pass, view *facts.View) {
	skipGaps(p, view)
	for m := range allSteps(view) {
		handedOver := slices.Contains(m.Sent, "ui/open-link") || slices.Contains(m.Sent, "ui/download-file")
		for _, observed := range m.Uses {
			use, ok := observedUses[observed.Feature]
			switch {
			case m.afterRefusal() && m.Control == nil:
			case observed.Feature == "link":
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: "link",
					Message: "the link " + quote(observed.Detail) + " cannot be followed inside a view's frame" + m.occasion(),
					Help:    "prevent the click's default, and " + sandboxed[loads.Popup].help,
				})
			case !ok, handedOver && (use.Feature == loads.Popup || use.Feature == loads.Download):
			case use.Feature == loads.ClipboardWrite && uses(m.run, "copy-command"):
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

func uses(run *record.Run, feature string) bool {
	return slices.ContainsFunc(run.Steps, func(s record.Step) bool {
		return slices.ContainsFunc(s.Uses, func(u record.Use) bool { return u.Feature == feature })
	})
}
