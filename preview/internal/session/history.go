package session

import (
	"context"
	"encoding/json"
	"slices"
)

// maxCalls is the length of the history.
const maxCalls = 50

// A Call is one entry of the history. Any page can show it, as often as it likes, without it being made again.
type Call struct {
	ID int `json:"id"`
	// Revision grows with each change to the call.
	Revision int      `json:"revision"`
	Scenario Scenario `json:"scenario"`
	// Answer is what the client with the UI extension got, and TextAnswer what the one
	// without it got. Each is absent unless that client has asked.
	Answer     *Answer `json:"answer,omitempty"`
	TextAnswer *Answer `json:"textAnswer,omitempty"`
}

// An Answer is what became of sending a call once.
type Answer struct {
	ID    int   `json:"id"`
	Stage Stage `json:"stage"`
	// Result is kept even if the call was then cancelled.
	Result json.RawMessage `json:"result,omitempty"`
	// Reason says why the call failed.
	Reason string `json:"reason,omitempty"`
	// Server is the revision of the server that was asked, or 0 if none was.
	Server int `json:"server"`

	cancel context.CancelFunc
	// unanswered is set if the server ended first, and edits is the snapshot's when it was asked.
	unanswered bool
	edits      int
}

// A Stage says how far an [Answer] has come.
type Stage string

// The stages.
const (
	Queued    Stage = "queued" // behind another call, or the server's start
	Sent      Stage = "sent"
	Answered  Stage = "answered"
	Broken    Stage = "broken"
	Cancelled Stage = "cancelled"
)

func (a *Answer) isOpen() bool { return a != nil && (a.Stage == Queued || a.Stage == Sent) }

// answer returns the place of one client's answer.
func (c *Call) answer(textOnly bool) **Answer {
	if textOnly {
		return &c.TextAnswer
	}
	return &c.Answer
}

// abandon stops waiting for the call's answers.
func (c *Call) abandon() {
	for _, answer := range []*Answer{c.Answer, c.TextAnswer} {
		if answer.isOpen() {
			answer.cancel()
		}
	}
}

// A history holds the latest calls, oldest first. Its methods replace what they change, as a snapshot requires.
type history struct {
	calls                []*Call
	lastCall, lastAnswer int
}

func (h *history) find(id int) *Call {
	if i := slices.IndexFunc(h.calls, func(call *Call) bool { return call.ID == id }); i >= 0 {
		return h.calls[i]
	}
	return nil
}

func (h *history) add(scenario Scenario) (id int) {
	h.lastCall++
	h.calls = append(slices.Clip(h.calls), &Call{ID: h.lastCall, Scenario: scenario})
	if len(h.calls) > maxCalls {
		oldest := h.calls[0]
		h.keep(func(call *Call) bool { return call != oldest })
	}
	h.answerIfCanned(h.lastCall)
	return h.lastCall
}

func (h *history) answerIfCanned(id int) {
	if canned := h.find(id).Scenario.Result; canned != nil {
		h.begin(id, false, Answer{Stage: Answered, Result: canned})
	}
}

func (h *history) keep(isKept func(*Call) bool) {
	h.calls = slices.DeleteFunc(slices.Clone(h.calls), func(call *Call) bool {
		if !isKept(call) {
			call.abandon()
		}
		return !isKept(call)
	})
}

func (h *history) edit(id int, change func(*Call)) {
	h.calls = slices.Clone(h.calls)
	for i, call := range h.calls {
		if call.ID == id {
			edited := *call
			edited.Revision++
			change(&edited)
			h.calls[i] = &edited
		}
	}
}

// begin gives one client of a call a new answer, and returns that answer's ID.
func (h *history) begin(call int, textOnly bool, answer Answer) (id int) {
	h.lastAnswer++
	answer.ID = h.lastAnswer
	h.edit(call, func(c *Call) { *c.answer(textOnly) = &answer })
	return answer.ID
}

// editAnswer changes an answer, unless it has been replaced or its call dropped.
func (h *history) editAnswer(id int, change func(*Answer)) {
	for _, call := range h.calls {
		for _, textOnly := range []bool{false, true} {
			if answer := *call.answer(textOnly); answer != nil && answer.ID == id {
				edited := *answer
				change(&edited)
				h.edit(call.ID, func(c *Call) { *c.answer(textOnly) = &edited })
			}
		}
	}
}

// since returns the calls that are new or changed since an earlier history, and the IDs of those that are gone.
func (h *history) since(before history) (changed []*Call, dropped []int) {
	for _, call := range h.calls {
		if !slices.Contains(before.calls, call) {
			changed = append(changed, call)
		}
	}
	for _, call := range before.calls {
		if h.find(call.ID) == nil {
			dropped = append(dropped, call.ID)
		}
	}
	return changed, dropped
}
