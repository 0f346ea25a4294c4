package session

import (
	"context"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/project"
)

// An Opening is what a new page starts with.
type Opening struct {
	// Call is the latest in the history.
	Call *Call `json:"call,omitempty"`
	// Draft is for the form, if there is no call.
	Draft *Scenario `json:"draft,omitempty"`
}

// Open is for a page that has just loaded. The first to do so sets off the opening calls, one after another.
func (s *Session) Open(ctx context.Context, _ struct{}) (opening Opening, err error) {
	if _, err := s.await(ctx, func(now snapshot) bool { return now.server.status != Working && !now.awaitsFirstLogin() }); err != nil {
		return opening, err
	}
	var sends []func()
	s.update(func(now *snapshot) {
		if !now.opened {
			now.opened, sends = true, s.prepareOpening(now)
		}
		if calls := now.history.calls; len(calls) > 0 {
			opening.Call = calls[len(calls)-1]
		} else if tool, ok := now.catalog.likeliest(); ok {
			opening.Draft = &tool.Draft
		}
	})
	go func() {
		for _, send := range sends {
			send()
		}
	}()
	return opening, nil
}

func (s *Session) prepareOpening(now *snapshot) (sends []func()) {
	scenarios, from := now.filled(s.config.Calls), app.Named
	if len(scenarios) == 0 {
		scenarios, from = now.wayToAView(!s.config.NamesFiles), app.Unasked
	}
	for _, scenario := range scenarios {
		if id := now.history.add(scenario); needsServer(scenario.Scenario) {
			sends = append(sends, s.prepare(now, id, false, from))
		}
	}
	return sends
}

// wayToAView returns the call that is likeliest to show a view and does no harm, if there is one.
func (now snapshot) wayToAView(byScenario bool) []Scenario {
	saved := now.savedScenarios()
	if i := slices.IndexFunc(saved, func(s Scenario) bool {
		return (s.View != "" || now.catalog.tool(s.Tool).View != "") && now.isHarmless(s.Scenario)
	}); i >= 0 && byScenario {
		return saved[i : i+1]
	}
	switch tool, ok := now.catalog.likeliest(); {
	case ok && tool.View != "" && tool.Harmless:
		return []Scenario{tool.Draft}
	case !ok && len(now.project.Views) > 0:
		return []Scenario{exactly(project.Scenario{View: now.project.Views[0].Name()})}
	}
	return nil
}
