package scaffold

import (
	"context"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/mcptest"
)

// serveTools serves two read-only tools over HTTP, to a test in an empty folder.
func serveTools(t *testing.T, faults map[string]mcptest.Fault) (url string) {
	t.Helper()
	t.Chdir(t.TempDir())
	authtest.TempStore(t)
	readOnly := map[string]bool{"readOnlyHint": true}
	server := httptest.NewServer(mcptest.Handler(mcptest.Script{
		Tools:   []any{map[string]any{"name": "vans", "annotations": readOnly}, map[string]any{"name": "depots", "annotations": readOnly}},
		Results: map[string]json.RawMessage{"depots": []byte(`{"content": [], "structuredContent": {"town": "Saltmouth"}}`)},
		Faults:  faults,
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAddAsksForTheToolAndSavesNoSecret(t *testing.T) {
	for query, want := range map[string]string{"/mcp": `"url": "http://127.0.0.1:`, "/mcp?api_key=hunter2hunter2": `"url": "${MCP_SERVER_URL}"`} {
		added, err := Add(t.Context(), AddOptions{
			Name: "page", URL: serveTools(t, nil) + query, Headers: []string{"X-Token: hunter2"},
			Choose: func(tools []Tool) (string, error) { return tools[1].Name, nil },
		})
		if err != nil {
			t.Fatal(err)
		}
		saved, _ := os.ReadFile(added.ProjectFile)
		source, _ := os.ReadFile(added.Source)
		if !strings.Contains(string(saved), want) || strings.Contains(string(saved), "hunter2") || !strings.Contains(string(source), "data.town") {
			t.Errorf("got\n%s\n%s", saved, source)
		}
	}
}

func TestAnInterruptDuringACallAddsNothing(t *testing.T) {
	url := serveTools(t, map[string]mcptest.Fault{"tools/call": mcptest.Hang})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	added, err := Add(ctx, AddOptions{Name: "vans", URL: url, Progress: func(status string) {
		if status == "calling vans" {
			cancel()
		}
	}})
	if entries, _ := os.ReadDir("."); added != nil || !errors.Is(err, context.Canceled) || len(entries) > 0 {
		t.Errorf("got %v, %v, and the folder has %v", added, err, entries)
	}
}
