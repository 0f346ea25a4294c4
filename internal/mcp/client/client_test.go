package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/mcp/protocol"
)

// The test binary doubles as the servers that the tests start.
func TestMain(m *testing.M) {
	switch os.Getenv("TEST_SERVER") {
	case "scripted":
		mcptest.Main()
	case "slow sdk":
		time.Sleep(discoveryPatience * 3 / 2)
		fallthrough
	case "sdk":
		_ = sdkServer().Run(context.Background(), &mcp.StdioTransport{})
	case "dead":
		fmt.Fprintln(os.Stderr, "no database is configured")
		os.Exit(7)
	case "huge":
		os.Stdout.WriteString(strings.Repeat("x", MaxMessageBytes+1))
		time.Sleep(time.Minute)
	default:
		m.Run()
	}
}

// sdkServer has one tool, which tells its argument and whether the client has the UI extension.
func sdkServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "real", Version: "2.0"}, nil)
	schema := json.RawMessage(`{"type": "object", "properties": {"city": {"type": "string", "x-mcp-header": "City"}}}`)
	server.AddTool(&mcp.Tool{Name: "echo", InputSchema: schema}, func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		_, hasUI := r.ClientCapabilities().Extensions[protocol.ExtensionID]
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprint(string(r.Params.Arguments), hasUI)}}}, nil
	})
	return server
}

func child(kind string, args ...string) *Endpoint {
	return &Endpoint{
		Command: append([]string{os.Args[0]}, args...),
		Env:     map[string]string{"TEST_SERVER": kind, "GORACE": "atexit_sleep_ms=0"},
	}
}

func scripted(t *testing.T, script mcptest.Script) *Endpoint {
	file := filepath.Join(t.TempDir(), "script.json")
	if err := os.WriteFile(file, mustMarshal(script), 0o666); err != nil {
		t.Fatal(err)
	}
	return child("scripted", file)
}

func served(t *testing.T, handler http.Handler) *Endpoint {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &Endpoint{URL: server.URL}
}

func connected(t *testing.T, server *Endpoint, options Options) *Conn {
	t.Helper()
	c, err := Connect(t.Context(), server, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// explains demands an error that has a way out, and holds each of the phrases.
func explains(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", phrases)
	}
	d := diag.From(err)[0]
	for _, phrase := range phrases {
		if d.Help == "" || !strings.Contains(d.Message+"\n"+d.Help, phrase) {
			t.Errorf("got %q with help %q, want %q", d.Message, d.Help, phrase)
		}
	}
}

func TestRealServersOnEveryTransportAndRevision(t *testing.T) {
	overHTTP := func(stateless bool) *Endpoint {
		server := sdkServer()
		return served(t, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: stateless}))
	}
	for _, test := range []struct {
		name     string
		server   *Endpoint
		revision string
	}{
		{"stdio", child("sdk"), statelessRevision},
		{"stdio, slow to start", child("slow sdk"), statelessRevision},
		{"stateless HTTP", overHTTP(true), statelessRevision},
		{"stateful HTTP", overHTTP(false), handshakeRevision},
		{"in process", &Endpoint{InProcess: sdkServer()}, statelessRevision},
	} {
		for _, hasUI := range []bool{true, false} {
			t.Run(fmt.Sprint(test.name, ", UI ", hasUI), func(t *testing.T) {
				t.Parallel()
				c := connected(t, test.server, Options{WithoutUI: !hasUI})
				if c.Info.ProtocolVersion != test.revision || c.Info.Name != "real" {
					t.Errorf("connected to %+v", c.Info)
				}
				if tools, err := c.Tools(t.Context()); err != nil || len(tools) != 1 {
					t.Fatalf("Tools = %v, %v", tools, err)
				}
				const arguments = `{"city":"Zürich"}`
				result, err := c.CallTool(t.Context(), "echo", json.RawMessage(arguments))
				if want := fmt.Sprint(arguments, hasUI); err != nil || result.Text() != want {
					t.Errorf("CallTool = %q, %v; want %q", result.Text(), err, want)
				}
				if _, err = c.Call(t.Context(), "resources/read", map[string]string{"uri": "ui://absent"}); !errors.As(err, new(*RPCError)) || c.Err() != nil {
					t.Errorf("a read: %v, and the connection: %v", err, c.Err())
				}
			})
		}
	}
}

func TestHearsOfNewTools(t *testing.T) {
	server, heard := sdkServer(), make(chan string, 10)
	connected(t, &Endpoint{InProcess: server}, Options{OnNotification: func(method string, _ json.RawMessage) { heard <- method }})
	<-heard // the subscription is acknowledged
	server.RemoveTools("echo")
	if got := <-heard; got != "notifications/tools/list_changed" {
		t.Errorf("heard %s", got)
	}
}

func TestOlderServersThatMishandleDiscovery(t *testing.T) {
	for _, fault := range []mcptest.Fault{mcptest.Hang, mcptest.Exit, mcptest.Refuse} {
		t.Run(string(fault), func(t *testing.T) {
			t.Parallel()
			c := connected(t, scripted(t, mcptest.Script{Faults: map[string]mcptest.Fault{"server/discover": fault}}), Options{})
			if _, err := c.Tools(t.Context()); err != nil || c.Info.ProtocolVersion != handshakeRevision {
				t.Errorf("got %+v, %v", c.Info, err)
			}
		})
	}
}

func TestFollowsPagesAndKeepsRawJSON(t *testing.T) {
	const odd = `{"description":7,"name":"c","unheardOf":9007199254740993}`
	script := mcptest.Script{PageSize: 2, Tools: []any{map[string]any{"name": "a"}, map[string]any{"name": "b"}, json.RawMessage(odd)}}
	tools, err := connected(t, served(t, mcptest.Handler(script)), Options{}).Tools(t.Context())
	if err != nil || len(tools) != 3 || string(tools[2].Raw) != odd {
		t.Errorf("got %s, %v", mustMarshal(tools), err)
	}
}

func TestBadLists(t *testing.T) {
	answering := func(result string) mcptest.Script {
		return mcptest.Script{Answers: map[string]json.RawMessage{"tools/list": json.RawMessage(result)}}
	}
	for want, script := range map[string]mcptest.Script{
		"limit of 1000 pages":       {Faults: map[string]mcptest.Fault{"tools/list": mcptest.Endless}},
		"refused on purpose":        {Faults: map[string]mcptest.Fault{"tools/list": mcptest.Refuse}},
		`"tools" is not an array`:   answering(`{"tools": {}}`),
		"tool number 1 has no name": answering(`{"tools": [null]}`),
	} {
		_, err := connected(t, scripted(t, script), Options{}).Tools(t.Context())
		explains(t, err, want)
	}
}

func TestMalformedResults(t *testing.T) {
	c := connected(t, scripted(t, mcptest.Script{Answers: map[string]json.RawMessage{
		"tools/call": json.RawMessage(`{"content": "text"}`),
	}}), Options{})
	if _, err := c.CallTool(t.Context(), "t", nil); !errors.Is(err, ErrMalformed) {
		t.Errorf("CallTool: %v", err)
	}
}

func TestAHangingCallTimesOutAndTheConnectionLives(t *testing.T) {
	script := mcptest.Script{Faults: map[string]mcptest.Fault{"tools/call": mcptest.Hang}}
	for _, server := range []*Endpoint{scripted(t, script), served(t, mcptest.Handler(script))} {
		c := connected(t, server, Options{})
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		_, err := c.CallTool(ctx, "t", nil)
		cancel()
		explains(t, err, "did not answer tools/call")
		if _, next := c.Tools(t.Context()); !errors.Is(err, context.DeadlineExceeded) || next != nil {
			t.Errorf("got %v, then %v", err, next)
		}
	}
}
