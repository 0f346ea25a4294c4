package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/protocol"
)

// A server may answer with only its state so far, and must then be asked again with that.
// The official client does so this often, and this far apart.
const (
	inputRequired = "input_required"
	maxRounds     = 11
	roundInterval = 250 * time.Millisecond
)

// Call sends a request and returns its result as the server wrote it. params is
// anything that marshals to an object, or nil.
//
// A refusal is an [*RPCError]. If the server outlasts ctx's deadline the error wraps
// [context.DeadlineExceeded], and the server is told to stop working on it.
func (c *Conn) Call(ctx context.Context, method string, params any) (json.RawMessage, error) {
	object, err := withEnvelope(params, c.envelope)
	if err != nil {
		return nil, fmt.Errorf("the parameters of %s: %w", method, err)
	}
	for range maxRounds {
		result, err := c.send(ctx, method, object)
		if err != nil {
			return nil, err
		}
		var unfinished protocol.Object
		if c.envelope != nil && bytes.Contains(result, []byte(inputRequired)) {
			unfinished = protocol.As[protocol.Object](result)
		}
		if unfinished.Text("resultType") != inputRequired {
			c.note(conform.Result(requestOf(method, object), c.envelope != nil, result)...)
			return result, nil
		}
		if len(unfinished.Object("inputRequests")) > 0 || unfinished.Value("requestState") == nil {
			return nil, fmt.Errorf("the server asks for more input to %s, and mcpapp offers no elicitation or sampling", method)
		}
		object["requestState"] = unfinished["requestState"]
		if err := pause(ctx, roundInterval); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the server had not finished %s after being asked %d times", method, maxRounds)
}

// call is a single request that opens the connection.
func (c *Conn) call(ctx context.Context, method string, params map[string]any, envelope protocol.Object) (json.RawMessage, error) {
	object, _ := withEnvelope(params, envelope) // they are an object of our own
	return c.send(ctx, method, object)
}

func (c *Conn) send(ctx context.Context, method string, params protocol.Object) (json.RawMessage, error) {
	encoded := mustMarshal(params)
	id, responses := c.expectResponse(requestOf(method, params))
	defer c.forget(id)

	started, lacksToken := time.Now(), new(atomic.Bool)
	ctx = context.WithValue(ctx, lacksTokenKey{}, lacksToken)
	writeFailed := make(chan error, 1)
	go func() {
		// A write blocks for as long as a server does not read.
		if err := c.link.Write(ctx, &jsonrpc.Request{ID: id, Method: method, Params: encoded}); err != nil && ctx.Err() == nil {
			writeFailed <- err
		}
	}()
	select {
	case response := <-responses:
		return c.outcome(response)
	case err := <-writeFailed:
		err = c.link.explain(err)
		if _, lost := errors.AsType[lostError](err); lost {
			c.end(err)
		}
		return nil, err
	case <-c.alive.Done():
		if len(responses) > 0 { // the server answered, and then ended
			return c.outcome(<-responses)
		}
		return nil, c.Err()
	case <-ctx.Done():
		go c.cancel(id)
		waited := time.Since(started).Round(100 * time.Millisecond)
		switch {
		case !errors.Is(ctx.Err(), context.DeadlineExceeded):
			return nil, context.Cause(ctx)
		case lacksToken.Load():
			return nil, diag.Errorf("no OAuth token could be had for %s in %v", method, waited).
				WithHelp("check that the authorization server answers, and that no other mcpapp is suspended")
		}
		return nil, c.link.explain(diag.Errorf("%w", TimeoutError{method, waited}).
			WithHelp("check that it is an MCP server on this transport, and run it once by itself if it is slow to compile"))
	}
}

// A lostError means that no further request can succeed.
type lostError struct{ error }

func (e lostError) Unwrap() error { return e.error }

// A TimeoutError is the error of a request that the server did not answer in time.
type TimeoutError struct {
	method string
	waited time.Duration
}

func (e TimeoutError) Error() string {
	return fmt.Sprintf("the server did not answer %s in %v", e.method, e.waited)
}

func (TimeoutError) Unwrap() error { return context.DeadlineExceeded }

func withEnvelope(params any, envelope protocol.Object) (protocol.Object, error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	object := protocol.Object{}
	if string(encoded) != "null" {
		if err := json.Unmarshal(encoded, &object); err != nil {
			return nil, errors.New("they are not an object")
		}
	}
	if envelope != nil {
		meta := protocol.Object{}
		maps.Copy(meta, object.Object("_meta"))
		maps.Copy(meta, envelope)
		object["_meta"] = mustMarshal(meta)
	}
	return object, nil
}

// mustMarshal is for values built here from strings and valid JSON.
func mustMarshal(value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

// An awaited is a request that has no answer yet.
type awaited struct {
	conform.Request
	responses chan *jsonrpc.Response
}

func requestOf(method string, params protocol.Object) conform.Request {
	if method == "tools/call" {
		return conform.Request{Method: method, Tool: params.Text("name")}
	}
	return conform.Request{Method: method, URI: params.Text("uri")}
}

func (c *Conn) expectResponse(request conform.Request) (jsonrpc.ID, chan *jsonrpc.Response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	id, _ := jsonrpc.MakeID(float64(c.lastID)) // fails only for other types
	c.pending[id] = &awaited{request, make(chan *jsonrpc.Response, 1)}
	return id, c.pending[id].responses
}

func (c *Conn) awaited(id jsonrpc.ID) *awaited {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pending[id]
}

// forget stops waiting for a response, and returns the request if it was awaited.
func (c *Conn) forget(id jsonrpc.ID) *awaited {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer delete(c.pending, id)
	return c.pending[id]
}

// settle hands a response to the request that awaits it, if one does.
func (c *Conn) settle(response *jsonrpc.Response) {
	if request := c.forget(response.ID); request != nil {
		request.responses <- response
	}
}

func (c *Conn) outcome(response *jsonrpc.Response) (json.RawMessage, error) {
	if refusal, ok := errors.AsType[*RPCError](response.Error); ok {
		return nil, c.secrets.redactRefusal(refusal)
	}
	if response.Error != nil {
		return nil, c.link.explain(response.Error)
	}
	return c.secrets.redactJSON(response.Result), nil
}

func (c *Conn) notify(ctx context.Context, method string, params any) error {
	return c.link.Write(ctx, &jsonrpc.Request{Method: method, Params: mustMarshal(params)})
}

// cancel is a courtesy, so whether it arrives is not checked.
func (c *Conn) cancel(id jsonrpc.ID) {
	_ = c.notify(c.alive, "notifications/cancelled", map[string]any{"requestId": id.Raw()})
}

// receive hands on the server's messages until the connection ends.
func (c *Conn) receive() {
	for {
		message, err := c.link.Read(c.alive)
		if err != nil {
			c.end(c.link.explain(err))
			return
		}
		switch message := message.(type) {
		case *jsonrpc.Response:
			c.settle(message)
		case *jsonrpc.Request:
			c.handle(message)
		}
	}
}

func (c *Conn) handle(request *jsonrpc.Request) {
	if !request.IsCall() {
		if c.options.OnNotification != nil {
			c.options.OnNotification(request.Method, c.secrets.redactJSON(request.Params))
		}
		return
	}
	response := &jsonrpc.Response{ID: request.ID, Result: json.RawMessage("{}")}
	if request.Method != "ping" {
		response.Result = nil
		response.Error = &RPCError{Code: jsonrpc.CodeMethodNotFound, Message: "mcpapp does not offer " + request.Method}
	}
	go func() { _ = c.link.Write(c.alive, response) }() // a broken link shows in the next read
}
