package driver

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/network"

	"mcpapp/internal/host/record"
	"mcpapp/internal/web/csp"
)

var directives = map[network.ResourceType]csp.Directive{
	network.ResourceTypeScript:     csp.Script,
	network.ResourceTypeStylesheet: csp.Style,
	network.ResourceTypeImage:      csp.Image,
	network.ResourceTypeMedia:      csp.Media,
	network.ResourceTypeTextTrack:  csp.Media,
	network.ResourceTypeFont:       csp.Font,
	network.ResourceTypePing:       csp.Default, // a beacon, whose answer no view waits for
	network.ResourceTypeDocument:   csp.Frame,
}

// admission returns the test for the GET requests of the view. The host's policy
// has judged each already, but may admit more than the view declares.
func (v *View) admission() func(*url.URL) error {
	var declared []string
	if d := v.options.UI.CSP; d != nil {
		declared = slices.Concat(d.Connect, d.Resource, d.Frame)
	}
	// A bare scheme or * would admit anything, and is no origin.
	declared = slices.DeleteFunc(declared, func(entry string) bool {
		source, err := csp.ParseSource(entry)
		return err != nil || source.Host == "" || source.Host == "*"
	})
	local, err := url.Parse(v.options.LocalOrigin)
	if err != nil {
		local = new(url.URL)
	}
	return func(u *url.URL) error {
		switch {
		case csp.Origin(u) == v.tab.sandbox.Origin():
			return nil
		case v.options.Offline && !csp.IsSameLoopback(u, local):
			return errors.New("was not made, because of --offline")
		case !csp.Matches(declared, u):
			return errors.New("was not made, since that origin is not declared")
		}
		return nil
	}
}

// misses lists what the view asked for and, through no fault of its own, did not get.
func (v *View) misses() []record.Miss {
	var misses []record.Miss
	for _, miss := range v.tab.page.Misses() {
		if origin := csp.Origin(miss.URL); origin != v.tab.sandbox.Origin() {
			directive := cmp.Or(directives[miss.Type], csp.Connect)
			misses = append(misses, record.Miss{Origin: origin, Directive: directive, Reason: miss.Err.Error()})
		}
	}
	// A socket never comes to the gate.
	policy := v.options.Host.Policy(v.options.UI.CSP)
	for _, step := range v.run.Steps {
		for _, request := range step.Requests {
			if u, err := url.Parse(request.URL); err == nil && strings.HasPrefix(u.Scheme, "ws") && policy.Allows(csp.Connect, u) {
				misses = append(misses, record.Miss{Origin: csp.Origin(u), Directive: csp.Connect, Reason: "was not made, since it is a WebSocket"})
			}
		}
	}
	slices.SortFunc(misses, func(a, b record.Miss) int {
		return cmp.Or(cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.Directive, b.Directive), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(misses)
}
