package rules

import (
	"fmt"

	"mcpapp/internal/check/directory"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var directoryRule = &Rule{
	Name:     "directory",
	Severity: diag.Error,
	Summary:  "under --submit, the app breaks a written condition for that host's directory",
	Why: `A directory's review takes days, and most of what it rejects an app for is written down. Each finding links to its
source. What the source only advises is a warning. The report ends with the conditions that take a person.`,
	Bad:  Example{Submit: "claude", Tool: `{"title": null}`},
	Good: Example{Submit: "claude", Tool: `{"title": "Show the forecast"}`},
	Check: func(p *Pass) {
		switch d := p.settings.Directory(); {
		case d == nil:
		case p.App.Server == nil:
			p.Skip("", diag.Obstacle{Reason: "there is no server to ask"})
		default:
			for _, check := range d.Checked {
				for _, breach := range check.Find(p.App) {
					reportBreach(p, check, breach)
				}
			}
		}
	},
}

func reportBreach(p *Pass, check directory.Check, breach directory.Breach) {
	if breach.Unchecked {
		p.Skip("", diag.Obstacle{Reason: breach.Message, Help: breach.Help})
		return
	}
	f := Finding{Tool: breach.Tool, View: breach.View, Key: check.Text, Message: breach.Message, Help: fmt.Sprintf("%s; see %s", breach.Help, check.Source)}
	if check.IsGuidance {
		f.Severity = diag.Warning
	}
	if run := breach.Run; run != nil {
		f.seen, f.isFact = stepOf(run, 0), run.Data != record.FromSample
	}
	p.Report(f)
}
