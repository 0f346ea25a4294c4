package rules

import (
	"fmt"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

var textFallback = &Rule{
	Name:     "text-fallback",
	Severity: diag.Error,
	Summary:  "a UI tool's content has no text, or only a placeholder beside data that it leaves out",
	Why: `In a terminal, a voice assistant or any host without views, the text is the whole answer. In several
hosts with views it is all that the model is given. "ok" and "See widget" tell neither anything.

Lint calls the tool again as a client without the UI extension, and judges what that client gets.
No text at all is an error. A placeholder is told by its English words, so it is only a warning,
and is no finding if the result has no data for the text to give.`,
	Bad:   Example{Result: `{"content": []}`},
	Good:  Example{Result: `{"content": [{"type": "text", "text": "Lisbon: 21 °C"}]}`},
	Needs: NeedsResult,
	Wants: []facts.Fact{facts.TextOnlyResult},
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			for _, call := range tool.Calls {
				if tool.Renders() && !call.Result.IsError {
					checkFallback(p, call)
				}
			}
		}
	},
}

func checkFallback(p *Pass, call *facts.Call) {
	f := Finding{Tool: call.Tool.Name, Scenario: call.Scenario, Key: "text", Help: "put the answer itself in a text block of content: the facts that the view shows, in words"}
	result, audience := call.Result, ""
	if call.TextOnly != nil && !call.TextOnly.IsError {
		if result = *call.TextOnly; result.Text() != call.Result.Text() {
			audience = " for a client without views"
		}
	}
	text := strings.TrimSpace(result.Text())
	data := dataOf(call)
	switch {
	case call.Malformed != "", text == "" && p.rejected(call.Tool.Name, "content"):
		return
	case text == "":
		f.Message = "the result has no text" + audience
		if wrapped := protocol.As[protocol.Object](result.StructuredContent); len(wrapped) == 1 && string(wrapped["result"]) == "[]" {
			f.Message += ": FastMCP and the Python SDK send no content for an empty list"
			f.Help = `return a result whose text says that nothing was found, or a model that holds the list`
		}
	case len(data.values) > 0 && isPlaceholder(text, call.Tool, data):
		f.Message = fmt.Sprintf("the result's only text%s is the placeholder %s", audience, quote(text))
		f.Severity = diag.Warning
	default:
		return
	}
	p.Report(f)
}
