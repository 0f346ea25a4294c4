package profile

import (
	"net/url"
	"slices"

	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
)

// Policy returns the Content Security Policy that the host puts on a view.
// declared is the resource's _meta.ui.csp, or nil if it has none.
func (p *Host) Policy(declared *csp.Domains) csp.Policy {
	base := p.policy
	if declared == nil {
		declared = new(csp.Domains)
		if p.undeclaredPolicy != nil {
			base = p.undeclaredPolicy
		}
	}
	policy := make(csp.Policy, len(base))
	for directive, values := range base {
		policy[directive] = slices.Clone(values)
		if entries := declared.List(directive); entries != nil && !slices.Contains(p.Ignores, directive.Key()) {
			for _, entry := range *entries {
				if source, ok := p.Accept(entry); ok {
					policy[directive] = append(policy[directive], source.String())
				}
			}
		}
	}
	return policy
}

// Accept returns what the host makes of one declared entry, if it keeps it.
func (p *Host) Accept(entry string) (source csp.Source, ok bool) {
	source, err := csp.ParseSource(entry)
	switch {
	case err != nil, p.DropsSchemes && (source.Scheme == "data" || source.Scheme == "blob"), p.NeedsScheme && source.Scheme == "":
		return source, false
	case p.OriginsOnly:
		source.Path = ""
		return source, source.IsOrigin()
	}
	return source, true
}

var featureLoads = map[feature.Feature]struct {
	directive csp.Directive
	scheme    string
}{
	feature.BlobWorker: {csp.Worker, "blob"},
	feature.BlobScript: {csp.Script, "blob"},
	feature.BlobImage:  {csp.Image, "blob"},
	feature.DataFont:   {csp.Font, "data"},
	feature.DataFetch:  {csp.Connect, "data"},
}

// Blocks reports whether the host is known to block a feature for a resource
// that declares the given domains, which may be nil.
func (p *Host) Blocks(f feature.Feature, declared *csp.Domains) bool {
	policy := p.Policy(declared)
	if load, ok := featureLoads[f]; ok {
		return !policy.Allows(load.directive, &url.URL{Scheme: load.scheme})
	}
	return !policy.AllowsEval()
}

// Blocking returns the hosts that block a feature when nothing is declared.
func Blocking(f feature.Feature) []*Host {
	return Where(func(p *Host) bool { return p.Blocks(f, nil) })
}

// Sandboxes reports whether the view's frame lacks a flag, such as "allow-popups".
func (p *Host) Sandboxes(flag string) bool { return !slices.Contains(p.Sandbox, flag) }
