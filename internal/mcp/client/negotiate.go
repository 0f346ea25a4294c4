package client

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/version"
)

// The two revisions. The older opens with a handshake. The newer has none, and
// repeats the client's details in every request.
const (
	handshakeRevision = "2025-11-25"
	statelessRevision = "2026-07-28"
)

const metaPrefix = "io.modelcontextprotocol/"

// How long server/discover may go unanswered before initialize is sent as well. Over HTTP a server
// seldom ignores a request, and is often slow with its first: haste would leave the revision to chance.
const (
	discoveryPatience     = time.Second
	httpDiscoveryPatience = 10 * time.Second
)

func (c *Conn) patience(ctx context.Context) time.Duration {
	if _, ok := c.link.(*httpLink); !ok {
		return discoveryPatience
	}
	if deadline, ok := ctx.Deadline(); ok {
		return min(httpDiscoveryPatience, time.Until(deadline)/3)
	}
	return httpDiscoveryPatience
}

type answer struct {
	result json.RawMessage
	err    error
}

// negotiate prefers the newer revision.
//
// An older server may ignore server/discover, which looks just like a newer one
// that is still starting. So silence is followed up with an initialize that
// carries the newer envelope: the first kind accepts it, and the second refuses
// it and stays on the newer revision. An older one that refuses the envelope gets a plain initialize.
func (c *Conn) negotiate(ctx context.Context) error {
	envelope := protocol.Object{
		metaPrefix + "protocolVersion":    mustMarshal(statelessRevision),
		metaPrefix + "clientInfo":         mustMarshal(clientInfo()),
		metaPrefix + "clientCapabilities": mustMarshal(c.capabilities()),
	}
	discovery := make(chan answer, 1)
	go func() {
		result, err := c.call(ctx, "server/discover", nil, envelope)
		// A client should try again with a revision that a refusal lists, even the same.
		if refusal, ok := errors.AsType[*RPCError](err); ok && slices.Contains(protocol.As[protocol.Object](refusal.Data).Texts("supported"), statelessRevision) {
			result, err = c.call(ctx, "server/discover", nil, envelope)
		}
		discovery <- answer{result, err}
	}()

	var discovered answer
	select {
	case discovered = <-discovery:
	case <-time.After(c.patience(ctx)):
		err := c.initialize(ctx, envelope)
		if err == nil || ctx.Err() != nil || c.Err() != nil {
			return err
		}
		select {
		case discovered = <-discovery:
		case <-time.After(discoveryPatience * 5): // the server is up by now, and ignores it
		}
	}

	result := protocol.As[protocol.Object](discovered.result)
	if !slices.Contains(result.Texts("supportedVersions"), statelessRevision) {
		if ctx.Err() != nil && discovered.err != nil {
			return discovered.err
		}
		err := c.initializeOnly(ctx)
		if _, denied := errors.AsType[*Denial](discovered.err); denied && err != nil {
			return discovered.err // a newer server may refuse the handshake before it looks for a token
		}
		return err
	}
	c.envelope = envelope
	c.note(conform.Result(conform.Request{Method: "server/discover"}, true, discovered.result)...)
	c.Info = infoOf(result.Object("_meta").Object(metaPrefix+"serverInfo"), statelessRevision, result)
	c.Info.Stateless = true
	return nil
}

func (c *Conn) initializeOnly(ctx context.Context) error {
	err := c.initialize(ctx, nil)
	if refusal, ok := errors.AsType[*RPCError](err); ok {
		failure := diag.Errorf("the server refused to connect: %w", err)
		if supported := protocol.As[protocol.Object](refusal.Data).Texts("supported"); len(supported) > 0 {
			failure = diag.Errorf("%w; it speaks %s", failure, strings.Join(supported, ", "))
		} else if refusal.Code != jsonrpc.CodeMethodNotFound && !strings.Contains(strings.ToLower(refusal.Message), "version") {
			return failure.WithHelp("see the server's log for the cause")
		}
		return failure.WithHelp("it must speak revision %s of MCP, or %s or earlier", statelessRevision, handshakeRevision)
	}
	if link, ok := c.link.(*httpLink); ok && err != nil {
		return link.explainGreeting(ctx, err)
	}
	return err
}

func (c *Conn) initialize(ctx context.Context, envelope protocol.Object) error {
	raw, err := c.call(ctx, "initialize", map[string]any{
		"protocolVersion": handshakeRevision,
		"clientInfo":      clientInfo(),
		"capabilities":    c.capabilities(),
	}, envelope)
	if err != nil {
		return err
	}
	result := protocol.As[protocol.Object](raw)
	revision := result.Text("protocolVersion")
	if revision == "" {
		return diag.Errorf("the server's answer to initialize has no protocolVersion").
			WithHelp(`answer with "protocolVersion", "capabilities" and "serverInfo"`)
	}
	c.note(conform.Result(conform.Request{Method: "initialize"}, false, raw)...)
	c.Info = infoOf(result.Object("serverInfo"), revision, result)
	if link, ok := c.link.(*httpLink); ok {
		link.revision.Store(&revision)
	}
	if err := c.notify(ctx, "notifications/initialized", struct{}{}); err != nil {
		return c.link.explain(err)
	}
	return nil
}

func infoOf(server protocol.Object, revision string, result protocol.Object) Info {
	return Info{
		Name:            server.Text("name"),
		Version:         server.Text("version"),
		ProtocolVersion: revision,
		Capabilities:    result.Object("capabilities"),
	}
}

func clientInfo() map[string]string {
	return map[string]string{"name": "mcpapp", "version": version.String()}
}

func (c *Conn) capabilities() map[string]any {
	extensions := map[string]any{}
	if !c.options.WithoutUI {
		extensions[protocol.ExtensionID] = map[string]any{"mimeTypes": []string{protocol.MIMEType}}
	}
	if link, ok := c.link.(*httpLink); ok && link.server.Authorizer != nil {
		for _, name := range link.server.Authorizer.Extensions() {
			extensions[name] = struct{}{}
		}
	}
	if len(extensions) == 0 {
		return map[string]any{}
	}
	return map[string]any{"extensions": extensions}
}
