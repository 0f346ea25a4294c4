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
	// InScript says that a script makes the load, so it counts only if tree shaking keeps it.
	InScript bool
	// InString says that it is in markup that a script holds, and may only show as text.
	InString bool
}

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
		if u == nil || remote.InScript && !strings.Contains(output, remote.URL) {
			continue
		}
		origin, list := csp.Origin(u), domains.List(remote.Directive)
		if list == nil {
			l.Fail(remote.Place, diag.Errorf("no host lets a view load %s this way (%s)", remote.URL, remote.Directive).
				WithHelp("remove it, or show it with an img, video or iframe element"))
			continue
		}
		*list = append(*list, origin)
		slices.Sort(*list)
		*list = slices.Compact(*list)
		if !csp.Matches(allowed, u) {
			l.refuse(remote, origin)
		}
	}
	return domains
}

func (l *Ledger) refuse(remote Remote, origin string) {
	const allow = `pass --allow-origin %s (or list it under "bundle.allowOrigins" in mcpapp.json) and declare it in _meta.ui.csp.%s`
	if remote.InString {
		l.Warn("", remote.Place, diag.Errorf("markup in a script loads from %s, which a host blocks unless the server declares it", origin).
			WithHelp(allow, origin, remote.Directive.Key()))
		return
	}
	l.Fail(remote.Place, diag.Errorf("the page loads from %s, which is not an allowed origin", origin).
		WithHelp("use a local copy or a package, or "+allow, origin, remote.Directive.Key()))
}
