package rules

import (
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
)

func TestPrefabsUserIsNotToldToEditAScript(t *testing.T) {
	prefab, own := &facts.View{URI: "ui://prefab/renderer/1f/renderer.html"}, &facts.View{URI: "ui://tickets/table"}
	for name, want := range map[string]string{
		"too-large": "PREFAB_BUNDLED_RENDERER", "error-state": "Prefab's renderer", "silent-interaction": "UpdateContext", "contrast": "the usual",
	} {
		rule, err := Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := helpFor(rule, prefab, "the usual"); !strings.Contains(got, want) || helpFor(rule, own, "the usual") != "the usual" {
			t.Errorf("%s: got %q", name, got)
		}
	}
	for name := range prefabHelp {
		if !slices.Contains(Names(), name) {
			t.Errorf("there is help for %q, which is no rule", name)
		}
	}
}

func TestPrefabsHeadingsAreWordingAndNotData(t *testing.T) {
	result, err := protocol.ParseResult([]byte(`{"content": [], "structuredContent": {"$prefab": {"version": "1"}, "view": {"type": "Column", "children": [
		{"type": "Heading", "content": "Seats"}, {"type": "Heading", "content": "12 left"}, {"type": "Text", "content": "Aisle"},
		{"type": "DataTable", "columns": [{"header": "Price"}], "rows": [{"title": "Hamlet"}]}]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Fields(prefabWording(&facts.View{Calls: []*facts.Call{{Result: result}}}))
	for word, want := range map[string]bool{"Seats": true, "Price": true, "12": false, "Aisle": false, "Hamlet": false} {
		if slices.Contains(got, word) != want {
			t.Errorf("%q: want %v in %q", word, want, got)
		}
	}
}
