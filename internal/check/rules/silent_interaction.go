package rules

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/values"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var silentInteraction = &Rule{
	Name:     "silent-interaction",
	Severity: diag.Warning,
	Summary:  "a click shows other data or changes the selection, and the model is not told",
	Why: `The user ticks two rows and says "compare these". Unless the view sent
` + "`ui/update-model-context`" + `, the model does not know which.

A click counts when it brings data on screen, narrows a list down, or ticks or chooses something
that stands for data. Opening and closing static help, sorting and changing the look do not count. Sending the
same context again tells the model nothing, and ` + "`ui/message`" + ` does tell it.`,
	Needs: NeedsResult,
	Bad: Example{View: `<label><input type="checkbox" id="pin"> <span id="city"></span></label>
<script>
  app.ontoolresult = ({ content }) => (city.textContent = content[0].text);
</script>`},
	Good: Example{View: `<label><input type="checkbox" id="pin"> <span id="city"></span></label>
<script>
  app.ontoolresult = ({ content }) => (city.textContent = content[0].text);
  pin.onchange = () =>
    app.updateModelContext({ content: [{ type: "text", text: "Pinned: " + (pin.checked ? city.textContent : "none") }] });
</script>`},
	CheckRuns: checkInteractions,
}

// checkInteractions gives one finding for all of a view's silent controls, since one handler usually mends them.
func checkInteractions(p *Pass, view *facts.View) {
	skipGaps(p, view)
	l := p.index(view)
	f := Finding{View: view, Help: "send ui/update-model-context with all that the user has open or chosen (app.updateModelContext in the SDK)"}
	var silent []string
	for m := range allSteps(view) {
		if m.Before == nil || m.Screen == nil || !succeeded(m.run) || tellsModel(m) || leadsBack(m) {
			continue
		}
		name := controlName(m.Control)
		if m.Unfinished {
			p.Skip(m.run.Tool, diag.Obstacle{Reason: "the view did not come to rest after a click on " + name})
		}
		if effect := l.effectOf(m); effect != "" && m.settled() && !slices.Contains(silent, name) {
			if silent = append(silent, name); len(silent) == 1 {
				f.seen, f.Tool, f.Message = m, m.run.Tool, fmt.Sprintf("a click on %s %s, and the model is not told", name, effect)
				if slices.Contains(m.Ignored, "ui/update-model-context") {
					f.Message += ", since the host rejects its ui/update-model-context"
					f.Help = "send content as an array of blocks and structuredContent as an object; `mcpapp preview` shows the host's reason"
				}
			}
		}
	}
	if len(silent) > 1 {
		f.Message += "; nor is it for " + fewOf(silent[1:])
	}
	if len(silent) > 0 {
		p.Report(f)
	}
}

// tellsModel reports whether a click led to news for the model.
func tellsModel(m runStep) bool {
	var earlier []byte
	if m.index > 0 {
		earlier = m.run.Steps[m.index-1].Context
	}
	return slices.ContainsFunc(m.stepsUntilNextAction(), func(s record.Step) bool { return len(s.Messages) > 0 || !bytes.Equal(s.Context, earlier) })
}

// leadsBack reports whether a click only brought an earlier screen back, as closing a page
// of help does, and the model has been told nothing else since.
func leadsBack(m runStep) bool {
	return slices.ContainsFunc(m.run.Steps[:m.index], func(s record.Step) bool {
		return s.Screen != nil && bytes.Equal(s.Context, m.Context) &&
			slices.Equal(s.Screen.Lines, m.Screen.Lines) && slices.Equal(s.Screen.Selected, m.Screen.Selected)
	})
}

// effectOf says what a click did that the model should know of, or returns "".
func (l *dataIndex) effectOf(m runStep) string {
	before, after := l.shown(m, m.Before.Lines), l.shown(m, m.Screen.Lines)
	changed := slices.Concat(without(m.Screen.Selected, m.Before.Selected), without(m.Before.Selected, m.Screen.Selected))
	added := untold(slices.Clone(after), values.Read(strings.Join(m.Before.Lines, "\n")))
	switch {
	case m.Before.Unread != m.Screen.Unread:
		// Rows may only have moved into or out of the part that was read.
		if m.Screen.Unread == "" && narrows(before, after) {
			return "changes which items are shown"
		}
	case len(added) > 0:
		return "shows " + listed(textsOfValues(added))
	case len(l.shown(m, changed)) > 0:
		return "changes the selection"
	case narrows(before, after):
		return "changes which items are shown"
	case m.Control.Element == "input[type=range]" && recalculates(m):
		return "changes the figures on screen"
	}
	return ""
}

// without returns what is left of some texts when each of others has taken one away.
func without(texts, others []string) []string {
	counts := map[string]int{}
	for _, text := range others {
		counts[text]++
	}
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		counts[text]--
		return counts[text] >= 0
	})
}

// narrows reports whether some items of a list went and others stayed, or came.
func narrows(before, after []values.Value) bool {
	records, arrays := map[values.Record]bool{}, map[string]bool{}
	for _, v := range after {
		records[v.Record], arrays[v.Record.Array] = true, true
	}
	return slices.ContainsFunc(before, func(v values.Value) bool {
		return v.Record.Array != "" && arrays[v.Record.Array] && !records[v.Record]
	})
}

// recalculates reports whether a slider changed more figures than the one that gives its own value.
func recalculates(m runStep) bool {
	changed := without(m.Screen.Lines, m.Before.Lines)
	return len(slices.DeleteFunc(changed, func(line string) bool { return !strings.ContainsAny(line, "0123456789") })) > 1
}
