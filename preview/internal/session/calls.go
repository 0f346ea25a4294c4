package session

// This file makes the calls of the history. It tells the app who wants each, and the app's policy does the rest.

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/project"
)

// A Press is a person's request for a call.
type Press struct {
	Scenario project.Scenario `json:"scenario"`
	// TextOnly sends it from a client without the UI extension.
	TextOnly bool `json:"textOnly"`
	// Simulated puts it in the history unsent, since the view is to be given something in place of its result.
	Simulated bool `json:"simulated"`
}

// Call adds a call to the history and sends it, without waiting for the answer.
// A write that is still unanswered is not sent a second time: that one is returned.
func (s *Session) Call(_ context.Context, press Press) (call *Call, err error) {
	scenario := press.Scenario
	if scenario.Tool == "" && scenario.View == "" {
		return nil, errors.New("a call needs a tool or a view")
	}
	s.update(func(now *snapshot) {
		if call = now.openWrite(scenario); call != nil {
			return
		}
		id := now.history.add(exactly(scenario))
		if needsServer(scenario) && !press.Simulated {
			go s.prepare(now, id, press.TextOnly, app.Person)()
		}
		call = now.history.find(id)
	})
	return call, nil
}

func needsServer(scenario project.Scenario) bool {
	return scenario.Tool != "" && scenario.Result == nil
}

// isHarmless reports whether the app's policy lets a scenario be run unasked.
func (now snapshot) isHarmless(scenario project.Scenario) bool {
	return !needsServer(scenario) || now.catalog.tool(scenario.Tool).Repeatable
}

// openWrite returns the call of the same write that still awaits its answer, or nil.
func (now snapshot) openWrite(scenario project.Scenario) *Call {
	for _, call := range now.history.calls {
		isSame := call.Scenario.Tool == scenario.Tool && bytes.Equal(call.Scenario.Arguments, scenario.Arguments)
		if isSame && !now.isHarmless(scenario) && (call.Answer.isOpen() || call.TextAnswer.isOpen()) {
			return call
		}
	}
	return nil
}

// A Showing names a call that a page shows, and the kind of client that it shows it as.
type Showing struct {
	Call     int  `json:"call"`
	TextOnly bool `json:"textOnly"`
}

// Refresh brings a call up to date with the server and with its saved scenario, as far as that can be done unasked.
func (s *Session) Refresh(ctx context.Context, showing Showing) (call *Call, err error) {
	if _, err := s.settled(ctx); err != nil {
		return nil, err
	}
	s.update(func(now *snapshot) {
		if now.history.find(showing.Call) == nil {
			err = diag.Errorf("this call is no longer in the history").WithHelp("press Replay to make it again")
			return
		}
		now.revise(showing.Call)
		if call = now.history.find(showing.Call); now.isDue(call, showing.TextOnly) {
			go s.prepare(now, call.ID, showing.TextOnly, app.Unasked)()
			call = now.history.find(call.ID)
		}
	})
	return call, err
}

// revise takes up an edit to the saved scenario that a call came from, if the call can be made again.
func (now *snapshot) revise(id int) {
	was, saved := now.history.find(id).Scenario, now.savedScenarios()
	i := slices.IndexFunc(saved, func(other Scenario) bool { return other.Name != "" && other.Name == was.Name })
	if i < 0 || isSameCall(saved[i].Scenario, was.Scenario) || !now.isHarmless(saved[i].Scenario) {
		return
	}
	now.history.edit(id, func(call *Call) {
		call.abandon()
		call.Scenario, call.Answer, call.TextAnswer = saved[i], nil, nil
	})
	now.history.answerIfCanned(id)
}

func isSameCall(a, b project.Scenario) bool {
	parts := func(s project.Scenario) []any { return []any{s.Tool, s.View, decoded(s.Arguments), decoded(s.Result)} }
	return reflect.DeepEqual(parts(a), parts(b))
}

// isDue reports whether a call may be sent unasked, and has no answer from the server that is running.
func (now snapshot) isDue(call *Call, textOnly bool) bool {
	scenario, answer := call.Scenario.Scenario, *call.answer(textOnly)
	switch {
	case !needsServer(scenario), !now.isHarmless(scenario), now.server.status != Ready:
		return false
	case answer == nil:
		return true
	case answer.Stage == Queued, answer.Stage == Cancelled, answer.Server == now.server.revision:
		return false
	case answer.Stage == Sent, answer.unanswered:
		// It may be what blocked or ended the last server, and would do the same to the same code.
		return answer.edits != now.edits
	}
	return true
}

// prepare gives a call an open answer, and returns the function that sends the call and fills that answer in.
func (s *Session) prepare(now *snapshot, id int, textOnly bool, from app.Caller) (send func()) {
	ctx, cancel := context.WithCancel(s.life)
	scenario := now.history.find(id).Scenario
	answer := now.history.begin(id, textOnly, Answer{Stage: Queued, cancel: cancel})
	advance := func(change func(*Answer)) {
		s.update(func(now *snapshot) {
			if ctx.Err() == nil {
				now.history.editAnswer(answer, change)
			}
		})
	}
	return func() {
		defer cancel()
		asked, err := s.settled(ctx)
		if err != nil || ctx.Err() != nil {
			return
		}
		advance(func(a *Answer) { a.Stage, a.Server, a.edits = Sent, asked.server.revision, asked.edits })
		result, err := asked.call(ctx, app.Call{Tool: scenario.Tool, Arguments: scenario.Arguments, From: from, TextOnly: textOnly})
		advance(func(a *Answer) {
			if a.Stage, a.Result = Answered, result; err != nil {
				a.Stage, a.Result, a.Reason, a.unanswered = Broken, nil, asked.headline(err), !client.IsRefusal(err) && !needsLogin(err)
			}
		})
	}
}

// A Cancellation names the answer that a person no longer wants.
type Cancellation struct {
	Answer int `json:"answer"`
}

// Cancel cancels a call for good, even if its result has come and only the page is holding it back.
func (s *Session) Cancel(_ context.Context, c Cancellation) (struct{}, error) {
	s.update(func(now *snapshot) {
		now.history.editAnswer(c.Answer, func(answer *Answer) {
			if answer.Stage == Sent {
				go s.checkPulse(now.connection)
			}
			if answer.isOpen() {
				answer.cancel()
			}
			answer.Stage = Cancelled
		})
	})
	return struct{}{}, nil
}

// ClearHistory drops every call but the one on show and those that await an answer.
func (s *Session) ClearHistory(_ context.Context, showing Showing) (struct{}, error) {
	s.update(func(now *snapshot) {
		now.history.keep(func(call *Call) bool {
			return call.ID == showing.Call || call.Answer.isOpen() || call.TextAnswer.isOpen()
		})
	})
	return struct{}{}, nil
}
