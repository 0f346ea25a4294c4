package session

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
)

// A CheckRequest is what the page has seen of the call on show.
type CheckRequest struct {
	Host      string          `json:"host"`
	Tool      string          `json:"tool,omitempty"`
	View      string          `json:"view,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	// Result is absent until there is one. Canned tells that it is not the server's.
	Result json.RawMessage `json:"result,omitempty"`
	Canned bool            `json:"canned,omitempty"`
	// Simulated tells that Result is an error which stands in for the real one, and Cancelled that none will come.
	Simulated bool `json:"simulated,omitempty"`
	Cancelled bool `json:"cancelled,omitempty"`
	// Runs holds the record of each frame.
	Runs []*record.Run `json:"runs,omitempty"`
}

// variation returns the one by which lint would have given a view the same.
func (r CheckRequest) variation() record.Variation {
	switch {
	case r.Cancelled:
		return record.Cancelled
	case r.Simulated:
		return record.ErrorResult
	}
	return ""
}

// A Verdict is what lint's rules make of the app and a [CheckRequest].
type Verdict struct {
	Problems []Problem `json:"problems"`
	// Hidden lists the values on screen that the model lacks.
	Hidden []rules.HiddenValue `json:"hidden"`
}

// A checker keeps the facts about the app's declarations, which are slow to
// gather, for as long as they hold.
type checker struct {
	sync.Mutex
	known *facts.App
	key   cacheKey
}

// A cacheKey is all that those facts depend on.
type cacheKey struct {
	project         *project.Project
	catalog         *catalog
	builds, rereads int
	listChanges     ListChanges
}

// Check runs lint's rules, for one host, on the app and on what the page has seen. It calls no tool.
func (s *Session) Check(ctx context.Context, seen CheckRequest) (Verdict, error) {
	host, err := profile.Lookup(seen.Host)
	if err != nil {
		return Verdict{}, err
	}
	now, err := s.settled(ctx)
	if err != nil {
		return Verdict{}, err
	}
	known, err := s.checker.declarations(ctx, now)
	if err != nil {
		return Verdict{}, err
	}
	view := attach(known, seen)
	findings := rules.Check(known, now.settings.For(host)).Findings
	return Verdict{now.problems(append(failedScripts(view), findings...)), hiddenValues(view, host)}, nil
}

// hiddenValues lists each value once, though two frames may show it.
func hiddenValues(view *facts.View, host *profile.Host) []rules.HiddenValue {
	values, seen := []rules.HiddenValue{}, map[string]bool{}
	if view == nil {
		return values
	}
	for _, run := range view.Runs {
		for _, value := range rules.HiddenValues(view, heardBy(host, *run)) {
			if !seen[value.Text] {
				values, seen[value.Text] = append(values, value), true
			}
		}
	}
	return values
}

// heardBy returns a run without the context updates that its host refused. The
// rules do not blame a view for those, but the model lacks their values all the same.
func heardBy(host *profile.Host, run record.Run) *record.Run {
	if !host.Offers(profile.UpdateContext) {
		run.Steps = slices.Clone(run.Steps)
		for i := range run.Steps {
			run.Steps[i].Context = nil
		}
	}
	return &run
}

// declarations returns facts that the caller may add to.
func (c *checker) declarations(ctx context.Context, now snapshot) (*facts.App, error) {
	c.Lock()
	defer c.Unlock()
	current := cacheKey{now.project, now.catalog, now.builds, now.rereads, now.listChanges}
	if c.known == nil || c.key != current {
		server, err := now.runningServer()
		if err != nil && now.project.Server != nil {
			return nil, err
		}
		input := gather.Input{Project: now.project, Built: now.built, Hosts: profile.All(), Latest: true, Server: server, Timeout: answerTimeout}
		if c.known, err = gather.Declarations(ctx, input); err != nil {
			return nil, err
		}
		c.key = current
	}
	known := c.known.Declarations()
	gather.AddNoise(known, now.lastServer())
	return known, nil
}

// attach adds what the page has seen to the facts, and returns its view, or nil if that is none of the app's.
func attach(known *facts.App, seen CheckRequest) *facts.View {
	tool := cmp.Or(known.Tool(seen.Tool), &facts.Tool{Tool: protocol.Tool{Name: seen.Tool}})
	var calls []*facts.Call
	if result, err := protocol.ParseResult(seen.Result); err == nil {
		calls = []*facts.Call{{Tool: tool, Arguments: seen.Arguments, Result: result, Source: record.FromScenario}}
		if !seen.Canned {
			calls[0].Source, tool.Calls = record.FromServer, calls
		}
	}
	i := slices.IndexFunc(known.Views, func(view *facts.View) bool {
		return seen.View != "" && (view.URI == seen.View || view.File == seen.View)
	})
	if i < 0 {
		return nil
	}
	view := known.Views[i]
	view.Calls, view.Runs = calls, slices.DeleteFunc(seen.Runs, func(run *record.Run) bool { return run == nil || len(run.Steps) == 0 })
	for _, run := range view.Runs {
		if run.Handshake.Complete() { // or else it was given nothing
			run.Variation = seen.variation()
		}
	}
	return view
}
