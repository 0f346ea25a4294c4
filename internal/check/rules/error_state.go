package rules

import (
	"fmt"
	"maps"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

var errorState = &Rule{
	Name:     "error-state",
	Severity: diag.Warning,
	Summary:  "the view does not show that its tool failed or was cancelled, or that a call of its own failed",
	Why: `A host shows the view as soon as the call starts, and hands it the result even if the tool failed.
That result has ` + "`isError`" + `, a text, and usually no structuredContent. A view that does not say so leaves
the user waiting for nothing. So does one that goes on loading after the user has stopped the call.

Lint also fails the view's own calls: with isError, and by refusing them, as a host does if the user withholds consent.
It is a finding if the user started one and the screen says nothing
that it would not have said anyway, or if it says just what it does when that call finds nothing.`,
	Needs: NeedsResult,
	Bad: Example{View: `<script>
  app.ontoolresult = ({ structuredContent }) => (output.textContent = structuredContent.celsius + " °C");
</script>`},
	Good: Example{View: `<script>
  app.ontoolresult = ({ content, structuredContent, isError }) => {
    output.textContent = isError ? "No forecast: " + content[0].text : structuredContent.celsius + " °C";
  };
</script>`},
	Varied: failures,
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			if m.Screen == nil || p.isExcused(view, m) {
				continue
			}
			var f Finding
			switch kind := m.run.Variation.Kind(); {
			case kind == record.FailedCall, kind == record.RefusedCall:
				f = failedCallFault(view, m)
			case m.index > 0:
			case kind == record.Cancelled:
				f = unshownEnd(p.index(view), view, m, record.Cancelled)
			case m.run.IsError:
				f = unshownEnd(p.index(view), view, m, record.ErrorResult)
			}
			if f.Message != "" {
				f.View, f.Tool = view, m.run.Tool
				p.ReportAt(m, f)
			}
		}
	},
}

var endHelp = map[record.Variation]string{
	record.ErrorResult: "check isError in the result's handler, and show the text in its content",
	record.Cancelled:   "handle ui/notifications/tool-cancelled (app.ontoolcancelled in the SDK), and say that the call was stopped",
}

// unshownEnd says how a view fails to show that its call ended without a good result, if it does.
func unshownEnd(l *dataIndex, view *facts.View, m runStep, end record.Variation) Finding {
	f := Finding{Key: string(end), Help: endHelp[end]}
	stall := l.stallOf(m)
	if thrown := unhandled(view, m, stall == "" || admitsFailure(m)); len(thrown) > 0 {
		f.Message, f.Span = end.Phrase()+" the view throws "+thrown[0].Message, spanOf(view, thrown[0].Code)
	} else if isIdle := end == record.Cancelled && m.Screen.Blank(); stall != "" && !isIdle && !admitsFailure(m) && !alwaysStalls(view, l, m) {
		f.Message = end.Phrase() + " the view " + stall
		if stallsAfterBoth(l, view, m) {
			f.Key, f.Help = "both", endHelp[record.ErrorResult]+"; and "+endHelp[record.Cancelled]
			f.Message = "after an error result, and after the call is cancelled, the view " + stall
		}
	} else if stall == "" && end == record.ErrorResult && keepsQuiet(l, view, m) {
		f.Message = end.Phrase() + " the view only leaves its data out, and says nothing of the failure"
	}
	return f
}

// stallsAfterBoth reports whether a view keeps one notice of loading however its call ends badly.
func stallsAfterBoth(l *dataIndex, view *facts.View, m runStep) bool {
	failed, hasFailed := counterpart(view, m, record.ErrorResult)
	cancelled, hasCancelled := counterpart(view, m, record.Cancelled)
	return hasFailed && hasCancelled && !m.Screen.Blank() && l.stallOf(failed) == l.stallOf(cancelled) &&
		len(unhandled(view, failed, false))+len(unhandled(view, cancelled, false)) == 0
}

// keepsQuiet reports whether all that a view shows after an error result is a part of what it shows after a good one.
func keepsQuiet(l *dataIndex, view *facts.View, failed runStep) bool {
	good, ok := counterpart(view, failed, "")
	if !ok || good.run.IsError || !failed.settled() || len(failed.Exchanges)+len(failed.Uses) > 0 || admitsFailure(failed) || len(l.shown(good, good.Screen.Lines)) == 0 {
		return false
	}
	return len(linesNotIn(linesOf(failed.Interim, failed.Screen), good.Screen.Lines)) == 0
}

// unhandled returns what a failure alone makes a view throw. What is caught does not count if the view copes.
func unhandled(view *facts.View, m runStep, copes bool) []record.Exception {
	return slices.DeleteFunc(newlyThrown(view, m), func(e record.Exception) bool { return e.Caught && copes })
}

// failedCallFault compares the screen after a call failed with those before it, after its success, and after it found nothing.
func failedCallFault(view *facts.View, m runStep) Finding {
	tool := m.run.Variation.Subject()
	f := Finding{Key: "call " + tool, Help: "check isError and catch the refusal, and tell the user that it failed, in other words than for an empty result"}
	succeeded, ok := counterpart(view, m, "")
	if !ok || !m.settled() || !slices.ContainsFunc(m.Exchanges, func(e record.Exchange) bool { return e.Name == tool && e.Failed }) {
		return Finding{}
	}
	waiting := linesOf(m.Before, m.Interim)
	news := linesNotIn(linesOf(m.Answered, m.Screen), append(waiting, succeeded.Screen.Lines...))
	// A view that goes on as if all were well may load something next, and say so.
	news = slices.DeleteFunc(news, func(line string) bool { return promisesMore(line) && !slices.Contains(m.Screen.Lines, line) })
	isTold := len(news) > 0 || slices.ContainsFunc(linesNotIn(linesOf(m.Answered, m.Screen), linesOf(m.Before)), failureWords.MatchString) || len(m.Uses) > 0
	empty, canBeEmpty := counterpart(view, m, record.EmptyAnswer.Of(tool))
	switch thrown := unhandled(view, m, isTold); {
	case isAside(succeeded, tool) && slices.Equal(m.Screen.Lines, succeeded.Screen.Lines):
		return Finding{} // whatever it throws, the user loses nothing
	case len(thrown) > 0:
		f.Message, f.Span = "the view throws "+thrown[0].Message, spanOf(view, thrown[0].Code)
	case canBeEmpty && len(news) > 0 && len(linesNotIn(news, empty.Screen.Lines)) == 0 && !slices.ContainsFunc(news, failureWords.MatchString):
		f.Message = fmt.Sprintf("the view says %s, just as when that finds nothing", quote(news[0]))
	case m.Control != nil && !isHover(m.Step) && !isTold && !isAside(succeeded, tool) && !isMisled(m) && !slices.Equal(succeeded.Screen.Lines, linesOf(succeeded.Before)):
		f.Message = "the user is not told"
	default:
		return Finding{}
	}
	f.Message = m.run.Variation.Phrase() + m.occasion() + ", " + f.Message
	return f
}

// isAside reports whether a call is not what the user asked for, as one that keeps a log is not: the screen
// does not wait for it, and the view makes it unasked too or has another request beside it.
func isAside(plain runStep, tool string) bool {
	isOther := func(method string) bool {
		return method != string(profile.UpdateContext) && slices.Contains(profile.Requests(), profile.Request(method))
	}
	waits := plain.Interim == nil || !slices.Equal(plain.Interim.Lines, plain.Screen.Lines)
	onLoad := slices.ContainsFunc(plain.run.Steps[0].Exchanges, func(e record.Exchange) bool { return e.Name == tool })
	return !waits && (onLoad || slices.ContainsFunc(plain.Sent, isOther))
}

// isMisled reports whether the view asked the server how things stand after a write that only lint had answered.
// The server never saw that write, so its answer may truly say that a failed undoing of it is done.
func isMisled(m runStep) bool {
	has := func(step record.Step, by record.Answerer) bool {
		return slices.Contains(slices.Collect(maps.Values(step.AnsweredBy)), by)
	}
	return has(*m.Step, record.ByServer) && slices.ContainsFunc(m.run.Steps[:m.index], func(step record.Step) bool {
		return step.Acted() && (has(step, record.ByStub) || has(step, record.BySample))
	})
}

// admitsFailure reports whether the view said that something failed, even if only for a while.
func admitsFailure(m runStep) bool {
	return slices.ContainsFunc(linesOf(m.Interim, m.Screen), failureWords.MatchString)
}
