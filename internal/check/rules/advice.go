package rules

// This file rewords help for a view whose author cannot follow the usual advice.

import (
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
)

// openAITerms puts help in the terms of a view that speaks only through window.openai.
var openAITerms = strings.NewReplacer(
	" (app.updateModelContext in the SDK)", "",
	" (app.openLink in the SDK)", "",
	"var(--color-text-primary)", "CanvasText", // window.openai has no style variables
	"var(--color-background-primary)", "Canvas",
	"send ui/update-model-context", "call window.openai.setWidgetState",
	"ui/update-model-context", "window.openai.setWidgetState",
	"hostContext.safeAreaInsets", "window.openai.safeArea.insets",
	"ui/open-link", "window.openai.openExternal",
	"hostContext.theme", "window.openai.theme",
	"show the control only if the host's capabilities or availableDisplayModes offer that", "look at what the call resolves to",
	"give the request the params that the protocol asks for", "check the arguments of the window.openai call that sends it",
	"check isError in the result's handler", "check isError in window.openai.toolResponseMetadata.mcp_tool_result",
	"set the result's handler before connecting", "read window.openai.toolOutput at the start and on openai:set_globals",
)

// helpFor returns a finding's help as the author of its view, which may be nil, can follow it.
func helpFor(rule *Rule, view *facts.View, help string) string {
	switch {
	case view == nil:
	case isPrefab(view):
		if slices.Contains(prefabRenderer, rule.Name) {
			return prefabRendererHelp
		} else if own, ok := prefabHelp[rule.Name]; ok {
			return own
		}
	case speaksThroughLayer(view) && isForOpenAI(view):
		return openAITerms.Replace(help)
	}
	return help
}
