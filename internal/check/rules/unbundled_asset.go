package rules

import (
	"fmt"
	"net/url"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
)

var unbundledAsset = &Rule{
	Name:     "unbundled-asset",
	Severity: diag.Error,
	Summary:  "the view loads a relative or root-relative URL, or one on localhost",
	Why: `A host receives one HTML document and shows it on an origin of its own. There are no files
beside it, and a path leads to the host's sandbox and not to your server.

Localhost is the user's machine. If the CSP declares it the finding is only a warning, since an
app that runs locally may mean it. The linted server's own address is listed as skipped, since a framework
writes in whichever address the server is reached at.`,
	Bad:    Example{View: `<script src="./assets/chart.js"></script>`},
	Good:   Example{View: `<script>/* chart.js, inlined by mcpapp bundle */</script>`},
	Wants:  []facts.Fact{facts.AllLoads},
	Varied: otherScreens,
	CheckPage: func(p *Pass, view *facts.View) {
		for _, load := range view.Page.Loads {
			reportUnbundled(p, view, load, runStep{})
		}
	},
	CheckRuns: checkObservedAssets,
}

// reportUnbundled reports a load, written out or seen in a step, if it is relative or on localhost.
func reportUnbundled(p *Pass, view *facts.View, load loads.Load, seen runStep) {
	f := Finding{View: view, Span: load.Span}
	switch {
	case load.URL == nil:
		f.Key = pathKey(load.Written)
		f.Message = fmt.Sprintf("the view loads %s from %s, but a host has no files beside the page",
			loadedThing(load.Directive), quote(load.Written))
		f.Help = "inline it with `mcpapp bundle`, or load it from an origin that the CSP declares"
		if load.Directive == csp.Connect {
			f.Message = fmt.Sprintf("the view requests %s, which leads to the host's sandbox and not to your server", quote(load.Written))
			f.Help = "get the data through a tool call, or use a full URL whose origin is in connectDomains"
		}
	case !isRemote(load) || !csp.IsLoopback(load.URL) || followsBlockedBase(p, view, load):
		return
	case isDeclared(view, load) && isServersOwn(p.App.Server, load.URL):
		p.Skip("", diag.Obstacle{
			Reason: "a view loads from the local server's own address, which must follow the server when it is deployed",
			Help:   "lint the deployed server too",
		})
		return
	case isDeclared(view, load):
		f.Key, f.Severity = csp.Origin(load.URL), diag.Warning
		f.Message = fmt.Sprintf("the view %s %s, which works only on a machine that runs that server", loadVerb(load.Directive), f.Key)
		f.Help = "bundle the view or use a public origin; if the app is meant to be local, ignore this rule"
	default:
		f.Key = csp.Origin(load.URL)
		f.Message = fmt.Sprintf("the view %s %s, which is each user's own machine and is not declared", loadVerb(load.Directive), f.Key)
		f.Help = fmt.Sprintf("serve a bundled view, not a development server's page; a local app can add %q to its CSP", f.Key)
	}
	p.ReportAt(seen, f)
}

// isServersOwn reports whether an address on loopback is that of the server, which may be nil.
func isServersOwn(server *facts.Server, address *url.URL) bool {
	if server == nil {
		return false
	}
	own, err := url.Parse(server.URL)
	return err == nil && csp.IsSameLoopback(own, address)
}

// pathKey gives a relative URL as written, and its path as a browser requested it, one key.
// A query, and a last part that a script computes, make no difference.
func pathKey(written string) string {
	if i := strings.IndexAny(written, "?#"+loads.Computed); i >= 0 {
		written = written[:i]
	}
	return "/" + strings.TrimLeft(written, "./")
}
