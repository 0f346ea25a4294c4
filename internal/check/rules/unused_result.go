package rules

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

var unusedResult = &Rule{
	Name:     "unused-result",
	Severity: diag.Warning,
	Summary:  "the screen is the same as with the result's lists emptied, or the result leaves the screen by itself",
	Why: `A view that reads a key that the server never sends throws nothing if it has a fallback: it just says
"No data", while the model believes that the user sees the list.

It is no finding if the view fetches data itself, draws a picture, shows a list's values after an
action, or shows the rest of a result in which the lists are the smaller part.`,
	Needs: NeedsResult,
	Bad: Example{Result: threeDays, View: `<script>
  app.ontoolresult = ({ content, structuredContent: data }) => {
    output.textContent = data ? (data.forecast ?? []).join(", ") || "No data" : content[0].text;
  };
</script>`},
	Good: Example{Result: threeDays, View: `<script>
  app.ontoolresult = ({ content, structuredContent: data }) => {
    output.textContent = data ? data.days.join(", ") || "No data" : content[0].text;
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		l := p.index(view)
		for m := range p.steps(view) {
			if m.index > 0 || m.Screen == nil || !succeeded(m.run) || !m.settled() || len(m.Exchanges) > 0 || len(uncaught(*m.Step)) > 0 ||
				p.isExcused(view, m) || l.stallOf(m) != "" || m.Screen.PictureArea > iconArea {
				continue
			}
			f := Finding{View: view, Tool: m.run.Tool}
			switch shown := l.shown(m, m.Screen.Lines); {
			case len(shown) == 0 && m.Interim != nil && len(l.shown(m, m.Interim.Lines)) > 0 && len(m.Screen.Lines) <= len(m.Interim.Lines):
				f.Key, f.Message = "leaves", "the result's values appear, and then leave the screen with no action by the user"
				f.Help = "look for a timer or an effect that resets the view's state after the result has come"
			case looksTheSameEmptied(view, m) && !l.everShowsRows(view, m) && (len(shown) == 0 || listsAreMostOf(m.run) && !l.drawsFromElsewhere(m)):
				f.Key, f.variation = "same", variationsOf(view, m.run, record.Empty)[0].Variation
				f.Message = "the screen is the same as " + f.variation.Phrase() + ", although the result has rows"
				f.Help = "check that the view reads the keys that the server sends; `mcpapp preview` shows the result beside it"
			default:
				continue
			}
			p.ReportAt(m, f)
		}
	},
}

const threeDays = `{"content": [{"type": "text", "text": "Sunny, then showers, then gales"}],
 "structuredContent": {"days": ["Sunny", "showers", "gales"]}}`

func looksTheSameEmptied(view *facts.View, plain runStep) bool {
	emptied := variationsOf(view, plain.run, record.Empty)
	return len(emptied) > 0 && !slices.ContainsFunc(emptied, func(run *record.Run) bool {
		load := run.Steps[0]
		return load.Screen == nil || load.Screen.Look != plain.Screen.Look || len(uncaught(load)) > 0
	})
}

// drawsFromElsewhere reports whether a view shows the result's text or its _meta, and so has no need of its lists.
func (l *dataIndex) drawsFromElsewhere(m runStep) bool {
	text := strings.Join(strings.Fields(resultOf(m.run).Text()), " ")
	isText := func(line string) bool { return strings.Contains(line, " ") && strings.HasPrefix(text, line) }
	return slices.ContainsFunc(m.Screen.Lines, isText) || len(l.Screen(m.Screen.Lines).Shows(l.private(m)[0].Data)) > 0
}

// everShowsRows reports whether a screen with the same result shows a value from one of its lists.
func (l *dataIndex) everShowsRows(view *facts.View, plain runStep) bool {
	rows := l.data("rows", plain.run.Result, rowsOf)
	for m := range baselineSteps(view) {
		if sameCall(m.run, plain.run) && m.Screen != nil &&
			(m.Screen.PictureArea > iconArea || len(l.Screen(m.Screen.Lines).Shows(rows)) > 0) {
			return true
		}
	}
	return false
}

func rowsOf(result json.RawMessage) any {
	var lists []any
	for _, list := range listsIn(result) {
		lists = append(lists, list)
	}
	return lists
}

// listsIn returns the lists in a result's data.
func listsIn(result json.RawMessage) (lists [][]any) {
	var collect func(any)
	collect = func(value any) {
		switch v := value.(type) {
		case []any:
			lists = append(lists, v)
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				collect(v[key])
			}
		}
	}
	collect(decoded(dataIn(result)))
	return lists
}

// dataIn returns a result's structuredContent, or else its text, which may be JSON.
func dataIn(raw json.RawMessage) json.RawMessage {
	result, _ := protocol.ParseResult(raw) // it returns what it could read
	if result.StructuredContent != nil {
		return result.StructuredContent
	}
	return json.RawMessage(result.Text())
}

func listsAreMostOf(run *record.Run) bool {
	size := func(value any) int {
		encoded, _ := json.Marshal(value) // it was read from JSON
		return len(encoded)
	}
	return 3*size(rowsOf(run.Result)) > 2*size(decoded(dataIn(run.Result)))
}
