package drive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
)

// maxParallelCalls bounds how many of a view's calls are with the server at once.
const maxParallelCalls = 8

// A call is a request of the view's that is meant for the server.
type call struct {
	ID     int
	Method string
	Params protocol.Object
	// withheld says why the server is not to have it, or did not answer it.
	withheld *diag.Obstacle
}

type answer struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *rpcError       `json:"error,omitempty"`
}

type rpcError struct {
	Code    int64  `json:"code"`
	Message string `json:"message"`
}

// refused is the JSON-RPC code with which a host declines a request.
const refused = -32000

// obstacleTo returns why a call must not reach the server, or nil if it may. This
// is the one place that decides so: only reading is allowed without a flag.
func (j *job) obstacleTo(c call) *diag.Obstacle {
	if j.Server == nil {
		return &diag.Obstacle{Reason: "the view sends " + c.Method + ", and there is no server to answer"}
	}
	if c.Method != "tools/call" {
		return nil
	}
	name := c.Params.Text("name")
	if tool := j.app.Tool(name); tool != nil && tool.ReadOnly || slices.Contains(j.AllowCalls, name) {
		return nil
	}
	return &diag.Obstacle{
		Reason: fmt.Sprintf("the view calls %q, which is not marked readOnlyHint", name),
		Flags:  []string{"--allow-call", name},
	}
}

// answerAllowed takes the held calls that may be made to the server, and gives the view
// their answers in the order of asking. One that the server fails to answer stays held.
func (m *mount) answerAllowed(ctx context.Context) (answered []call, err error) {
	answers := make([]answer, len(m.held))
	var calls errgroup.Group
	calls.SetLimit(maxParallelCalls)
	for i := range m.held {
		if c := &m.held[i]; c.withheld == nil {
			calls.Go(func() error {
				answers[i], c.withheld = m.forward(ctx, *c)
				return nil
			})
		}
	}
	_ = calls.Wait() // none returns an error
	for i, c := range m.held {
		if c.withheld != nil {
			continue
		}
		if err := m.ask(ctx, "stage.answer", answers[i], nil); err != nil {
			return nil, err
		}
		answered = append(answered, c)
	}
	m.dropAllowed()
	return answered, nil
}

// dropAllowed forgets every held call but the withheld ones.
func (m *mount) dropAllowed() {
	m.held = slices.DeleteFunc(m.held, func(c call) bool { return c.withheld == nil })
}

func (j *job) forward(ctx context.Context, c call) (answer, *diag.Obstacle) {
	ctx, cancel := context.WithTimeout(ctx, j.Timeout)
	defer cancel()
	a, subject := answer{ID: c.ID}, c.Method
	var err error
	if c.Method == "tools/call" {
		var result protocol.Result
		subject = fmt.Sprintf("call of %q", c.Params.Text("name"))
		result, err = j.Server.CallTool(ctx, c.Params.Text("name"), c.Params.Value("arguments"))
		a.Result = result.Raw
	} else {
		a.Result, err = j.Server.Call(ctx, c.Method, c.Params)
	}
	if refusal, ok := errors.AsType[*client.RPCError](err); ok {
		return answer{ID: c.ID, Error: &rpcError{Code: refusal.Code, Message: refusal.Message}}, nil
	}
	if err != nil {
		return a, &diag.Obstacle{Reason: "the server gave no usable answer to the view's " + subject}
	}
	return a, nil
}

// answerWithheld fails each held call, as a server would have.
func (m *mount) answerWithheld(ctx context.Context) error {
	held := m.held
	m.held = nil
	for _, c := range held {
		message := "mcpapp lint did not complete this call: " + c.withheld.Reason
		a := answer{ID: c.ID, Error: &rpcError{Code: refused, Message: message}}
		if c.Method == "tools/call" {
			a = answer{ID: c.ID, Result: protocol.ErrorResult(message).Raw}
		}
		if err := m.ask(ctx, "stage.answer", a, nil); err != nil {
			return err
		}
	}
	return nil
}

// A repeatCounter notices a view that answers each reply with the same call again.
type repeatCounter struct {
	last  string
	count int
}

// add returns how many rounds in a row have started with the call that this one does.
func (r *repeatCounter) add(round []call) int {
	c := round[0]
	key := c.Method + c.Params.Text("name") + c.Params.Text("uri") + string(c.Params["arguments"])
	if key != r.last {
		*r = repeatCounter{last: key}
	}
	r.count++
	return r.count
}
