package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

// maxUnanswered is how often one call may be in flight. Twice is a framework's doing as often as the author's.
const maxUnanswered = 2

var race = &Rule{
	Name:     "race",
	Severity: diag.Warning,
	Summary:  "what ends up on screen depends on timing, or the same call piles up while one is unanswered",
	Why: `On the author's machine every answer comes at once and in order. In a host, a call goes through a
network and perhaps a consent prompt.

Lint sends partial input just before the result, answers two calls of one tool in both orders, and
lets ten seconds of the view's clock pass with its calls unanswered. Polling that waits for each
answer is fine. A form that can be sent again while its write is in flight is a note. A view for
window.openai is also loaded before its result, as ChatGPT does.`,
	Needs:  NeedsResult,
	Varied: []record.Variation{record.PartialInput, record.LateResult, record.Reordered, record.SlowAnswers, record.SentTwice},
	Bad: Example{View: `<script type="module">
  setInterval(() => app.callServerTool({ name: "show_forecast" }).then(app.ontoolresult), 1000);
</script>`},
	Good: Example{View: `<script type="module">
  const poll = () => app.callServerTool({ name: "show_forecast" }).then(app.ontoolresult).then(wait);
  const wait = () => setTimeout(poll, 1000);
  wait();
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for _, run := range p.runs(view) {
			last, ok := lastScreen(run)
			if run.Variation == "" || !ok || p.isExcused(view, last) {
				continue
			}
			var f Finding
			switch run.Variation.Kind() {
			case record.PartialInput:
				if len(uncaught(*last.Step)) == 0 { // that is view-error's finding
					f = lostOnLoad(p.index(view), view, last, "once the result has come, cancel any pending drawing of partial input, and ignore what still arrives")
				}
			case record.LateResult:
				f = lostOnLoad(p.index(view), view, last, "window.openai.toolOutput is null until then: draw again on the window's openai:set_globals event")
			case record.Reordered:
				f = lostToOrder(p.index(view), view, last)
			case record.SlowAnswers:
				f = pileUp(run)
			case record.SentTwice:
				f = sentTwice(last)
			}
			if f.Message != "" {
				f.View, f.Tool, f.Message = view, run.Tool, run.Variation.Phrase()+", "+f.Message
				p.ReportAt(last, f)
			}
		}
	},
}

// lostOnLoad compares the first screen of a varied run with those of the plain ones.
func lostOnLoad(l *dataIndex, view *facts.View, varied runStep, help string) Finding {
	plains := variationsOf(view, varied.run, record.FewerRows)
	if len(plains) == 0 {
		plains = variationsOf(view, varied.run, "")
	}
	if len(plains) == 0 {
		return Finding{}
	}
	// What differs between two plain loads, such as a random pick, is no race.
	lost := textsOfValues(l.shown(varied, linesOf(plains[0].Steps[0].Screen)))
	for _, plain := range plains {
		shown := textsOfValues(l.shown(varied, linesOf(plain.Steps[0].Screen)))
		lost = slices.DeleteFunc(lost, func(text string) bool { return !slices.Contains(shown, text) })
	}
	if lost = without(lost, textsOfValues(l.shown(varied, varied.Screen.Lines))); len(lost) == 0 {
		return Finding{}
	}
	return Finding{Key: string(varied.run.Variation), Message: "the screen ends up without " + listed(lost), Help: help}
}

func lostToOrder(l *dataIndex, view *facts.View, reordered runStep) Finding {
	tool := reordered.run.Variation.Subject()
	for _, run := range variationsOf(view, reordered.run, record.InOrder) {
		inOrder, ok := lastScreen(run)
		if !ok || run.Variation.Subject() != tool {
			continue
		}
		stale := textsOfValues(l.shown(reordered, without(reordered.Screen.Lines, inOrder.Screen.Lines)))
		if stale = without(stale, textsOfValues(l.shown(inOrder, inOrder.Screen.Lines))); len(stale) > 0 {
			return Finding{
				Key: "order " + tool, Message: fmt.Sprintf("the screen ends up with %s from the earlier call", listed(stale)),
				Help: "number the calls and drop an answer that is not the latest's, or disable the controls while one is in flight",
			}
		}
	}
	return Finding{}
}

func pileUp(run *record.Run) Finding {
	counts := map[[2]string]int{}
	for _, step := range run.Steps {
		for _, e := range step.Exchanges {
			key := [2]string{e.Name, string(e.Arguments)}
			if e.Method != "tools/call" || e.Answer != nil || e.Failed || e.Unknown != "" {
				continue
			}
			if counts[key]++; counts[key] > maxUnanswered && len(step.Withheld) == 0 {
				return Finding{
					Key: "pile " + e.Name, Message: fmt.Sprintf("the view calls %s again and again before it has an answer", quote(e.Name)),
					Help: "start the next call when the last has been answered, with setTimeout in place of setInterval",
				}
			}
		}
	}
	return Finding{}
}

// sentTwice judges a run that has used one control twice.
func sentTwice(second runStep) Finding {
	tool := second.run.Variation.Subject()
	var arguments []string
	for _, step := range second.run.Steps {
		if i := slices.IndexFunc(step.Exchanges, func(e record.Exchange) bool { return e.Name == tool && e.Answer == nil }); i >= 0 && step.Acted() {
			arguments = append(arguments, string(step.Exchanges[i].Arguments))
		}
	}
	if len(arguments) != 2 || arguments[0] != arguments[1] {
		return Finding{}
	}
	return Finding{
		Key: "twice", Severity: diag.Note, Message: fmt.Sprintf("%s sends the same write a second time", second.deed()),
		Help: "disable the control until the call returns; if a repeat does no harm, give the tool idempotentHint",
	}
}
