package rules

import (
	"fmt"
	"math"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var visualChange = &Rule{
	Name:     "visual-change",
	Severity: diag.Note,
	Summary:  "under --against, the old and the new view look different with the same result, or the page changed and its URI did not",
	Why: `A change to a shared style sheet or a dependency can alter a view that nobody meant to touch. Lint draws both
first screens in one browser, in the light theme and the dark, and --screenshots or an HTML report shows before, after and the difference.

A host that has cached a URI goes on showing the old page. A new URI brings the change to every new chat at once.`,
	Bad:  Example{View: `<h2>Forecast</h2>`, Old: &Example{View: `<h1>Forecast</h1>`}},
	Good: Example{View: `<h1>Forecast</h1>`, Old: &Example{View: `<h1>Forecast</h1>`}},
	Check: func(p *Pass) {
		if p.App.Release == nil {
			return
		}
		if p.App.NoBrowser != nil {
			p.Skip("", diag.Obstacle{Reason: "without a browser, the old views were not run"})
		}
		for _, view := range p.App.Release.Views {
			// An old view that fails with the result looks different for that reason.
			if !p.reported(releaseBreak, view.View, "data") {
				checkRestyles(p, view)
			}
		}
	},
}

const sameURIHelp = "a host that has cached the URI keeps showing the old page: give the new page a new URI, and keep serving the old"

func checkRestyles(p *Pass, view *facts.OldView) {
	for _, r := range view.Restyles {
		f := Finding{View: r.View, Tool: r.Tool, Key: view.URI, Comparison: r.Pictures}
		f.Message = fmt.Sprintf("the view looks different from the old release's in the %s theme: %.0f%% of its pixels changed", r.Theme, math.Ceil(100*r.Share))
		if r.OldHeight != r.NewHeight {
			f.Message += fmt.Sprintf(", and its height went from %d to %d px", r.OldHeight, r.NewHeight)
		}
		switch {
		case r.Saved:
			f.Help = "see " + enumerate(r.Pictures, "and")
		case r.Pictures != nil:
			f.Help = "check that this was meant: the HTML report has before, after and the difference"
		default:
			f.Help = "add --screenshots DIR or --report FILE.html to see before, after and the difference"
		}
		if r.View.URI == view.URI {
			f.Message, f.Help = f.Message+"; its URI did not change", f.Help+"; "+sameURIHelp
		}
		p.Report(f)
	}
	if i := slices.IndexFunc(p.App.Views, func(now *facts.View) bool { return now.URI == view.URI }); view.Replaced && i >= 0 {
		p.Report(Finding{View: p.App.Views[i], Key: view.URI, Message: "the view's page changed since the old release, and its URI did not", Help: sameURIHelp})
	}
	if len(view.Calls) == 0 && view.Before != nil {
		p.Skip("", diag.Obstacle{Reason: "no tool gave a result to show in the old " + shorten(view.URI)})
	}
}
