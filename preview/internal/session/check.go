package session

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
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
	// Runs holds the record of each frame.
	Runs []*record.Run `json:"runs,omitempty"`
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
	return Verdict{now.problems(append(failedScripts(view), findings...)), hiddenValues(view)}, nil
}

// failedScripts reports each script that the policy admits and that did not load. Lint
// skips such a view, since its own network may be to blame, but a person wants to know.
func failedScripts(view *facts.View) (failures []diag.Diagnostic) {
	if view == nil {
		return nil
	}
	failed, blocked := map[string]bool{}, map[string]bool{}
	for _, run := range view.Runs {
		for _, step := range run.Steps {
			for _, r := range step.Requests {
				failed[r.URL], blocked[r.URL] = failed[r.URL] || r.Failed, blocked[r.URL] || r.Blocked
			}
		}
	}
	for _, url := range slices.Sorted(maps.Keys(failed)) {
		if !failed[url] || blocked[url] || !strings.HasPrefix(url, "http") { // the others have rules of their own
			continue
		}
		failure := diag.Diagnostic{
			Severity: diag.Error, Resource: view.URI,
			Message: "the script " + url + " did not load",
			Help:    "check its address and your network; an error about a name that it defines follows from this",
		}
		if at := strings.Index(view.HTML, url); at >= 0 {
			failure.Place = view.Source.Locate(at, at+len(url))
		}
		failures = append(failures, failure)
	}
	return failures
}

// hiddenValues lists each value once, though two frames may show it.
func hiddenValues(view *facts.View) []rules.HiddenValue {
	values, seen := []rules.HiddenValue{}, map[string]bool{}
	if view == nil {
		return values
	}
	for _, run := range view.Runs {
		for _, value := range rules.HiddenValues(view, run) {
			if !seen[value.Text] {
				values, seen[value.Text] = append(values, value), true
			}
		}
	}
	return values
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
		input := gather.Input{Project: now.project, Built: now.built, Latest: true, Server: server, Timeout: answerTimeout}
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
	return view
}
