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

// A Sitting is what the page has seen of the call on show.
type Sitting struct {
	Host      string          `json:"host"`
	Tool      string          `json:"tool"`
	View      string          `json:"view"`
	Arguments json.RawMessage `json:"arguments"`
	// Result is absent until there is one. Canned tells that it is not the server's.
	Result json.RawMessage `json:"result"`
	Canned bool            `json:"canned"`
	// Runs holds the record of each frame.
	Runs []*record.Run `json:"runs"`
}

// A Verdict is what lint's rules make of the app and a [Sitting].
type Verdict struct {
	Problems []Problem `json:"problems"`
	// Hidden lists the values on screen that the model lacks.
	Hidden []rules.HiddenValue `json:"hidden"`
}

// A checker keeps the facts about the app's declarations, which are slow to
// gather, for as long as they hold.
type checker struct {
	sync.Mutex
	app     *facts.App
	edition edition
}

// An edition is all that those facts depend on.
type edition struct {
	project         *project.Project
	catalog         *catalog
	builds, rereads int
	listChanges     ListChanges
}

// Check runs lint's rules, for one host, on the app and on what the page has seen. It calls no tool.
func (s *Session) Check(ctx context.Context, sitting Sitting) (Verdict, error) {
	host, err := profile.Lookup(sitting.Host)
	if err != nil {
		return Verdict{}, err
	}
	now, err := s.settled(ctx)
	if err != nil {
		return Verdict{}, err
	}
	s.checker.Lock()
	defer s.checker.Unlock()
	app, err := s.checker.declarations(ctx, now)
	if err != nil {
		return Verdict{}, err
	}
	view, undo := attach(app, sitting)
	defer undo()

	findings := rules.Check(app, now.settings.For(host)).Findings
	return Verdict{now.problems(slices.Concat(findings, now.warnings)), hiddenValues(view)}, nil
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

func (c *checker) declarations(ctx context.Context, now snapshot) (*facts.App, error) {
	current := edition{now.project, now.catalog, now.builds, now.rereads, now.listChanges}
	if c.app == nil || c.edition != current {
		client, err := now.conn()
		if err != nil && now.project.Server != nil {
			return nil, err
		}
		input := gather.Input{Project: now.project, Built: now.linked(), Latest: true, Client: client, Timeout: answerTimeout}
		if c.app, err = gather.Declarations(ctx, input); err != nil {
			return nil, withOwnHelp(err)
		}
		c.edition = current
	}
	if c.app.Server != nil {
		c.app.Server.Noise, c.app.Server.NoiseLines = now.connection.stdoutNoise()
	}
	return c.app, nil
}

// attach adds a sitting to the facts until undo is called. view is nil if it shows none of the app's.
func attach(app *facts.App, sitting Sitting) (view *facts.View, undo func()) {
	tool := cmp.Or(app.Tool(sitting.Tool), &facts.Tool{Tool: protocol.Tool{Name: sitting.Tool}})
	var calls []*facts.Call
	if result, err := protocol.ParseResult(sitting.Result); err == nil {
		calls = []*facts.Call{{Tool: tool, Arguments: sitting.Arguments, Result: result, Canned: sitting.Canned}}
	}
	if !sitting.Canned {
		tool.Calls = calls
	}
	if i := slices.IndexFunc(app.Views, func(view *facts.View) bool { return view.Name() == sitting.View }); i >= 0 {
		view = app.Views[i]
		view.Calls, view.Runs = calls, slices.DeleteFunc(sitting.Runs, func(run *record.Run) bool { return run == nil })
	}
	return view, func() {
		tool.Calls = nil
		if view != nil {
			view.Calls, view.Runs = nil, nil
		}
	}
}
