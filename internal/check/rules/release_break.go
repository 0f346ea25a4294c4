package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

var releaseBreak = &Rule{
	Name:     "release-break",
	Severity: diag.Error,
	Summary:  "under --against, a URI of the old release no longer resolves, or its view fails with the new server's tools or results",
	Why: `Hosts cache a view by its URI, and an open chat keeps the view that it has. So after a deployment the old view
runs with the new server, and a chat that is reopened asks for the old URI. [Releases](releases.md) has the details.

What lint sees the old view do in a browser is an error. A removed tool that it is not seen to call, a removed
field that its code only names, or broken text with no removed field to explain it, is a warning. A fault that the view
had with the old server too is left out.`,
	Bad: Example{Old: &Example{
		Tool:     `{"_meta": {"ui": {"resourceUri": "ui://forecast/v1"}}}`,
		Resource: `{"uri": "ui://forecast/v1"}`,
	}},
	Good: Example{Others: `[{"name": "get_wind"}]`, Old: &Example{}},
	Check: func(p *Pass) {
		old := p.App.Release
		if old == nil {
			return
		}
		if p.App.NoBrowser != nil {
			p.Skip("", diag.Obstacle{Reason: "without a browser, the old views were not run"})
		}
		for _, view := range old.Views {
			if view.Gone != "" {
				p.Report(Finding{
					View: view.View, Key: "gone",
					Message: fmt.Sprintf("the old release's view %s no longer resolves: %s", quote(view.URI), view.Gone),
					Help:    "keep serving it, since a chat that is reopened asks for the URI that it first had",
				})
			}
			checkOldCalls(p, view)
			checkOldData(p, view)
		}
		checkRemovedTools(p)
		skipUnsavedViews(p)
	},
}

// skipUnsavedViews lists the views that the old release named, and did not serve when it was read.
func skipUnsavedViews(p *Pass) {
	for _, was := range p.App.Release.Tools {
		uri := was.ResourceURI()
		if uri != "" && !slices.ContainsFunc(p.App.Release.Views, func(view *facts.OldView) bool { return view.URI == uri }) {
			p.Skip("", diag.Obstacle{Reason: "the old release gave no page for " + shorten(uri)})
		}
	}
}

// checkRemovedTools reports the tools that are gone. One that an old view was seen to call has its error by now.
func checkRemovedTools(p *Pass) {
	for _, was := range p.App.Release.Tools {
		now := p.App.Tool(was.Name)
		f := Finding{Tool: was.Name, Key: "removed", Severity: diag.Warning, Help: keepToolHelp}
		i := slices.IndexFunc(p.App.Release.Views, func(view *facts.OldView) bool { return view.Quotes(was.Name) })
		switch {
		case i >= 0 && was.VisibleTo(protocol.App) && (now == nil || !now.VisibleTo(protocol.App)):
			f.Message = fmt.Sprintf("the old view %s names %s, which %s", quote(p.App.Release.Views[i].URI), quote(was.Name), howRemoved(now))
		case now == nil && was.VisibleTo(protocol.Model):
			f.Message = fmt.Sprintf("the old release has %s, which %s; a host that has kept the list of tools still calls it", quote(was.Name), howRemoved(now))
		default:
			continue
		}
		p.Report(f)
	}
}

const keepToolHelp = "keep the tool for one more release, if only as a thin layer over its successor"

func howRemoved(now *facts.Tool) string {
	if now == nil {
		return "the server no longer lists"
	}
	return "is no longer visible to apps"
}

// checkOldCalls reports the calls of an old view that the old server took, and the new one does not.
func checkOldCalls(p *Pass, view *facts.OldView) {
	before := newShared(&facts.App{Tools: p.App.Release.Tools}, p.settings)
	for m := range p.steps(view.View) {
		for _, e := range m.Exchanges {
			was := p.App.Release.Tool(e.Name)
			if e.Method != "tools/call" || was == nil || !was.VisibleTo(protocol.App) {
				continue
			}
			calls := fmt.Sprintf("the old view %s calls %s%s", quote(view.URI), quote(e.Name), m.occasion())
			if e.Unknown != "" {
				p.Report(Finding{Tool: e.Name, Key: "removed", Message: calls + ", which " + howRemoved(p.App.Tool(e.Name)), Help: keepToolHelp, Screenshot: m.Screenshot})
			} else if breach := p.breachIn(e); breach != nil && before.breachIn(e) == nil {
				f := Finding{
					View: view.View, Tool: e.Name, Key: "arguments " + e.Name, Screenshot: m.Screenshot,
					Message: fmt.Sprintf("%s, and arguments%s breaks the new inputSchema: %s", calls, shorten(breach.Path), shorten(breach.Reason)),
					Help:    "take the old arguments too for one more release, and make a new one optional",
				}
				// A server may grow stricter about what a user types.
				if m.isMadeUp() || isUsersDoing(m, breach) {
					f.Severity = diag.Warning
				}
				p.Report(f)
			}
		}
	}
}

// checkOldData reports how an old view fails with the new results, once for each cause.
func checkOldData(p *Pass, view *facts.OldView) {
	// A field that the view neither shows nor names is no loss to it.
	losses := slices.DeleteFunc(slices.Clone(view.Losses), func(l facts.Loss) bool {
		return !l.Shown && (!l.Required || !namesField(view.HTML, l.Field))
	})
	if failure := failureWithRelease(p, view); failure != nil {
		f := Finding{View: view.View, Tool: failure.Tool, Key: "data", Severity: failure.Severity, Help: keepFieldHelp, Screenshot: failure.seen.Screenshot}
		f.Message = "with the new server, " + strings.Replace(failure.Message, "the view", "the old view "+quote(view.URI), 1)
		if slices.ContainsFunc(losses, func(l facts.Loss) bool { return l.Required && l.Shown }) && hasRealResult(view) {
			f.Severity = diag.Error
		}
		if len(losses) > 0 {
			f.Message += "; " + describeLosses(losses)
		}
		p.Report(f)
		return
	}
	if len(losses) == 0 {
		return
	}
	f := Finding{View: view.View, Tool: losses[0].Tool, Key: "data", Severity: diag.Warning, Help: keepFieldHelp}
	verb := "names"
	if shown := slices.DeleteFunc(slices.Clone(losses), func(l facts.Loss) bool { return !l.Shown }); len(shown) > 0 {
		verb, f.Tool, f.Screenshot = "shows", shown[0].Tool, firstScreenshot(view.View, shown[0].Tool)
	}
	if slices.ContainsFunc(losses, func(l facts.Loss) bool { return l.Required && l.Shown && namesField(view.HTML, l.Field) }) && hasRealResult(view) {
		f.Severity = diag.Error
	}
	f.Message = fmt.Sprintf("the old view %s %s a field that is gone: %s", quote(view.URI), verb, describeLosses(losses))
	p.Report(f)
}

// firstScreenshot returns the picture of a view as it loads with a tool's result, or "".
func firstScreenshot(view *facts.View, tool string) string {
	for _, run := range view.Runs {
		if run.Tool == tool && len(run.Steps) > 0 {
			return run.Steps[0].Screenshot
		}
	}
	return ""
}

const keepFieldHelp = "send what the old view reads beside the new fields, until the old release's chats have ended"

func hasRealResult(view *facts.OldView) bool {
	return slices.ContainsFunc(view.Calls, func(call *facts.Call) bool { return call.Source != record.FromSample })
}

// namesField reports whether a page reads a property of that name, by a dot, a string or a pattern.
func namesField(page, field string) bool {
	name := regexp.QuoteMeta(field)
	return regexp.MustCompile(`\.` + name + `\b|["']` + name + `["']|[{,]\s*` + name + `\s*[:,}=]`).MatchString(page)
}

func describeLosses(losses []facts.Loss) string {
	var places []string
	for _, l := range losses {
		places = append(places, shorten(l.Path)+" in "+shorten(l.Tool))
	}
	return "the results no longer have " + fewOf(places)
}
