package rules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

// The smallest limits that any host is known to have.
const (
	maxViewBytes   = 1 << 20
	maxResultChars = 150_000
)

var tooLarge = &Rule{
	Name:     "too-large",
	Severity: diag.Warning,
	Summary:  "the view is over 1 MiB, or a result is over 150,000 characters",
	Why: `At least one host refuses a view over 1 MiB, and others read the view again each time they show it.
Claude may divert a result of over about 150,000 characters to a file, and then the view gets no data.`,
	Bad:  Example{Result: `{"structuredContent": {"hourly": "` + Filler + `"}}`},
	Good: Example{Result: `{"structuredContent": {"hourly": "the first day", "nextCursor": "day-2"}}`},
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			for _, call := range tool.Calls {
				checkResultSize(p, call)
			}
		}
	},
	CheckPage: func(p *Pass, view *facts.View) {
		if size := len(view.HTML); size > maxViewBytes && !p.oversized("", view.URI) {
			help := "load data through tools, and large libraries from a declared origin"
			if view.File != "" {
				help = "see what takes the space with `mcpapp bundle --analyze`; " + help
			}
			p.Report(Finding{View: view, Message: fmt.Sprintf("the view is %s bytes, over the 1 MiB that some hosts accept", grouped(size)), Help: help})
		}
	},
}

// Filler stands, in an example, for text that is too long to show.
const Filler = "(200,000 characters)"

func checkResultSize(p *Pass, call *facts.Call) {
	if len(call.Result.Raw) <= maxResultChars || p.oversized(call.Tool.Name, "") {
		return
	}
	if size := characters(call.Result.Raw); size > maxResultChars {
		p.Report(Finding{
			Tool:     call.Tool.Name,
			Scenario: call.Scenario,
			Key:      "result",
			Message:  fmt.Sprintf("the result is %s characters, over the %s that some hosts pass on", grouped(size), grouped(maxResultChars)),
			Help:     "return a summary or a first page, and let the view fetch the rest through an app-only tool",
		})
	}
}

// characters measures JSON as a host would write it. A server's own spaces and
// escapes do not count: Go spells < in six characters, and Python each accent.
func characters(raw json.RawMessage) int {
	var value any
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if json.Unmarshal(raw, &value) != nil || encoder.Encode(value) != nil {
		return utf8.RuneCount(raw)
	}
	return utf8.RuneCount(compact.Bytes()) - len("\n")
}
