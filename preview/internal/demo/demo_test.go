package demo

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/web/markup"
)

func connect(t *testing.T) (*App, *mcp.ClientSession) {
	t.Helper()
	app, err := New()
	if err != nil {
		t.Fatal(err)
	}
	clientEnd, serverEnd := mcp.NewInMemoryTransports()
	if _, err := app.Server.Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return app, session
}

func TestEveryScenarioSucceeds(t *testing.T) {
	app, session := connect(t)
	if len(app.Scenarios) == 0 || app.Scenarios[0].Tool != "render_jobs" {
		t.Fatalf("the demo should open on render_jobs, but its scenarios are %v", app.Scenarios)
	}
	for _, scenario := range app.Scenarios {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: scenario.Tool, Arguments: scenario.Arguments})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError || !strings.Contains(text, "Apply: https://jobs.example.com/") {
			t.Errorf("%s gave no job:\n%s", scenario.Name, text)
		}
		// A highlight that is not in the description is dropped without a word.
		if want := strings.Count(string(scenario.Arguments), `"highlight"`); strings.Count(text, "Highlighted:") != want {
			t.Errorf("%s should have %d highlights:\n%s", scenario.Name, want, text)
		}
	}
}

func TestTheViewIsSelfContained(t *testing.T) {
	_, session := connect(t)
	resource, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "ui://jobs/view.html"})
	if err != nil {
		t.Fatal(err)
	}
	code := map[string]string{}
	for _, element := range markup.Parse(resource.Contents[0].Text) {
		code[element.Name] += element.Text.Value
		for _, ref := range element.Refs() {
			t.Errorf("<%s> loads %s", element.Name, ref.URL)
		}
	}
	if !strings.Contains(code["script"], "View details") || !strings.Contains(code["style"], "color-scheme") {
		t.Errorf("the script or the style is incomplete: %q", code)
	}
}
