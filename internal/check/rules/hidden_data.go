package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/values"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

var hiddenData = &Rule{
	Name:     "hidden-data",
	Severity: diag.Warning,
	Summary:  "the view shows data that the model was given nowhere",
	Why: `The user asks about what is on screen. If the model never got it, it cannot answer, or answers
from other figures.

A shown value is hidden when it came by a private way (the result's ` + "`_meta`" + `, the view's own tool
calls and resource reads, a network response) and is in none of the tool's arguments, ` + "`content`,\n`structuredContent`" +
		` or the latest model context. So labels, totals and reformatted dates are no
finding. Numbers are compared by value. Text on a 2D canvas counts, and pictures do not.

Under a named host, only the parts that its profile gives the model count, of the result and of the context.`,
	Needs: NeedsRealResult,
	Bad: Example{
		Result: `{"_meta": {"warning": "Gales expected along the coast"}}`,
		View: `<script>
  app.ontoolresult = (result) => {
    output.textContent = result.content[0].text + " " + (result._meta?.warning ?? "");
  };
</script>`,
	},
	Good: Example{
		Result: `{"content": [{"type": "text", "text": "Lisbon: 21 °C. Gales expected along the coast"}],
 "structuredContent": {"city": "Lisbon", "celsius": 21, "warning": "Gales expected along the coast"}}`,
	},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		l := p.index(view)
		for m := range realSteps(view) {
			if !succeeded(m.run) || len(m.Withheld) > 0 || m.Unfinished && m.Control != nil {
				continue
			}
			for _, host := range p.Hosts {
				if host.Name == m.run.Host || m.run.Representative {
					reportHidden(p, view, m, host, l.hidden(m, host, p.hasAnswer(m.run)))
				}
			}
		}
	},
}

func reportHidden(p *Pass, view *facts.View, m runStep, host *profile.Host, hidden []HiddenValue) {
	bySource := map[string][]string{}
	for _, v := range hidden {
		bySource[v.Source] = append(bySource[v.Source], v.Text)
	}
	for _, source := range slices.Sorted(maps.Keys(bySource)) {
		p.ReportAt(m, Finding{
			View: view, Tool: m.run.Tool, Key: source, Hosts: []*profile.Host{host}, Help: hiddenAdvice(m, host, source),
			Message: fmt.Sprintf("the view shows %s from %s%s, which the model was not given", listed(bySource[source]), source, m.occasion()),
		})
	}
}

// hiddenAdvice names only the ways that reach a host's model.
func hiddenAdvice(m runStep, host *profile.Host, source string) string {
	const inResult = "return those values in both content and structuredContent"
	switch {
	case source == resultSource:
		return inResult + ", since hosts differ in which they give the model"
	case !host.Offers(profile.UpdateContext):
		return inResult
	case m.Context != nil && host.ContextParts == profile.ContentOnly:
		return "include those values in the content of ui/update-model-context, as text: its structuredContent does not reach every model"
	case m.Control != nil:
		return "include those values in the ui/update-model-context that follows the action"
	}
	return inResult + ", or send them with ui/update-model-context as they are shown"
}

// A HiddenValue is something that a view shows and the model lacks.
type HiddenValue struct {
	// Text is as the view shows it.
	Text string `json:"text"`
	// Source says how it came to the view, and completes "from ...".
	Source string `json:"source"`
}

// HiddenValues returns the values on a run's last screen that the model was not given.
func HiddenValues(view *facts.View, run *record.Run) []HiddenValue {
	m, ok := lastScreen(run)
	host, err := profile.Lookup(run.Host)
	if !ok || err != nil {
		return nil
	}
	return newDataIndex(view).hidden(m, host, true)
}

// hidden returns the values on a step's screen that a host's model lacks. Under the specification, and
// where it is not known what a host gives, those are the ones that no host gives. inResult adds the result's own.
func (l *dataIndex) hidden(m runStep, host *profile.Host, inResult bool) []HiddenValue {
	if m.Screen == nil {
		return nil
	}
	hosts, sources := profile.All(), l.private(m)
	if host != profile.Default() && host.ResultParts != profile.UnknownParts {
		if hosts = []*profile.Host{host}; inResult {
			sources = append(sources, l.public(m.run))
		}
	}
	given := func(raw json.RawMessage) any { return givenBy(hosts, profile.ToolResult, raw) }
	fromResult := l.data(fmt.Sprint("given", profile.Names(hosts)), m.run.Result, given)
	known := sync.OnceValue(func() *values.Data {
		return values.Read(append(sentToModel(m, hosts), decoded(m.run.Arguments), given(m.run.Result))...)
	})
	var hidden []HiddenValue
	screen, seen := l.Screen(m.Screen.Lines), map[string]bool{}
	for _, s := range sources {
		for _, v := range untold(screen.Shows(s.Data), fromResult) {
			if !seen[v.Text] && !known().Tells(v) && (s.name != resultSource || host.ResultParts == profile.ContentOnly || !isSummary(v, fromResult)) {
				seen[v.Text] = true
				hidden = append(hidden, HiddenValue{Text: v.Text, Source: s.name})
			}
		}
	}
	return hidden
}
