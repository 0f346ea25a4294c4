package rules

// This file holds the browser's half of sandbox-api.

import (
	"slices"

	"mcpapp/internal/facts"
	"mcpapp/internal/page"
)

// observedUses gives each feature that the probe reports its kind and its name.
var observedUses = map[string]page.Use{
	"alert":          {Feature: page.Dialog, Name: "alert()"},
	"confirm":        {Feature: page.Dialog, Name: "confirm()"},
	"prompt":         {Feature: page.Dialog, Name: "prompt()"},
	"window.open":    {Feature: page.Popup, Name: "window.open()"},
	"new-tab":        {Feature: page.Popup, Name: "a link to a new tab"},
	"download":       {Feature: page.Download, Name: "a download"},
	"camera":         {Feature: page.Camera, Name: "getUserMedia()"},
	"microphone":     {Feature: page.Microphone, Name: "getUserMedia()"},
	"geolocation":    {Feature: page.Geolocation, Name: "navigator.geolocation"},
	"clipboardWrite": {Feature: page.ClipboardWrite, Name: "navigator.clipboard"},
}

func checkObservedUses(p *Pass, view *facts.View) {
	skipGaps(p, view)
	for m := range moments(view) {
		handedOver := slices.Contains(m.Sent, "ui/open-link") || slices.Contains(m.Sent, "ui/download-file")
		for _, observed := range m.Uses {
			use, ok := observedUses[observed.Feature]
			switch {
			case m.afterRefusal() && m.Control == nil:
			case observed.Feature == "link":
				p.Report(Finding{
					View: view, Tool: m.run.Tool, Key: "link",
					Message: "the link " + quote(observed.Detail) + " cannot be followed inside a view's frame" + m.occasion(),
					Help:    "prevent the click's default, and " + sandboxed[page.Popup].help,
				})
			case !ok, handedOver && (use.Feature == page.Popup || use.Feature == page.Download):
			case use.Feature == page.ClipboardWrite && uses(m.run, "copy-command"):
			default:
				if m.Control != nil {
					use.Name += ", from a click on " + controlName(m.Control) + ","
				}
				reportSandboxed(p, view, use)
			}
		}
	}
}

func uses(run *facts.Run, feature string) bool {
	return slices.ContainsFunc(run.Steps, func(s facts.Step) bool {
		return slices.ContainsFunc(s.Uses, func(u facts.Use) bool { return u.Feature == feature })
	})
}
