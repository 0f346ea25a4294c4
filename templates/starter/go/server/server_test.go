package server

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps/appstest"
)

const testTrails = `[
	{"id": "falls", "name": "Falls Path", "km": 4.5, "difficulty": "easy", "summary": "Ends at a waterfall."},
	{"id": "ridge", "name": "High Ridge", "km": 16, "difficulty": "hard", "summary": "A steep scramble."}
]`

func connect(t *testing.T) *mcp.ClientSession {
	server, err := New(fstest.MapFS{"data/trails.json": {Data: []byte(testTrails)}}, "<!doctype html>")
	if err != nil {
		t.Fatal(err)
	}
	return appstest.Connect(t, server)
}

func TestSearchIgnoresCase(t *testing.T) {
	got := appstest.Call[searchOutput](t, connect(t), "search_trails", `{"query": "WATERFALL"}`)
	if len(got.Data.Trails) != 1 || got.Data.Trails[0].ID != "falls" {
		t.Errorf("got %+v, want only falls", got)
	}
}

func TestRenderGivesTheModelWhatTheUserSees(t *testing.T) {
	got := appstest.Call[renderOutput](t, connect(t), "render_trails", `{"trails": [{"id": "ridge", "reason": "A challenge."}]}`)
	if len(got.Data.Trails) != 1 || got.Data.Trails[0].Reason != "A challenge." {
		t.Errorf("got %+v, want ridge with its reason", got.Data)
	}
	if want := "High Ridge (ID ridge): 16 km, hard. A steep scramble.\nWhy: A challenge."; got.Text != want {
		t.Errorf("got %q, want %q", got.Text, want)
	}
}

func TestRenderRefusesAnUnknownID(t *testing.T) {
	got := appstest.Call[renderOutput](t, connect(t), "render_trails", `{"trails": [{"id": "moon", "reason": ""}]}`)
	if !got.IsError || !strings.Contains(got.Text, "search_trails") {
		t.Errorf("got %+v, want an error that names search_trails", got)
	}
}
