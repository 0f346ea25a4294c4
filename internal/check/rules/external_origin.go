package rules

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
)

var externalOrigin = &Rule{
	Name:     "external-origin",
	Severity: diag.Error,
	Summary:  "the view loads or connects to an origin that its CSP does not declare for that use",
	Why: `A host builds the view's Content Security Policy from ` + "`_meta.ui.csp`" + ` on the resource's
content. An origin that is missing there works in a browser tab and is blocked in the host.

Each use has its own list: resourceDomains for scripts, styles, images, fonts and media,
connectDomains for fetch and WebSocket, frameDomains for frames, baseUriDomains for a base URL.
Scheme and port must match, and a wildcard covers subdomains but not the domain itself.
Links, namespaces and URLs that are only text are not loads.`,
	Bad: Example{View: `<img src="https://cdn.example.com/sun.png" alt="Sunny">`},
	Good: Example{
		View:     `<img src="https://cdn.example.com/sun.png" alt="Sunny">`,
		Resource: `{"_meta": {"ui": {"csp": {"resourceDomains": ["https://cdn.example.com"]}}}}`,
	},
	Wants:  []facts.Fact{facts.AllLoads},
	Varied: otherScreens,
	CheckPage: func(p *Pass, view *facts.View) {
		for _, load := range view.Page.Loads {
			reportExternal(p, view, load, runStep{})
		}
	},
	CheckRuns: checkObservedOrigins,
}

// reportExternal reports a load, written out or seen in a step, if it is from an undeclared origin.
func reportExternal(p *Pass, view *facts.View, load loads.Load, seen runStep) {
	// A declaration that a host drops or ignores is another rule's finding.
	if !isRemote(load) || csp.IsLoopback(load.URL) || isDeclared(view, load) || followsBlockedBase(p, view, load) {
		return
	}
	blocking := p.hostsWhere(func(host *profile.Host) bool {
		isOthersFinding := isInWidgetCSP(view, load) && (host.Reads(protocol.WidgetCSPKey) || isForOpenAI(view))
		return !p.policy(host, view).Allows(load.Directive, load.URL) && !isOthersFinding
	})
	if len(blocking) == 0 {
		return
	}
	origin, key := csp.Origin(load.URL), load.Directive.Key()
	f := Finding{View: view, Span: load.Span, Hosts: blocking, Key: key + " " + origin}
	if key == "" {
		f.Message = fmt.Sprintf("the view loads %s from %s, which no CSP can admit", loadedThing(load.Directive), origin)
		f.Help = "use an <img> or an <iframe> in its place, and declare the origin for that"
	} else {
		f.Message = fmt.Sprintf("the view %s %s, which is not in %s%s", loadVerb(load.Directive), origin, key, nearMiss(view, load))
		f.Help = declareAdvice(view, load)
	}
	p.ReportAt(seen, f)
}

func isRemote(load loads.Load) bool { return load.URL != nil && load.URL.Host != "" }

// isDeclared reports whether the view's own CSP lists the load, whatever a host makes of that.
func isDeclared(view *facts.View, load loads.Load) bool {
	return slices.ContainsFunc(declaredFor(view, load.Directive), func(entry string) bool {
		source, err := csp.ParseSource(entry)
		if strings.Contains(load.Written, loads.Computed) { // it may well be under the entry's path
			source.Path = ""
		}
		return err == nil && source.Matches(load.URL)
	})
}

func isInWidgetCSP(view *facts.View, load loads.Load) bool {
	own := view.UI.OpenAI
	return own != nil && own.CSP != nil && load.Directive.Key() != "" && csp.Matches(*own.CSP.List(load.Directive), load.URL)
}

func declaredFor(view *facts.View, directive csp.Directive) []string {
	declared := view.UI.CSP
	if declared == nil && view.UI.OpenAI != nil && view.MIMEType() == protocol.OpenAIMIMEType {
		declared = view.UI.OpenAI.CSP // only the hosts that read it render this view
	}
	if declared == nil || directive.Key() == "" {
		return nil
	}
	return *declared.List(directive)
}

// followsBlockedBase reports whether a load depends on a <base> that is itself a finding.
func followsBlockedBase(p *Pass, view *facts.View, load loads.Load) bool {
	blocks := func(host *profile.Host) bool { return !p.policy(host, view).Allows(csp.BaseURI, load.Base) }
	return load.Base != nil && !csp.Matches(declaredFor(view, csp.BaseURI), load.Base) && slices.ContainsFunc(p.Hosts, blocks)
}

func loadVerb(directive csp.Directive) string {
	switch directive {
	case csp.Connect:
		return "connects to"
	case csp.BaseURI:
		return "sets its base URL to"
	}
	return "loads " + loadedThing(directive) + " from"
}

// nearMiss explains why a declaration that looks as if it covers a load does not.
func nearMiss(view *facts.View, load loads.Load) string {
	for _, entry := range declaredFor(view, load.Directive) {
		if source, err := csp.ParseSource(entry); err == nil {
			if why := whyNot(source, load.URL); why != "" {
				return fmt.Sprintf(" (%s %s)", shorten(entry), why)
			}
		}
	}
	if isInWidgetCSP(view, load) {
		return fmt.Sprintf(" (it is in %s, which only %s read)", protocol.WidgetCSPKey, titles(profile.Reading(protocol.WidgetCSPKey)))
	}
	for _, other := range []csp.Directive{csp.Script, csp.Connect, csp.Frame} {
		if csp.Matches(declaredFor(view, other), load.URL) {
			return fmt.Sprintf(" (it is in %s, which does not cover this use)", other.Key())
		}
	}
	return ""
}

func whyNot(source csp.Source, u *url.URL) string {
	anyScheme := source
	anyScheme.Scheme, anyScheme.Port, anyScheme.Path = u.Scheme, "*", ""
	switch {
	case source.Host == "*."+strings.ToLower(u.Hostname()):
		return "covers only subdomains"
	case source.Host == "" || !anyScheme.Matches(u):
		return ""
	case !slices.Contains([]string{source.Scheme, source.Scheme + "s"}, u.Scheme):
		return "does not cover " + u.Scheme + ":"
	}
	if source.Path = ""; source.Matches(u) {
		return "covers only that path"
	}
	return "is another port"
}

func declareAdvice(view *facts.View, load loads.Load) string {
	origin, key := csp.Origin(load.URL), load.Directive.Key()
	advice := fmt.Sprintf("add %q to _meta.ui.csp.%s on the resource's content", origin, key)
	if view.Resource == nil {
		advice += ", then pass --allow-origin " + origin
	}
	switch key {
	case "resourceDomains":
		return "bundle the file, or " + advice
	case "connectDomains":
		return "get the data through a tool call, or " + advice
	}
	return advice
}
