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
	for _, want := range []string{"High Ridge", "16 km", "hard", "A steep scramble.", "Why: A challenge."} {
		if !strings.Contains(got.Text, want) {
			t.Errorf("the text lacks %q:\n%s", want, got.Text)
		}
	}
}

func TestRenderLeavesOutAnUnknownID(t *testing.T) {
	picks := `{"trails": [{"id": "moon", "reason": ""}, {"id": "ridge", "reason": ""}]}`
	got := appstest.Call[renderOutput](t, connect(t), "render_trails", picks)
	if len(got.Data.Trails) != 1 || !strings.Contains(got.Text, "no such ID: moon") {
		t.Errorf("got %+v, want ridge and a word on moon", got)
	}
}

func TestRenderShowsAnEmptyList(t *testing.T) {
	if got := appstest.Call[renderOutput](t, connect(t), "render_trails", `{"trails": []}`); got.Text != "No trails to show." {
		t.Errorf("got %+v", got)
	}
}
