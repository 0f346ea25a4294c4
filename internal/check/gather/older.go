package gather

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/protocol"
)

// An olderServer is a server of the stateless revision, being reached again with
// initialize. The official client opens that way, so the app has to work there too.
type olderServer struct {
	wait   func() (*app.Server, error)
	cancel context.CancelFunc
}

// dialOlder connects in the background. It returns nil if the first connection is under
// that revision already, or if the server offers nothing that could be asked for.
func (g *gatherer) dialOlder(ctx context.Context) *olderServer {
	if g.Server == nil || !g.Server.Info().Stateless || len(g.Server.Info().Capabilities)+len(g.known.Tools) == 0 {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	older := &olderServer{sync.OnceValues(func() (*app.Server, error) { return g.Server.UnderHandshake(ctx) }), cancel}
	go older.wait() //nolint:errcheck // the error is kept, and read by askOlder
	return older
}

func (o *olderServer) close() {
	if o == nil {
		return
	}
	o.cancel()
	if server, err := o.wait(); err == nil {
		server.Close()
	}
}

// askOlder repeats the requests that succeeded and can do no harm.
func (g *gatherer) askOlder(ctx context.Context, older *olderServer) {
	if older == nil {
		return
	}
	g.Progress("asking under the older revision")
	server, err := older.wait()
	if client.IsRejection(err) {
		g.known.Server.HandshakeFaults = []conform.Fault{{
			Cause: "initialize", Partial: true,
			Message: "the server fails a client that opens with initialize, as the official one does by default: " + protocol.Brief(err.Error()),
			Help:    "also serve revision 2025-11-25, as the official SDKs can",
		}}
		return
	} else if err != nil {
		g.missed(facts.OlderRevision, "", "a client that opens with initialize could not connect: "+protocol.Brief(err.Error()))
		return
	}
	requests := g.harmlessRequests(server)
	failures := make([]error, len(requests))
	asking, live := errgroup.WithContext(ctx)
	asking.SetLimit(inFlight)
	for i, request := range requests {
		asking.Go(func() error {
			_, failures[i] = within(live, g.Timeout, func(ctx context.Context) (json.RawMessage, error) { return server.Forward(ctx, request) })
			if client.IsRejection(failures[i]) {
				return nil
			}
			return failures[i]
		})
	}
	if err := asking.Wait(); err != nil {
		g.missed(facts.OlderRevision, "", "a client that opens with initialize got no answer: "+protocol.Brief(err.Error()))
	}
	faults := slices.Concat(server.Faults(), onlyIn(g.Server, server), onlyIn(server, g.Server))
	for i, request := range requests {
		if _, refused := errors.AsType[*client.RPCError](failures[i]); refused {
			asked := conform.Request{Method: request.Method, Tool: request.Params.Text("name"), URI: request.Params.Text("uri")}
			faults = append(faults, conform.Fault{
				Request: asked, Cause: "refused " + request.Method, Partial: true,
				Message: fmt.Sprintf("the server refuses %s: %s", asked.Describe(), protocol.Brief(failures[i].Error())),
				Help:    "answer the same under both revisions",
			})
		}
	}
	g.known.Server.HandshakeFaults = faults
}

// harmlessRequests returns a read of each view, and a call of each read-only tool, that went well at first.
func (g *gatherer) harmlessRequests(older *app.Server) (requests []app.Request) {
	quoted := func(text string) json.RawMessage {
		encoded, _ := json.Marshal(text) // a string can be encoded
		return encoded
	}
	if len(g.listing) > 0 {
		requests = append(requests, app.Request{Method: "resources/list"})
	}
	for _, view := range g.known.Views {
		if view.Resource != nil && view.Resource.Content != nil {
			requests = append(requests, app.Request{Method: "resources/read", Params: protocol.Object{"uri": quoted(view.URI)}})
		}
	}
	for _, tool := range g.known.Tools {
		there, err := older.Tool(tool.Name)
		i := slices.IndexFunc(tool.Calls, func(call *facts.Call) bool { return call.Good() && call.Source == record.FromServer })
		if i >= 0 && err == nil && !tool.Writes() && !there.Writes() {
			params := protocol.Object{"name": quoted(tool.Name), "arguments": tool.Calls[i].Arguments}
			requests = append(requests, app.Request{Method: "tools/call", Params: params})
		}
	}
	return requests
}

// onlyIn returns a fault for each tool with a view that one connection lists, and the other does not.
func onlyIn(one, other *app.Server) (faults []conform.Fault) {
	for _, tool := range one.Tools() {
		listed := slices.ContainsFunc(other.Tools(), func(t protocol.Tool) bool { return t.Name == tool.Name })
		if revision := one.Info().ProtocolVersion; !listed && tool.ResourceURI() != "" {
			faults = append(faults, conform.Fault{
				Request: conform.Request{Tool: tool.Name}, Cause: "only under " + revision, Partial: true,
				Message: fmt.Sprintf("the tool is listed under revision %s, but not under %s", revision, other.Info().ProtocolVersion),
				Help:    "register it for every client: under 2026-07-28 there is no initialize, and capabilities come with each request",
			})
		}
	}
	return faults
}
