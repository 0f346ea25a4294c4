package rules

import (
	"fmt"
	"slices"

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
finding. Numbers are compared by value. Text on a 2D canvas counts, and pictures do not.`,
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
		for m := range runSteps(view) {
			if !succeeded(m.run) || len(m.Withheld) > 0 || m.Unfinished && m.Control != nil {
				continue
			}
			reportHidden(p, view, m, l.hidden(m))
		}
	},
}

func reportHidden(p *Pass, view *facts.View, m runStep, hidden []HiddenValue) {
	bySource := map[string][]string{}
	for _, v := range hidden {
		bySource[v.Source] = append(bySource[v.Source], v.Text)
	}
	for _, v := range hidden {
		help := "return those values in content and structuredContent, or send them with ui/update-model-context as they are shown"
		if m.Control != nil {
			help = "include those values in the ui/update-model-context that follows the click"
		}
		p.Report(Finding{
			View: view, Tool: m.run.Tool, Key: v.Source, Help: help,
			Message: fmt.Sprintf("the view shows %s from %s%s, which the model was not given",
				listed(bySource[v.Source]), v.Source, m.occasion()),
		})
	}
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
	for i, step := range slices.Backward(run.Steps) {
		if step.Screen != nil {
			return newDataIndex(view).hidden(runStep{&run.Steps[i], run, i})
		}
	}
	return nil
}

func (l *dataIndex) hidden(m runStep) []HiddenValue {
	if m.Screen == nil {
		return nil
	}
	var hidden []HiddenValue
	var known *values.Data
	screen, seen := l.Screen(m.Screen.Lines), map[string]bool{}
	for _, s := range l.private(m) {
		shown := screen.Shows(s.Data)
		if len(shown) > 0 && known == nil {
			known = values.Read(append(sentToModel(m), decoded(m.run.Arguments), toAnyModel(profile.ToolResult, m.run.Result))...)
		}
		for _, v := range untold(shown, known) {
			if !seen[v.Text] {
				seen[v.Text] = true
				hidden = append(hidden, HiddenValue{Text: v.Text, Source: s.name})
			}
		}
	}
	return hidden
}
