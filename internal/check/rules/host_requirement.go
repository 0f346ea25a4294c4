package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
)

var hostRequirement = &Rule{
	Name:     "host-requirement",
	Severity: diag.Warning,
	Summary:  "a chosen host rejects or ignores a declaration or a request, such as a ui.domain that stops Claude rendering",
	Why: `Hosts differ beyond the specification. Claude renders nothing if ui.domain is not derived from the
server's URL, where ChatGPT wants an origin. Some hosts drop CSP entries that are not plain origins,
ignore a whole list, or never grant a permission. Some refuse a download, a message or full screen: that is a
finding if the user asked for it and the screen does not change.

The host must be chosen with --host or in the project file. What is unknown of a host is no finding.`,
	Bad:   Example{Host: "claude", Resource: `{"_meta": {"ui": {"domain": "https://forecast.example.com"}}}`},
	Good:  Example{Host: "claude", Resource: `{"_meta": {"openai/widgetDomain": "https://forecast.example.com"}}`},
	Needs: NeedsServer,
	Wants: []facts.Fact{facts.HostsContent},
	Check: func(p *Pass) {
		for view := range served(p.App) {
			for _, host := range p.Hosts {
				checkDomain(p, view, host)
				checkFrames(p, view, host)
			}
			checkPermissions(p, view)
			for _, directive := range []csp.Directive{csp.Connect, csp.Script, csp.Frame, csp.BaseURI} {
				checkList(p, view, directive.Key(), declaredFor(view, directive))
			}
		}
	},
	CheckRuns: checkRefusedRequests,
}

// reportIn reports a finding for the chosen hosts of which something is true, if there are any.
func reportIn(p *Pass, view *facts.View, holds func(*profile.Host) bool, message, help string) {
	if affected := p.hostsWhere(holds); len(affected) > 0 {
		p.Report(Finding{View: view, Hosts: affected, Message: "in " + titles(affected) + ", " + message, Help: help})
	}
}

func checkPermissions(p *Pass, view *facts.View) {
	for _, key := range slices.Sorted(maps.Keys(view.UI.Permissions)) {
		withholds := func(host *profile.Host) bool { return !slices.Contains(host.Permissions, key) }
		message := "the " + key + " permission is not granted"
		if hosts := p.hostsWhere(func(host *profile.Host) bool { return slices.Contains(host.IOSPermissions, key) }); len(hosts) > 0 {
			message += " (but for " + titles(hosts) + " on iOS)"
		}
		reportIn(p, view, withholds, message, "make sure that the view works without it, then ignore this finding")
	}
}

func checkList(p *Pass, view *facts.View, key string, entries []string) {
	ignores := func(host *profile.Host) bool { return slices.Contains(host.Ignores, key) }
	hasFrame := key == csp.Frame.Key() && p.reported(blockedFeature, view, frameKey)
	isUnused := key == csp.BaseURI.Key() && !setsBase(view) // some frameworks declare it for every view
	if len(entries) > 0 && !hasFrame && !isUnused {
		message := key + " is ignored"
		if key == csp.Frame.Key() {
			message += frameExceptions(p.Hosts)
		}
		reportIn(p, view, ignores, message, "make sure that the view works without those origins, then ignore this finding")
	}
	for _, entry := range entries {
		source, err := csp.ParseSource(entry)
		if err != nil || source.IsOrigin() {
			continue
		}
		alters := func(host *profile.Host) bool {
			_, kept := host.Accept(entry)
			return (!kept || host.OriginsOnly) && !ignores(host)
		}
		fate, help := fateOf(source)
		reportIn(p, view, alters, fmt.Sprintf("the entry %s of %s is %s", quote(entry), key, fate), help)
	}
}

func setsBase(view *facts.View) bool {
	for m := range realSteps(view) {
		if slices.ContainsFunc(m.Requests, func(r record.Request) bool { return r.Directive == csp.BaseURI }) {
			return true
		}
	}
	return view.Page != nil && slices.ContainsFunc(view.Page.Loads, func(load loads.Load) bool { return load.Directive == csp.BaseURI })
}

// checkFrames is for a host that heeds the frameDomains of some apps, on its own terms.
func checkFrames(p *Pass, view *facts.View, host *profile.Host) {
	entries := declaredFor(view, csp.Frame)
	if host.FramesOnlyFor == "" || len(entries) == 0 {
		return
	}
	isIt := func(other *profile.Host) bool { return other == host }
	for _, entry := range entries {
		if source, err := csp.ParseSource(entry); err == nil && (source.Scheme != "https" || !source.IsOrigin() || strings.HasSuffix(entry, "/")) {
			reportIn(p, view, isIt, fmt.Sprintf("the entry %s of frameDomains is dropped even where frames are allowed", quote(entry)),
				"write it as an https origin, with no path and no trailing slash")
		}
	}
	for _, key := range host.Permissions {
		if view.UI.Permissions[key] != nil {
			reportIn(p, view, isIt, "a view whose frames are allowed loses the "+key+" permission", "make sure that the view works without it, then ignore this finding")
		}
	}
}

// fateOf says what a strict host does with a source that is not an origin.
func fateOf(source csp.Source) (fate, help string) {
	origin := csp.Source{Scheme: cmp.Or(source.Scheme, "https"), Host: source.Host, Port: source.Port}
	switch {
	case source.Scheme == "data" || source.Scheme == "blob":
		return "dropped", "remove it, and make sure that the view needs no such URL there"
	case !origin.IsOrigin():
		return "dropped", "list each origin that the view uses"
	case source.Scheme == "":
		return "dropped", fmt.Sprintf("write it as %q", origin)
	}
	return "cut down to its origin", fmt.Sprintf("write it as %q", origin)
}

func checkDomain(p *Pass, view *facts.View, host *profile.Host) {
	const ownKey = protocol.WidgetDomainKey
	domain, isIt := view.UIIn(host).Domain, func(other *profile.Host) bool { return other == host }
	switch {
	case domain == "":
	case host.Domain == profile.OriginDomain:
		if source, err := csp.ParseSource(domain); err != nil || !source.IsOrigin() {
			reportIn(p, view, isIt, fmt.Sprintf("ui.domain must be an origin, and %s is not", quote(domain)),
				fmt.Sprintf("give an origin of the app's own in _meta[%q], which other hosts do not read", ownKey))
		}
	case host.Domain == profile.HashedDomain:
		if why, help := whyNotHashed(p, domain); why != "" {
			reportIn(p, view, isIt, fmt.Sprintf("ui.domain %s stops the view rendering: %s", quote(domain), why),
				fmt.Sprintf("%s; %s's domain can go in _meta[%q]", help, titles(profile.Reading(ownKey)), ownKey))
		}
	}
}

// whyNotHashed says how a domain differs from the one that is derived from the server's URL.
func whyNotHashed(p *Pass, domain string) (why, help string) {
	const recipe = "the first 32 hex digits of the SHA-256 of the server's public URL, then " + profile.HashedDomainSuffix
	address := p.App.Server.URL
	digits, hasSuffix := strings.CutSuffix(domain, profile.HashedDomainSuffix)
	u, err := url.Parse(address)
	isPublic := err == nil && address != "" && !csp.IsLoopback(u)
	switch {
	case address != "" && domain == hashedDomain(address):
		return "", ""
	case address != "" && (domain == hashedDomain(address+"/") || domain == hashedDomain(strings.TrimSuffix(address, "/"))):
		return "it is derived from a URL that differs by a trailing slash", fmt.Sprintf("use %q for this URL", hashedDomain(address))
	case isPublic:
		return "it is not derived from the server's URL", fmt.Sprintf("leave it out, or use %q", hashedDomain(address))
	case !hasSuffix || len(digits) != 32 || strings.Trim(digits, "0123456789abcdef") != "":
		return "it is not derived from the server's URL", "leave it out, or use " + recipe
	case address == "":
		return "a stdio server has no URL to derive it from", "leave it out when serving over stdio"
	}
	p.Skip("", diag.Obstacle{Reason: "ui.domain depends on the server's public URL, and this one is local"})
	return "", ""
}

func hashedDomain(serverURL string) string {
	sum := sha256.Sum256([]byte(serverURL))
	return hex.EncodeToString(sum[:16]) + profile.HashedDomainSuffix
}
