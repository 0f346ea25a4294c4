package server

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps/appstest"
)

func connect(t *testing.T) *mcp.ClientSession {
	return appstest.Connect(t, New, "data/trails.json", catalog{
		{ID: "falls", Name: "Falls Path", Km: 4.5, Difficulty: "easy", Summary: "Ends at a waterfall."},
		{ID: "ridge", Name: "High Ridge", Km: 16, Difficulty: "hard", Summary: "A steep scramble."},
	})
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
