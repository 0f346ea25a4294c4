// Package appstest calls a server in a test, as a host would.
package appstest

import (
	"encoding/json"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Connect starts a server whose one data file holds data as JSON, and returns
// a client's session with it, which ends with the test.
func Connect(t *testing.T, newServer func(fs.FS, string) (*mcp.Server, error), file string, data any) *mcp.ClientSession {
	t.Helper()
	encoded, err := json.Marshal(data)
	check(t, err)
	server, err := newServer(fstest.MapFS{file: {Data: encoded}}, "<!doctype html>")
	check(t, err)

	clientEnd, serverEnd := mcp.NewInMemoryTransports()
	_, err = server.Connect(t.Context(), serverEnd, nil)
	check(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, nil).Connect(t.Context(), clientEnd, nil)
	check(t, err)
	t.Cleanup(func() { check(t, session.Close()) })
	return session
}

// A Result is what a tool returned.
type Result[Data any] struct {
	Data    Data
	Text    string
	IsError bool
}

// Call calls a tool with arguments written as JSON.
func Call[Data any](t *testing.T, session *mcp.ClientSession, tool, arguments string) Result[Data] {
	t.Helper()
	reply, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(t, err)

	result := Result[Data]{IsError: reply.IsError}
	for _, block := range reply.Content {
		if text, ok := block.(*mcp.TextContent); ok {
			result.Text += text.Text
		}
	}
	structured, err := json.Marshal(reply.StructuredContent)
	check(t, err)
	check(t, json.Unmarshal(structured, &result.Data))
	return result
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
