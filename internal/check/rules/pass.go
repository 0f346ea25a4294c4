package rules

import (
	"iter"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/web/csp"
)

// A Pass is one rule's turn at an app.
type Pass struct {
	App *facts.App
	// Hosts are the profiles that the run is for. There is at least one.
	Hosts []*profile.Host

	rule     *Rule
	findings []*entry
	byCause  map[cause]*entry
	skipped  []facts.Skip
	said     map[[2]string]bool // the tool and reason of each skip
	*shared
}

// shared is what the passes of one check have in common.
type shared struct {
	app      *facts.App
	settings Settings
	passes   map[*Rule]*Pass
	tools    map[string]*facts.Tool
	policies map[mount]csp.Policy
	indexes  map[*facts.View]*dataIndex
	leaked   []leak // nil until they are asked for
	inputs   map[*facts.Tool]*schema.Schema
	answered map[*record.Run]bool
}

// A mount is a view in a host.
type mount struct {
	host *profile.Host
	view *facts.View
}

func newShared(app *facts.App, settings Settings) *shared {
	s := &shared{
		app: app, settings: settings, passes: map[*Rule]*Pass{},
		tools: map[string]*facts.Tool{}, policies: map[mount]csp.Policy{}, indexes: map[*facts.View]*dataIndex{},
		inputs: map[*facts.Tool]*schema.Schema{}, answered: map[*record.Run]bool{},
	}
	for _, tool := range app.Tools {
		s.tools[tool.Name] = tool
	}
	return s
}

// passOf runs a rule, unless it has run.
func (s *shared) passOf(rule *Rule) *Pass {
	if s.passes[rule] == nil {
		s.passes[rule] = &Pass{App: s.app, Hosts: s.settings.Hosts(), rule: rule, byCause: map[cause]*entry{}, said: map[[2]string]bool{}, shared: s}
		s.passes[rule].run()
	}
	return s.passes[rule]
}

// reported tells whether another rule has a finding about a view whose Key starts so.
func (s *shared) reported(rule *Rule, view *facts.View, keyPrefix string) bool {
	return !s.settings.isOff(rule) && slices.ContainsFunc(s.passOf(rule).findings, func(e *entry) bool {
		return e.View == view && strings.HasPrefix(e.Key, keyPrefix)
	})
}

// index returns the index of a view's data.
func (s *shared) index(view *facts.View) *dataIndex {
	if s.indexes[view] == nil {
		s.indexes[view] = newDataIndex(view)
	}
	return s.indexes[view]
}

// hostsWhere returns the chosen hosts of which something is true.
func (p *Pass) hostsWhere(holds func(*profile.Host) bool) []*profile.Host {
	return slices.DeleteFunc(slices.Clone(p.Hosts), func(host *profile.Host) bool { return !holds(host) })
}

// policy returns the CSP that a host puts on a view.
func (p *Pass) policy(host *profile.Host, view *facts.View) csp.Policy {
	m := mount{host, view}
	if p.policies[m] == nil {
		p.policies[m] = host.Policy(view.UIIn(host).CSP)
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
