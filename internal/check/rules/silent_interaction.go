package rules

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/values"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

var silentInteraction = &Rule{
	Name:     "silent-interaction",
	Severity: diag.Warning,
	Summary:  "an action shows other data, changes the selection or a count, or writes, and the model is not told",
	Why: `The user ticks two rows and says "compare these". Unless the view sent
` + "`ui/update-model-context`" + `, the model does not know which.

An action counts when it brings data on screen, narrows a list down, ticks or chooses something that
stands for data, changes a count by one, or shows the outcome of a write. Static help, a tooltip, sorting,
the look, and the draft of a form that is sent later do not count. Sending the same context again tells
the model nothing, and ` + "`ui/message`" + ` does tell it.`,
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
	f := Finding{View: view, Key: "silent", Help: "send ui/update-model-context with all that the user has open or chosen (app.updateModelContext in the SDK)"}
	var silent []string
	sent, tooltips := sentForms(p, view), tooltipLines(p, view)
	for m := range p.steps(view) {
		if m.Control == nil || m.Before == nil || m.Screen == nil || !succeeded(m.run) || isHover(m.Step) || !takesContext(m.run) ||
			m.Control.Draft && sent[m.Control.Form] || tellsModel(m) && !omitsWrite(m) || len(malformedIn(*m.Step)) > 0 {
			continue
		}
		name := controlName(m.Control)
		if m.Unfinished {
			p.Skip(m.run.Tool, diag.Obstacle{Reason: "the view did not come to rest" + m.occasion()})
		}
		effect := effectOf(p, view, m, tooltips[m.Control.Element])
		if effect == "" || !m.settled() {
			continue
		}
		if !slices.Contains(silent, name) {
			silent = append(silent, name)
		}
		if name == silent[0] && m.isPlainerThan(f.seen) {
			f.seen, f.Tool, f.Message = m, m.run.Tool, fmt.Sprintf("%s %s, and the model is not told", m.deed(), effect)
		}
	}
	if len(silent) > 1 {
		f.Message += "; nor is it for " + fewOf(silent[1:])
	}
	if len(silent) > 0 {
		p.Report(f)
	}
}

// takesContext reports whether a run's host offers context updates. A view may rightly send none to one that does not.
func takesContext(run *record.Run) bool {
	host, err := profile.Lookup(run.Host)
	return err != nil || host.Offers(profile.UpdateContext)
}

// sentForms returns the forms that have a button which tells the model or calls a tool that writes.
// A form whose button was never used is taken to be one.
func sentForms(p *Pass, view *facts.View) map[string]bool {
	sent, tried := map[string]bool{}, map[string]bool{}
	writes := func(e record.Exchange) bool {
		return e.Unknown != "" || p.calledTool(e) != nil && p.calledTool(e).Writes()
	}
	for m := range p.steps(view) {
		if m.Control == nil || m.Control.Form == "" {
			continue
		}
		form := m.Control.Form
		if m.Control.Draft {
			sent[form] = sent[form] || !tried[form]
			continue
		}
		sent[form], tried[form] = sent[form] && tried[form] || tellsModel(m) || slices.ContainsFunc(m.Exchanges, writes), true
	}
	return sent
}

// tooltipLines returns, for each element, the lines that pointing at it brings up.
func tooltipLines(p *Pass, view *facts.View) map[string][]string {
	lines := map[string][]string{}
	for m := range p.steps(view) {
		if isHover(m.Step) && m.Control != nil {
			lines[m.Control.Element] = append(lines[m.Control.Element], without(linesOf(m.Screen), linesOf(m.Before))...)
		}
	}
	return lines
}

// tellsModel reports whether an action led to news for the model.
func tellsModel(m runStep) bool {
	var earlier []byte
	if m.index > 0 {
		earlier = m.run.Steps[m.index-1].Context
	}
	return slices.ContainsFunc(m.stepsUntilNextAction(), func(s record.Step) bool { return len(s.Messages) > 0 || !bytes.Equal(s.Context, earlier) })
}

// omitsWrite reports whether the context after a write is new only by words of the sample that answered it,
// and lacks something that the user typed for that write and now sees.
func omitsWrite(m runStep) bool {
	samples, steps := m.Samples(), m.stepsUntilNextAction()
	if len(samples) == 0 || slices.ContainsFunc(steps, func(s record.Step) bool { return len(s.Messages) > 0 }) {
		return false
	}
	write, told := samples[0], steps[len(steps)-1].Context
	known := word.FindAllString(string(m.run.Steps[m.index-1].Context)+string(write.Answer), -1)
	if len(linesNotIn(word.FindAllString(string(told), -1), known)) > 0 {
		return false
	}
	outcome := strings.Join(without(m.Screen.Lines, m.Before.Lines), "\n")
	return slices.ContainsFunc(m.run.Actions(m.index), func(a action.Action) bool {
		typed := []byte(a.Typed())
		return word.Match(typed) && bytes.Contains(write.Arguments, typed) && strings.Contains(outcome, a.Typed()) && !bytes.Contains(told, typed)
	})
}

var word = regexp.MustCompile(`\pL{2,}`)

// leadsBack reports whether a click only brought an earlier screen back, as closing a page
// of help does, and the model has been told nothing else since.
func leadsBack(m runStep) bool {
	return slices.ContainsFunc(m.run.Steps[:m.index], func(s record.Step) bool {
		return s.Screen != nil && bytes.Equal(s.Context, m.Context) &&
			slices.Equal(s.Screen.Lines, m.Screen.Lines) && slices.Equal(s.Screen.Selected, m.Screen.Selected)
	})
}

// effectOf says what an action did that the model should know of, or returns "".
func effectOf(p *Pass, view *facts.View, m runStep, tooltip []string) string {
	l := p.index(view)
	if write := p.writeIn(m.Step); write != "" && !slices.Equal(m.Screen.Lines, m.Before.Lines) {
		return "shows the outcome of " + quote(write)
	}
	if leadsBack(m) {
		return ""
	}
	if isFill(*m.Step) { // what is typed is in its field, whatever else it does
		tooltip = append(slices.Clip(tooltip), m.Action.Typed())
	}
	lines := linesNotIn(m.Screen.Lines, linesNotIn(tooltip, m.Before.Lines))
	before, after := l.shown(m, m.Before.Lines), l.shown(m, lines)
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
	case len(l.shown(m, changed)) > 0 && !l.onlyOpensHelp(m):
		return "changes the selection"
	case narrows(before, after):
		return "changes which items are shown"
	case m.Control.Element == "input[type=range]" && recalculates(m):
		return "changes the figures on screen"
	case counts(m):
		return "changes a count"
	}
	return ""
}

// onlyOpensHelp reports whether a button did no more than show a sentence that is written in the view's source.
func (l *dataIndex) onlyOpensHelp(m runStep) bool {
	added := without(m.Screen.Lines, m.Before.Lines)
	return strings.HasPrefix(m.Control.Element, "button") && len(without(m.Before.Lines, m.Screen.Lines)) == 0 && len(added) > 0 &&
		!slices.ContainsFunc(added, func(line string) bool { return strings.Count(line, " ") < 2 || !l.Says(line) })
}

var (
	digits = regexp.MustCompile(`\d+`)
	// notACount matches a time, a size, and a place in a series such as "2 of 5".
	notACount = regexp.MustCompile(`\d[:%×]|\dx\b|\d ?p[xt]\b|\d\s*(/|\pL{1,4})\s*\d`)
)

// counts reports whether a click changed nothing but figures, and one of them by one.
func counts(m runStep) bool {
	before, after := without(m.Before.Lines, m.Screen.Lines), without(m.Screen.Lines, m.Before.Lines)
	if len(before) != len(after) || m.Action != nil && m.Action.Click == nil {
		return false
	}
	byOne := false
	for i := range before {
		if digits.ReplaceAllString(before[i], "") != digits.ReplaceAllString(after[i], "") && len(before) > 2 {
			return false
		}
		was, now := digits.FindAllString(before[i], -1), digits.FindAllString(after[i], -1)
		for j := range min(len(was), len(now)) {
			a, _ := strconv.Atoi(was[j]) // too long a number is no count
			b, _ := strconv.Atoi(now[j])
			byOne = byOne || (a-b == 1 || b-a == 1) && !notACount.MatchString(after[i])
		}
	}
	return byOne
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
