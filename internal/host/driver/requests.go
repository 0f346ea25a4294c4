package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"golang.org/x/sync/errgroup"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// maxParallelRequests bounds how many of a view's requests are being answered at once.
const maxParallelRequests = 8

// refused is the JSON-RPC code with which a host declines a request.
const refused = -32000

// A Request is one of a view's that is meant for the server.
type Request struct {
	ID     int             `json:"id"`
	Method string          `json:"method"`
	Params protocol.Object `json:"params"`
	// Turn counts the view's earlier calls of the same tool.
	Turn int `json:"-"`
}

// An Answer is a result, the server's refusal, or the reason why there is neither.
type Answer struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  *jsonrpc.Error  `json:"error,omitempty"`
	// Withheld keeps the view waiting until its step has been recorded. Then the request fails.
	Withheld *diag.Obstacle `json:"-"`
	// Delayed keeps the answer back until [View.Release], while the view's time runs on.
	Delayed bool `json:"-"`
	// By says who gave it.
	By record.Answerer `json:"-"`
	// LongPoll marks one for which the server kept the request waiting. Asking again at once is then no flood.
	LongPoll bool `json:"-"`
}

// Refusal returns the answer with which a host declines a request.
func Refusal(message string) Answer {
	return Answer{Error: &jsonrpc.Error{Code: refused, Message: message}}
}

type heldRequest struct {
	Request
	withheld *diag.Obstacle
}

// A reply is an answer on its way to the page.
type reply struct {
	ID int `json:"id"`
	Answer
}

// answerHeld gets the held requests answered, and gives the view the answers in the order of asking.
// One that is withheld stays held.
func (v *View) answerHeld(ctx context.Context) (answered []answeredRequest, err error) {
	answers := make([]Answer, len(v.held))
	var asking errgroup.Group
	asking.SetLimit(maxParallelRequests)
	for i := range v.held {
		if r := &v.held[i]; r.withheld == nil {
			asking.Go(func() error {
				answers[i] = v.options.Answer(ctx, r.Request)
				r.withheld = answers[i].Withheld
				return nil
			})
		}
	}
	_ = asking.Wait() // none returns an error
	for i, r := range v.held {
		v.note().answered(r.Params.Text("name"), answers[i].By)
		switch a := answers[i]; {
		case r.withheld != nil:
		case a.Delayed:
			v.delayed, v.note().unfinished = append(v.delayed, reply{r.ID, a}), true
		default:
			if err := v.ask(ctx, "view.answer", reply{r.ID, a}, nil); err != nil {
				return nil, err
			}
			answered = append(answered, answeredRequest{r.Request, a})
		}
	}
	v.keepOnlyWithheld()
	return answered, nil
}

func (n *stepNote) answered(tool string, by record.Answerer) {
	if n.answeredBy == nil {
		n.answeredBy = map[string]record.Answerer{}
	}
	n.answeredBy[tool] = cmp.Or(by, n.answeredBy[tool])
}

type answeredRequest struct {
	Request
	Answer
}

func (a answeredRequest) failed() bool {
	return a.Error != nil || protocol.As[bool](protocol.As[protocol.Object](a.Result)["isError"])
}

// Delayed counts the answers that are kept back.
func (v *View) Delayed() int { return len(v.delayed) }

// Release gives the view the delayed answers, in the order of asking or the reverse, as a step of its own. save may be nil.
func (v *View) Release(ctx context.Context, reversed bool, save SaveScreenshot) error {
	replies := v.delayed
	if v.delayed = nil; v.broken {
		return nil
	}
	if reversed {
		slices.Reverse(replies)
	}
	err := v.begin(ctx)
	if err == nil {
		err = v.ask(ctx, "view.mark", nil, nil)
	}
	for i := 0; i < len(replies) && err == nil; i++ {
		if err = v.ask(ctx, "view.answer", replies[i], nil); err == nil {
			err = v.drain(ctx)
		}
	}
	if err == nil {
		err = v.settle(ctx, save)
	}
	return v.conclude(ctx, err)
}

func (v *View) keepOnlyWithheld() {
	v.held = slices.DeleteFunc(v.held, func(r heldRequest) bool { return r.withheld == nil })
}

// failWithheld fails each held request, as a server would have.
func (v *View) failWithheld(ctx context.Context) error {
	held := v.held
	v.held = nil
	for _, r := range held {
		message := "mcpapp lint did not complete this call: " + r.withheld.Reason
		failure := Refusal(message)
		if r.Method == "tools/call" {
			failure = Answer{Result: protocol.ErrorResult(message).Raw}
		}
		if err := v.ask(ctx, "view.answer", reply{r.ID, failure}, nil); err != nil {
			return err
		}
	}
	return nil
}

// A repeatCounter notices a view that answers each reply with the same request again.
type repeatCounter struct {
	last  string
	count int
}

// add returns how many rounds in a row have started with this request.
func (c *repeatCounter) add(r Request) int {
	key := r.Method + r.Params.Text("name") + r.Params.Text("uri") + string(r.Params["arguments"])
	if key != c.last {
		*c = repeatCounter{last: key}
	}
	c.count++
	return c.count
}
