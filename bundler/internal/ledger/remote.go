package ledger

import (
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// A Remote is a load from the network that stays in the page.
type Remote struct {
	URL       string
	Directive csp.Directive
	Place     diag.Place
	// Evidence, if set, must be in the output for the load to count, since tree shaking may drop it.
	Evidence  string
	Certainty Certainty
}

// A Certainty says how sure it is that a load happens in a host.
type Certainty int

// The certainties.
const (
	Sure     Certainty = iota
	Likely             // a script seems to make it
	InString           // it is in markup that a script holds, and may only show as text
	Unlikely           // it is behind a test, or nothing loads the URL
)

// Remote records a load from the network.
func (l *Ledger) Remote(remote Remote) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remotes = append(l.remotes, remote)
}

// Declare returns the origins that a server must declare for output. It reports
// the loads that allowed, a list of CSP sources, does not admit.
func (l *Ledger) Declare(output string, allowed []string) (domains csp.Domains) {
	for _, remote := range l.remotes {
		u := markup.ParseRemote(remote.URL)
		if u == nil || !strings.Contains(output, remote.Evidence) {
			continue
		}
		origin, list, isAllowed := csp.Origin(u), domains.List(remote.Directive), csp.Matches(allowed, u)
		if list == nil {
			l.refuse(remote, diag.Errorf("no host lets a view load %s this way (%s)", remote.URL, remote.Directive).
				WithHelp("remove it, or show it with an img, video or iframe element"))
			continue
		}
		if !isAllowed && remote.Certainty == Unlikely {
			continue
		}
		*list = append(*list, origin)
		slices.Sort(*list)
		*list = slices.Compact(*list)
		if !isAllowed {
			l.refuse(remote, errNotAllowed(remote, origin))
		}
	}
	return domains
}

func (l *Ledger) refuse(remote Remote, err error) {
	switch {
	case remote.Certainty == Sure:
		l.Fail(remote.Place, err)
	case csp.IsLoopback(markup.ParseRemote(remote.URL)):
		l.Warn(UnbundledAsset, "", remote.Place, err)
	default:
		l.Warn(ExternalOrigin, "", remote.Place, err)
	}
}

func errNotAllowed(remote Remote, origin string) error {
	const allow = `pass --allow-origin %s (or list it under "bundle.allowOrigins" in mcpapp.json) and declare it in _meta.ui.csp.%s`
	if remote.Certainty == Sure {
		return diag.Errorf("the page loads from %s, which is not an allowed origin", origin).
			WithHelp("use a local copy or a package, or "+allow, origin, remote.Directive.Key())
	}
	loader := "a script"
	if remote.Certainty == InString {
		loader = "markup in a script"
	}
	return diag.Errorf("%s loads from %s, which a host blocks unless the server declares it", loader, origin).
		WithHelp(allow, origin, remote.Directive.Key())
}
