package client

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"mcpapp/internal/diag"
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

// discoveryPatience is how long server/discover may go unanswered before
// initialize is sent as well.
const discoveryPatience = time.Second

type answer struct {
	result json.RawMessage
	err    error
}

// negotiate prefers the newer revision.
//
// An older server may ignore server/discover, which looks just like a newer one
// that is still starting. So silence is followed up with an initialize that
// carries the newer envelope: the first kind accepts it, and the second refuses
// it and stays on the newer revision.
func (c *Conn) negotiate(ctx context.Context) error {
	envelope := protocol.Object{
		metaPrefix + "protocolVersion":    mustMarshal(statelessRevision),
		metaPrefix + "clientInfo":         mustMarshal(clientInfo()),
		metaPrefix + "clientCapabilities": mustMarshal(c.capabilities()),
	}
	discovery := make(chan answer, 1)
	go func() {
		result, err := c.call(ctx, "server/discover", nil, envelope)
		discovery <- answer{result, err}
	}()

	var discovered answer
	select {
	case discovered = <-discovery:
	case <-time.After(discoveryPatience):
		err := c.initialize(ctx, envelope)
		if _, refused := errors.AsType[*RPCError](err); !refused {
			return err
		}
		discovered = <-discovery
	}

	result := protocol.As[protocol.Object](discovered.result)
	if !slices.Contains(result.Texts("supportedVersions"), statelessRevision) {
		if ctx.Err() != nil && discovered.err != nil {
			return discovered.err
		}
		return c.initializeOnly(ctx)
	}
	c.envelope = envelope
	c.Info = infoOf(result.Object("_meta").Object(metaPrefix+"serverInfo"), statelessRevision, result)
	return nil
}

func (c *Conn) initializeOnly(ctx context.Context) error {
	err := c.initialize(ctx, nil)
	if _, refused := errors.AsType[*RPCError](err); refused {
		return diag.Errorf("the server refused to connect: %w", err).
			WithHelp("it must speak revision %s of MCP, or %s or earlier", statelessRevision, handshakeRevision)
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
