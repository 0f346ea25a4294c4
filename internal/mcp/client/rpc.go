package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

// Call sends a request and returns its result as the server wrote it. params is
// anything that marshals to an object, or nil.
//
// A refusal is an [*RPCError]. If ctx runs out of time the error wraps
// [context.DeadlineExceeded], and the server is told to stop working on it.
func (c *Conn) Call(ctx context.Context, method string, params any) (json.RawMessage, error) {
	result, err := c.call(ctx, method, params, c.envelope)
	if err == nil && c.envelope != nil && protocol.As[protocol.Object](result).Text("resultType") == "input_required" {
		return nil, fmt.Errorf("the server asks for more input to %s, and mcpapp offers no elicitation or sampling", method)
	}
	return result, err
}

func (c *Conn) call(ctx context.Context, method string, params any, envelope protocol.Object) (json.RawMessage, error) {
	encoded, err := withEnvelope(params, envelope)
	if err != nil {
		return nil, fmt.Errorf("the parameters of %s: %w", method, err)
	}
	id, responses := c.expectResponse()
	defer c.forget(id)

	started := time.Now()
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
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, c.link.explain(diag.Errorf("%w", TimeoutError{method, time.Since(started)}).
				WithHelp("check that it is an MCP server on this transport, and run it once by itself if it is slow to compile"))
		}
		return nil, context.Cause(ctx)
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
	return fmt.Sprintf("the server did not answer %s in %v", e.method, e.waited.Round(100*time.Millisecond))
}

func (TimeoutError) Unwrap() error { return context.DeadlineExceeded }

func withEnvelope(params any, envelope protocol.Object) (json.RawMessage, error) {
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
	return json.Marshal(object)
}

// mustMarshal is for values built here from strings and valid JSON.
func mustMarshal(value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

func (c *Conn) expectResponse() (jsonrpc.ID, chan *jsonrpc.Response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	id, _ := jsonrpc.MakeID(float64(c.lastID)) // fails only for other types
	responses := make(chan *jsonrpc.Response, 1)
	c.pending[id] = responses
	return id, responses
}

// forget stops waiting for a response, and returns where it was to go.
func (c *Conn) forget(id jsonrpc.ID) chan<- *jsonrpc.Response {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer delete(c.pending, id)
	return c.pending[id]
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
			if responses := c.forget(message.ID); responses != nil {
				responses <- message
			}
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
