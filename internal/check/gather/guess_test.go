package gather_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/app"
	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/record"
)

const (
	needsID   = `"inputSchema": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}`
	hasSchema = `"outputSchema": {"type": "object", "properties": {"city": {"type": "string"}}}`
	search    = `[{"name": "search", "inputSchema": {"type": "object", "required": ["query"]},
		"result": {"content": [], "structuredContent": {"places": [{"id": "p1"}]}}}]`
)

func TestHowAViewGetsItsResult(t *testing.T) {
	const refused, empty = `{"isError": true}`, `{"structuredContent": {"days": []}}`
	guesses := []string{`{"id":"item-101"}`, `{"id":"item-102"}`, `{"id":"item-103"}`}
	for name, c := range map[string]struct {
		tool, others, result string
		callAll              bool
		// sent has the arguments of the UI tool's calls, and says some words of why it gave no result.
		sent   []string
		source record.Source
		says   string
	}{
		"an ID from a search that is itself guessed": {tool: needsID, others: search, sent: []string{`{"id":"p1"}`, `{"id":"p1"}`}, source: record.FromServer},
		"every guess refused":                        {tool: needsID, result: refused, sent: guesses, says: `no guess at its arguments gave data: "Lisbon`},
		"every answer empty, so a sample":            {tool: needsID + "," + hasSchema, result: empty, sent: guesses, source: record.FromSample, says: "no guess"},
		"no arguments fit":                           {tool: `"inputSchema": {"required": ["a"], "properties": {"a": false}}`, says: "fit its inputSchema"},
		"a write, so a sample":                       {tool: `"annotations": null,` + hasSchema, source: record.FromSample, says: "lacks readOnlyHint"},
		"a write whose schema nothing fits":          {tool: `"annotations": null, "outputSchema": {"required": ["a"], "properties": {"a": false}}`, says: "no sample could be made"},

		"all: a write, after the reads": {callAll: true, tool: `"annotations": null,` + needsID, others: search, sent: []string{`{"id":"p1"}`}, source: record.FromServer},
		"all: a write gets one guess":   {callAll: true, tool: `"annotations": null,` + needsID, result: refused, sent: guesses[:1], says: "no guess"},
		"all: nothing destructive":      {callAll: true, tool: `"annotations": {"destructiveHint": true}`, says: "destructiveHint"},
	} {
		t.Run(name, func(t *testing.T) {
			in, calls := loggedUnder(t, app.Policy{CallAll: c.callAll}, rules.Example{Tool: "{" + c.tool + "}", Others: c.others, Result: c.result})
			known := checktest.Facts(t, in)
			var sent []string
			for _, call := range calls() {
				if arguments, ok := strings.CutPrefix(call, show+" "); ok {
					sent = append(sent, arguments)
				}
			}
			var source record.Source
			for _, call := range known.Views[0].Calls {
				source += call.Source
			}
			tool := known.Tool(show)
			if !slices.Equal(sent, c.sent) || source != c.source || (tool.Unanswered == nil) != (c.says == "") || !strings.Contains(fmt.Sprint(tool.Unanswered), c.says) {
				t.Errorf("it was sent %q, its view has %q, and the obstacle is %+v", sent, source, tool.Unanswered)
			}
			if c.source != record.FromServer && len(tool.Calls) > 0 {
				t.Errorf("a wrong guess or a sample is among the server's answers: %s", tool.Calls[0].Result.Raw)
			}
		})
	}
}

func TestCallAllLeavesAToolWithoutAViewAlone(t *testing.T) {
	in, calls := loggedUnder(t, app.Policy{CallAll: true}, rules.Example{Others: `[{"name": "erase", "annotations": null}]`})
	if checktest.Facts(t, in); slices.Contains(calls(), "erase {}") {
		t.Errorf("the calls were %q", calls())
	}
}
