package rules

import (
	"iter"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

// A Pass is one rule's turn at an app.
type Pass struct {
	App *facts.App
	// Hosts are the profiles that the run is for. There is at least one.
	Hosts []*profile.Host

	rule        *Rule
	judgingRuns bool
	findings    []*entry
	byCause     map[cause]*entry
	skipped     []facts.Skip
	said        map[[2]string]bool // the tool and reason of each skip
	*shared
}

// shared is what the passes of one check have in common.
type shared struct {
	tools    map[string]*facts.Tool
	policies map[mount]csp.Policy
	// keys holds the Key of each finding about a view, by rule.
	keys map[*Rule]map[*facts.View][]string
}

// A mount is a view in a host.
type mount struct {
	host *profile.Host
	view *facts.View
}

func newShared(app *facts.App) *shared {
	s := &shared{tools: map[string]*facts.Tool{}, policies: map[mount]csp.Policy{}, keys: map[*Rule]map[*facts.View][]string{}}
	for _, tool := range app.Tools {
		s.tools[tool.Name] = tool
	}
	return s
}

func newPass(app *facts.App, profiles []*profile.Host, rule *Rule, common *shared) *Pass {
	common.keys[rule] = map[*facts.View][]string{}
	return &Pass{App: app, Hosts: profiles, rule: rule, byCause: map[cause]*entry{}, said: map[[2]string]bool{}, shared: common}
}

// reported tells whether an earlier rule has a finding about a view whose Key starts so.
func (p *Pass) reported(rule *Rule, view *facts.View, keyPrefix string) bool {
	return slices.ContainsFunc(p.keys[rule][view], func(key string) bool { return strings.HasPrefix(key, keyPrefix) })
}

// hostsWhere returns the chosen hosts of which something is true.
func (p *Pass) hostsWhere(holds func(*profile.Host) bool) []*profile.Host {
	return slices.DeleteFunc(slices.Clone(p.Hosts), func(host *profile.Host) bool { return !holds(host) })
}

// policy returns the CSP that a host puts on a view.
func (p *Pass) policy(host *profile.Host, view *facts.View) csp.Policy {
	m := mount{host, view}
	if p.policies[m] == nil {
		p.policies[m] = host.Policy(view.UI.CSP)
	}
	return p.policies[m]
}

// served yields each view that the server gave content for, with that content.
func served(app *facts.App) iter.Seq2[*facts.View, *protocol.Resource] {
	return func(yield func(*facts.View, *protocol.Resource) bool) {
		for _, view := range app.Views {
			if view.Resource != nil && view.Resource.Content != nil && !yield(view, view.Resource.Content) {
				return
			}
		}
	}
}
