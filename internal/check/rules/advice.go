package rules

// This file rewords help for a view whose author cannot follow the usual advice.

import (
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
)

// prefabHelp is by rule. The author of a Prefab app writes components in Python, and owns no HTML or script.
var prefabHelp = map[string]string{
	"too-large":          "this is Prefab's bundled renderer: unset PREFAB_BUNDLED_RENDERER, and the view loads it from the origin that FastMCP declares",
	"silent-interaction": "add Prefab's UpdateContext action to the component's handler, with the new state in its content",
	"hidden-data":        "return a ToolResult whose content says what the components show, with the components as its structured_content",
	"text-fallback":      "return a ToolResult whose content says what the components show, with the components as its structured_content",
}

// prefabRenderer lists the rules whose findings about a Prefab app only its renderer can mend.
var prefabRenderer = []string{"handshake", "error-state", "sizing", "blocked-feature", "race"}

const prefabRendererHelp = "this is the doing of Prefab's renderer, and not of your code: try a newer prefab-ui, " +
	`or list the rule for this tool under "lint.ignore" in mcpapp.json`

// openAITerms puts help in the terms of a view that speaks through window.openai.
var openAITerms = strings.NewReplacer(
	" (app.updateModelContext in the SDK)", "",
	" (app.openLink in the SDK)", "",
	"send ui/update-model-context", "call window.openai.setWidgetState",
	"ui/update-model-context", "window.openai.setWidgetState",
	"hostContext.safeAreaInsets", "window.openai.safeArea.insets",
	"ui/open-link", "window.openai.openExternal",
	"hostContext.theme", "window.openai.theme",
	"check isError in the result's handler", "check isError in window.openai.toolResponseMetadata.mcp_tool_result",
	"set the result's handler before connecting", "read window.openai.toolOutput at the start and on openai:set_globals",
)

// helpFor returns a finding's help as the author of its view, which may be nil, can follow it.
func helpFor(rule *Rule, view *facts.View, help string) string {
	switch {
	case view == nil:
	case strings.HasPrefix(view.URI, "ui://prefab/"):
		if slices.Contains(prefabRenderer, rule.Name) {
			return prefabRendererHelp
		} else if own, ok := prefabHelp[rule.Name]; ok {
			return own
		}
	case speaksThroughLayer(view):
		return openAITerms.Replace(help)
	}
	return help
}
