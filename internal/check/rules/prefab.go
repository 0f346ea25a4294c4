package rules

// This file is for FastMCP's apps, which Prefab draws. Their author writes components in Python, and owns no HTML or script.

import (
	"slices"
	"strings"
	"unicode"

	"mcpapp/internal/check/facts"
)

func isPrefab(view *facts.View) bool { return strings.HasPrefix(view.URI, "ui://prefab/") }

const prefabText = "return a ToolResult whose content says what the components show, with the PrefabApp as its structured_content"

// prefabHelp is by rule.
var prefabHelp = map[string]string{
	"too-large":          "this is Prefab's bundled renderer: unset PREFAB_BUNDLED_RENDERER, and the view loads it from the origin that FastMCP declares",
	"silent-interaction": "add Prefab's UpdateContext action to the component's handler, with the new state in its content",
	"hidden-data":        prefabText + "; and send what a later call brings with the UpdateContext action",
	"text-fallback":      prefabText,
}

// prefabRenderer lists the rules whose findings only the renderer can mend.
var prefabRenderer = []string{"handshake", "error-state", "sizing", "blocked-feature", "race"}

const prefabRendererHelp = "this is the doing of Prefab's renderer, and not of your code: try a newer prefab-ui, " +
	`or list the rule for this tool under "lint.ignore" in mcpapp.json`

// prefabWording returns the headings and labels in a view's results. In any other view they would be in the page.
func prefabWording(view *facts.View) string {
	var words []string
	var walk func(any)
	walk = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(item)
			}
		case map[string]any:
			kind, _ := value["type"].(string)
			isTitle := strings.HasSuffix(kind, "Title") || slices.Contains([]string{"Heading", "H1", "H2", "H3", "H4", "Label"}, kind)
			for key, item := range value {
				text, _ := item.(string)
				if (isTitle || key == "label" || key == "header" || key == "title") && !strings.ContainsFunc(text, unicode.IsDigit) {
					words = append(words, text)
				}
				if key != "data" && key != "rows" && key != "state" {
					walk(item)
				}
			}
		}
	}
	for _, call := range view.Calls {
		if call.Result.IsComponentTree() {
			walk(decoded(call.Result.StructuredContent))
		}
	}
	return strings.Join(words, "\n")
}
