package explore

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/check/vary"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
)

// longPoll is how long a server must keep a request waiting for that to count as meant.
const longPoll = 250 * time.Millisecond

// An answerer answers the requests of one mounting.
type answerer struct {
	job   *job
	trial *trial
	begun int // actions

	mu    sync.Mutex
	asked map[answerKey]int
}

func newAnswerer(j *job, t *trial) *answerer {
	return &answerer{job: j, trial: t, asked: map[answerKey]int{}}
}

func (a *answerer) answer(ctx context.Context, r driver.Request) driver.Answer {
	key := a.keyOf(r)
	if stub, ok := a.job.script.Stub(key.name, r.Turn); ok && r.Method == "tools/call" {
		return a.vary(r, a.job.ask(ctx, app.Request{Method: r.Method, Params: r.Params, Stub: stub.Raw}))
	}
	request := app.Request{Method: r.Method, Params: r.Params, From: key.from}
	q := question{answerKey: key, isWrite: a.job.options.Server.WouldWrite(request), isReplay: !a.trial.isOriginal, turn: r.Turn}
	await := a.job.answers.answer(q, func() driver.Answer { return a.job.ask(ctx, request) })
	return a.vary(r, await())
}

func (a *answerer) keyOf(r driver.Request) answerKey {
	key := answerKey{r.Method, r.Params.Text("name") + r.Params.Text("uri"), string(r.Params["arguments"]) + r.Params.Text("cursor"), app.View, 0}
	if a.begun == 0 {
		key.from = app.LoadingView
	} else if a.trial.script != nil {
		key.from = app.ScriptedView
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asked[key]++
	key.repeat = a.asked[key]
	return key
}

// vary returns an answer as the trial's variation has it.
func (a *answerer) vary(r driver.Request, answer driver.Answer) driver.Answer {
	variation := a.trial.variation
	if a.begun < a.trial.from || variation.Subject() != "" && variation.Subject() != r.Params.Text("name") {
		return answer
	}
	switch variation.Kind() {
	case record.FailedCall:
		return driver.Answer{Result: protocol.ErrorResult(failure).Raw}
	case record.RefusedCall:
		return driver.Refusal("The user did not allow this call (simulated by mcpapp lint).")
	case record.EmptyAnswer:
		if emptied, ok := a.job.emptied(variation.Subject(), answer.Result); ok {
			answer.Result = emptied.Result
		}
	case record.SlowAnswers, record.SentTwice, record.InOrder, record.Reordered:
		answer.Delayed = true
	}
	return answer
}

// emptied returns a tool's answer with nothing in its lists, if it has any and may send that.
func (j *job) emptied(name string, answer []byte) (vary.Variant, bool) {
	tool, _ := j.options.Server.Tool(name)    // an unlisted tool has no schema
	result, _ := protocol.ParseResult(answer) // and what is no result has no lists
	return vary.Emptied(result, tool.OutputSchema)
}

var answerers = map[record.Source]record.Answerer{record.FromServer: record.ByServer, record.FromScenario: record.ByStub, record.FromSample: record.BySample}

// ask takes a view's request to the server, if the app's policy allows.
func (j *job) ask(ctx context.Context, r app.Request) driver.Answer {
	ctx, cancel := context.WithTimeout(ctx, j.options.Timeout)
	defer cancel()
	started := time.Now()
	reply, err := j.options.Server.Answer(ctx, r)
	if err == nil {
		return driver.Answer{Result: reply.Result, By: answerers[reply.Source], LongPoll: time.Since(started) >= longPoll}
	}
	if refusal, ok := errors.AsType[*client.RPCError](err); ok {
		return driver.Answer{Error: refusal, By: record.ByServer}
	}
	if withheld, ok := errors.AsType[app.Withheld](err); ok {
		return driver.Answer{Withheld: new(diag.Obstacle(withheld))}
	}
	subject := r.Method
	if r.Method == "tools/call" {
		subject = fmt.Sprintf("call of %q", r.Params.Text("name"))
	}
	return driver.Answer{Withheld: &diag.Obstacle{Reason: "the server gave no usable answer to the view's " + subject}}
}
