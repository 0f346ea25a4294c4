package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/values"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

var unevenData = &Rule{
	Name:     "uneven-data",
	Severity: diag.Note,
	Summary:  "shown data is in only one of content and structuredContent, so some hosts' models miss it",
	Why: "Hosts differ in what they give the model. It gets `content` in " + titles(giving(profile.ContentOnly)) + ",\n" +
		"`structuredContent` in its place in " + titles(giving(profile.StructuredFirst)) + ", and both in " +
		titles(giving(profile.BothParts)) + `. Only what is in both reaches every model.

A result without structuredContent is no finding, since every host then uses its text. Nor is a
sentence that only sums the data up. Under a named host, what its model misses is a warning of hidden-data.`,
	Needs: NeedsRealResult,
	Bad: Example{
		Result: `{"structuredContent": {"city": "Lisbon", "celsius": 21, "outlook": "Gales by evening"}}`,
		View: `<script>
  app.ontoolresult = ({ content, structuredContent }) => {
    output.textContent = content[0].text + " " + (structuredContent?.outlook ?? "");
  };
</script>`,
	},
	Good: Example{
		Result: `{"content": [{"type": "text", "text": "Lisbon: 21 °C. Gales by evening"}],
 "structuredContent": {"city": "Lisbon", "celsius": 21, "outlook": "Gales by evening"}}`,
	},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		l := p.index(view)
		var last runStep
		for m := range realSteps(view) {
			// Under a named host, what its model misses is hidden-data's finding.
			if m.index > 0 || m.Screen == nil || !succeeded(m.run) || !slices.Contains(p.Hosts, profile.Default()) || p.reported(hiddenData, view, resultSource) {
				continue
			}
			if last.run != nil && sameCall(last.run, m.run) && slices.Equal(last.Screen.Lines, m.Screen.Lines) {
				continue // another mounting, with nothing new
			}
			if last = m; resultOf(m.run).StructuredContent != nil && p.hasAnswer(m.run) {
				reportUneven(p, view, m, l)
			}
		}
	},
}

// giving returns the hosts that give their model these parts of a result.
func giving(parts profile.ModelParts) []*profile.Host {
	return profile.Where(func(host *profile.Host) bool { return host.ResultParts == parts })
}

// hasAnswer reports whether a result has a text to speak of. If not, that is text-fallback's finding.
func (s *shared) hasAnswer(run *record.Run) bool {
	if _, known := s.answered[run]; !known {
		call := &facts.Call{Tool: cmp.Or(s.tools[run.Tool], &facts.Tool{}), Arguments: run.Arguments, Result: resultOf(run)}
		text := strings.TrimSpace(call.Result.Text())
		s.answered[run] = text != "" && !isPlaceholder(text, call.Tool, dataOf(call))
	}
	return s.answered[run]
}

func reportUneven(p *Pass, view *facts.View, m runStep, l *dataIndex) {
	screen := l.Screen(m.Screen.Lines)
	elsewhere := append(sentToModel(m, profile.All()), decoded(m.run.Arguments))
	textHosts, structuredHosts := giving(profile.ContentOnly), giving(profile.StructuredFirst)
	text := values.Read(append(elsewhere, givenBy(textHosts, profile.ToolResult, m.run.Result))...)
	structured := values.Read(append(elsewhere, givenBy(structuredHosts, profile.ToolResult, m.run.Result))...)
	report := func(shown []values.Value, in, notIn string, hosts []*profile.Host) {
		if len(shown) > 0 {
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: in,
				Message: fmt.Sprintf("the view shows %s from %s, which %s lacks", listed(textsOfValues(shown)), in, notIn),
				Help:    fmt.Sprintf("put what is shown in %s too: that is all that the model gets in %s", notIn, titles(hosts)),
			})
		}
	}
	report(untold(screen.Shows(structured), text), "structuredContent", "content", textHosts)
	onlyInText := slices.DeleteFunc(untold(screen.Shows(text), structured), func(v values.Value) bool { return putsFlagInWords(v, m.run) })
	report(slices.DeleteFunc(onlyInText, func(v values.Value) bool { return isSummary(v, structured) }), "content", "structuredContent", structuredHosts)
}

// isSummary reports whether some text is only wording around values that the data has.
func isSummary(v values.Value, data *values.Data) bool {
	hasValues := strings.ContainsAny(v.Text, "0123456789") || len(values.NewPage("").Screen([]string{v.Text}).Shows(data)) > 0
	return hasValues && data.TellsNumbers(v)
}

// putsFlagInWords reports whether some text names a boolean of a run's structuredContent, as "It is visible" does "isVisible".
func putsFlagInWords(v values.Value, run *record.Run) bool {
	data, _ := decoded(resultOf(run).StructuredContent).(map[string]any)
	for key, value := range data {
		if _, isFlag := value.(bool); isFlag && hasAny(slices.DeleteFunc(wordsOf(key), func(word string) bool { return emptyWords[word] }), wordSet(v.Text)) {
			return true
		}
	}
	return false
}
