package explore

import (
	"encoding/json"
	"slices"
	"sync"

	"mcpapp/internal/app"
	"mcpapp/internal/host/driver"
)

// keptAnswers holds the answers to a job's requests. The server is asked once for all of
// its mountings, so that two of them differ only by what lint has varied.
type keptAnswers struct {
	mu     sync.Mutex
	byKey  map[answerKey]awaitAnswer
	writes map[string][]sentWrite // by tool, in the order of sending
}

type awaitAnswer func() driver.Answer

// An answerKey tells a request from all others of its mounting. A view that polls gets the server's next answer.
type answerKey struct {
	method, name, arguments string
	from                    app.Caller
	repeat                  int
}

type sentWrite struct {
	arguments json.RawMessage
	answer    awaitAnswer
}

// A question is a request, with what decides whether an earlier answer will do for it.
type question struct {
	answerKey
	// isWrite is set for one that would change something on the server.
	isWrite bool
	// isReplay is set if the mounting only does again what another has done, and turn counts its earlier calls of the tool.
	isReplay bool
	turn     int
}

// answer returns the answer that is kept for a question, or else keeps that of ask.
func (k *keptAnswers) answer(q question, ask awaitAnswer) awaitAnswer {
	k.mu.Lock()
	defer k.mu.Unlock()
	if kept, ok := k.byKey[q.answerKey]; ok {
		return kept
	}
	// A write's arguments may have a random key or the time, and so be new in each mounting.
	if sent := k.writes[q.name]; q.isWrite && q.isReplay && len(sent) > 0 {
		same := slices.IndexFunc(sent, func(w sentWrite) bool { return app.SameArguments(w.arguments, json.RawMessage(q.arguments)) })
		if same < 0 {
			same = min(q.turn, len(sent)-1)
		}
		return sent[same].answer
	}
	if k.byKey == nil {
		k.byKey, k.writes = map[answerKey]awaitAnswer{}, map[string][]sentWrite{}
	}
	ask = sync.OnceValue(ask)
	if k.byKey[q.answerKey] = ask; q.isWrite {
		k.writes[q.name] = append(k.writes[q.name], sentWrite{json.RawMessage(q.arguments), ask})
	}
	return ask
}
