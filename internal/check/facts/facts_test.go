package facts

import (
	"reflect"
	"testing"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// hotel returns an app whose one view has a tool for the model and one for itself.
func hotel() *App {
	view := &View{URI: "ui://rooms", HTML: "<p>Rooms", Runs: []*record.Run{{Host: "spec"}}}
	show := &Tool{Tool: protocol.ParseTool([]byte(`{"name": "show"}`)), View: view}
	refresh := &Tool{Tool: protocol.ParseTool([]byte(`{"name": "refresh", "_meta": {"ui": {"visibility": ["app"]}}}`)), View: view}
	show.Calls = []*Call{{Tool: show}}
	view.Tools, view.Calls = []*Tool{show}, show.Calls
	return &App{
		Server: &Server{URL: "https://hotel.example/mcp"},
		Tools:  []*Tool{show, refresh, {Tool: protocol.Tool{Name: "count"}}},
		Views:  []*View{view},
		Build:  []BuildMessage{{diag.Diagnostic{Message: "duplicate key"}, view}},
		Gaps:   []Gap{{Fact: ResourceListing}},
	}
}

func TestDeclarationsKeepsAllButCallsAndRuns(t *testing.T) {
	want := hotel()
	want.Tools[0].Calls, want.Views[0].Calls, want.Views[0].Runs = nil, nil, nil
	if got := hotel().Declarations(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDeclarationsLeadsOnlyToItself(t *testing.T) {
	copied := hotel().Declarations()
	view := copied.Views[0]
	if copied.Tool("show").View != view || copied.Tool("refresh").View != view || view.Tools[0] != copied.Tool("show") {
		t.Error("a tool and its view do not lead to each other")
	}
	if copied.Build[0].View != view {
		t.Error("a message of the build leads to the original's view")
	}
}

func TestChangingDeclarationsLeavesTheOriginal(t *testing.T) {
	original := hotel()
	copied := original.Declarations()
	copied.Server.NoiseLines++
	copied.Tools[0].Calls = append(copied.Tools[0].Calls, &Call{Scenario: "late"})
	copied.Views[0].Calls, copied.Views[0].Runs = copied.Tools[0].Calls, []*record.Run{{Host: "claude"}}
	copied.Views[0].Tools[0].Unanswered = new(diag.Obstacle)
	copied.Build[0].Message, copied.Gaps[0].Tool = "changed", "show"
	if !reflect.DeepEqual(original, hotel()) {
		t.Errorf("the original is now %+v", original)
	}
}

func TestDeclarationsOfFilesAlone(t *testing.T) {
	if got := (&App{Views: []*View{{File: "a.html"}}}).Declarations(); got.Server != nil || got.Views[0].Name() != "a.html" {
		t.Errorf("got %+v", got)
	}
}
