package rules

import (
	"fmt"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var textFallback = &Rule{
	Name:     "text-fallback",
	Severity: diag.Error,
	Summary:  "a UI tool's content has no text, or only a placeholder",
	Why: `In a terminal, a voice assistant or any host without views, the text is the whole answer. In several
hosts with views it is all that the model is given. "ok" and "See widget" tell neither anything.

Lint calls the tool again as a client without the UI extension, and judges what that client gets.
No text at all is an error. A placeholder is told by its English words, so it is only a warning.`,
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
	f := Finding{Tool: call.Tool.Name, Key: "text", Help: "put the answer itself in a text block of content: the facts that the view shows, in words"}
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
	case isPlaceholder(text, call.Tool, data):
		f.Message = fmt.Sprintf("the result's only text%s is the placeholder %s", audience, quote(text))
		if f.Severity = diag.Warning; len(data.values) == 0 {
			f.Help = "say what is being shown, so that the answer makes sense where the view is not"
		}
	default:
		return
	}
	p.Report(f)
}
