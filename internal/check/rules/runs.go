package rules

// This file holds what the rules about browser runs share: which parts of a run may be judged.

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

// A runStep is one step of a run.
type runStep struct {
	*record.Step
	run   *record.Run
	index int
}

// runs returns a view's plain runs, and those of the variations that the rule judges.
func (p *Pass) runs(view *facts.View) []*record.Run {
	return slices.DeleteFunc(slices.Clone(view.Runs), func(run *record.Run) bool { return !p.judges(run) })
}

func (p *Pass) judges(run *record.Run) bool {
	return run.Variation == "" || !run.Unlikely && slices.Contains(p.rule.Varied, run.Variation.Kind())
}

// steps yields the steps of the runs that the rule judges.
func (p *Pass) steps(view *facts.View) iter.Seq[runStep] { return stepsWhere(view, p.judges) }

// realSteps yields the steps of the runs on a result that the server or a scenario gave.
func realSteps(view *facts.View) iter.Seq[runStep] {
	return stepsWhere(view, func(run *record.Run) bool { return !run.MadeUp() })
}

// stepsWhere leaves out a run that did not get past the handshake, since a failed handshake is its only finding.
func stepsWhere(view *facts.View, wanted func(*record.Run) bool) iter.Seq[runStep] {
	return func(yield func(runStep) bool) {
		for _, run := range view.Runs {
			for i := 0; run.Handshake.Complete() && wanted(run) && i < len(run.Steps); i++ {
				if !yield(stepOf(run, i)) {
					return
				}
			}
		}
	}
}

func stepOf(run *record.Run, index int) runStep { return runStep{&run.Steps[index], run, index} }

// sampled returns the name of a tool whose call had been answered with a sample by the end of the step, or "".
func (m runStep) sampled() string {
	for _, step := range m.run.Steps[:m.index+1] {
		if samples := step.Samples(); len(samples) > 0 {
			return samples[0].Name
		}
	}
	return ""
}

// isMadeUp reports whether the view had been given a sample or a variation, which before its handshake
// it had not. m may be the zero runStep.
func (m runStep) isMadeUp() bool {
	return m.run != nil && m.run.Handshake.Initialized && (m.run.MadeUp() || m.sampled() != "")
}

// isPlainerThan reports whether a step is the better one to tell a finding by: it has real data, the light theme or fewer actions before it.
func (m runStep) isPlainerThan(other runStep) bool {
	switch {
	case m.run == nil || other.run == nil:
		return m.run != nil
	case m.isMadeUp() != other.isMadeUp():
		return other.isMadeUp()
	case m.isDark() != other.isDark():
		return other.isDark()
	}
	return len(m.run.Actions(m.index)) < len(other.run.Actions(other.index))
}

func (m runStep) isDark() bool {
	return m.run.Theme == "dark" || m.Screen != nil && m.Screen.Theme == "dark"
}

func isHover(step *record.Step) bool { return step.Action != nil && step.Action.Hover != nil }

// afterRefusal reports whether the view had been refused a call, so that what it
// shows or throws may be because of that.
func (m runStep) afterRefusal() bool {
	return slices.ContainsFunc(m.run.Steps[:m.index], func(s record.Step) bool { return len(s.Withheld) > 0 }) ||
		slices.ContainsFunc(m.run.Steps[:m.index+1], func(s record.Step) bool {
			return slices.ContainsFunc(s.Exchanges, func(e record.Exchange) bool { return e.Unknown != "" })
		})
}

// afterStandIn reports whether the view had been given a fixed answer in place of a real host's, which it may not be able to use.
func (m runStep) afterStandIn() bool {
	return slices.ContainsFunc(m.run.Steps[:m.index+1], func(s record.Step) bool { return s.StandIn != "" })
}

// settled reports whether the view had all that it asked for when the step ended.
func (m runStep) settled() bool { return !m.Unfinished && len(m.Withheld) == 0 && m.Breakdown == "" }

// stepsUntilNextAction returns the step itself and those after it up to the next action.
func (m runStep) stepsUntilNextAction() []record.Step {
	steps := m.run.Steps[m.index:]
	next := slices.IndexFunc(steps[1:], record.Step.Acted)
	if next < 0 {
		return steps
	}
	return steps[:next+1]
}

// occasion says when the step was, to end a sentence: "" for the load.
func (m runStep) occasion() string {
	if !m.Acted() {
		return ""
	}
	return " after " + m.deed()
}

// deed names what was done in a step that had an action.
func (m runStep) deed() string {
	a := cmp.Or(m.Action, new(action.Action))
	switch {
	case a.Host != nil:
		if *a.Host == (action.Context{Theme: a.Host.Theme}) {
			return "a switch to the " + a.Host.Theme + " theme"
		}
		return "a switch to " + a.Host.String()
	case a.Press != "" && m.Control == nil:
		return "a press of " + a.Press
	case a.Press != "":
		return fmt.Sprintf("a press of %s in %s", a.Press, controlName(m.Control))
	case m.Control == nil:
		return "an action"
	case a.Hover != nil:
		return "pointing at " + controlName(m.Control)
	case a.Drag != nil:
		return "a drag of " + controlName(m.Control)
	case a.Fill != nil || a.Select != nil:
		return "a change of " + controlName(m.Control)
	}
	return "a click on " + controlName(m.Control)
}

func controlName(c *record.Control) string {
	if c.Label == "" {
		return shorten(c.Element)
	}
	return fmt.Sprintf("%s (%s)", quote(c.Label), shorten(c.Element))
}

// resultOf returns the result that a run was given, or the zero Result.
func resultOf(run *record.Run) protocol.Result {
	result, _ := protocol.ParseResult(run.Result) // a view is given only results that parse
	return result
}

func succeeded(run *record.Run) bool { return run.Result != nil && !run.IsError }

// hostOf returns the host of a run, as a finding's Hosts.
func hostOf(p *Pass, run *record.Run) []*profile.Host {
	return p.hostsWhere(func(host *profile.Host) bool { return host.Name == run.Host })
}

// hostsOf returns the hosts that a step stands for, as a finding's Hosts. A view is loaded in each, but explored in one.
func hostsOf(p *Pass, m runStep) []*profile.Host {
	isRefused := slices.ContainsFunc(m.Refusals, func(r record.Refusal) bool { return r.Kind == record.NotOffered || isHostsOwn(r) })
	if m.run.Representative && !isRefused && (m.index > 0 || m.run.Variation != "" || m.run.Theme == "dark") {
		return nil
	}
	return hostOf(p, m.run)
}

// missingLoad says why a run lacked code or data that the view asked for, or returns "".
// Whatever else went wrong in that run may follow from it.
func missingLoad(run *record.Run) string {
	isVital := func(d csp.Directive) bool { return d == csp.Script || d == csp.Connect }
	if i := slices.IndexFunc(run.Unreachable, func(m record.Miss) bool { return isVital(m.Directive) }); i >= 0 {
		return missReason(run.Unreachable[i])
	}
	for _, step := range run.Steps {
		for _, request := range step.Requests {
			if isLost(request) && !isCode(request) && isVital(request.Directive) {
				return fmt.Sprintf("the view could not load %s that it asks for", loadedThing(request.Directive))
			}
		}
	}
	return ""
}

// isLost reports whether a request can succeed in no host: it is blocked, or is for a file beside the page.
func isLost(r record.Request) bool { return r.Blocked || strings.HasPrefix(r.URL, "/") }

func missReason(m record.Miss) string {
	return fmt.Sprintf("the view's request for %s from %s %s", loadedThing(m.Directive), m.Origin, m.Reason)
}

// skipGaps lists the rule as skipped wherever a view's runs stopped short of showing all of it.
func skipGaps(p *Pass, view *facts.View) {
	for _, run := range p.runs(view) {
		skip := func(reason string) { p.Skip(run.Tool, diag.Obstacle{Reason: reason}) }
		stop := stopReasons[run.Steps[len(run.Steps)-1].Breakdown]
		switch missing := missingLoad(run); {
		case p.failsWithoutOpenAI(view, run):
			skip("the view needs window.openai, so it was not run in the hosts that lack it")
		case missing != "":
			skip(missing)
		case stop != "":
			skip(stop)
		case !run.Handshake.Complete() && !loading(run):
			skip("the view did not complete its handshake")
		}
		obstacles := slices.Clone(run.Untried)
		for _, step := range run.Steps {
			if step.Screen != nil && step.Screen.Unread != "" {
				skip("the page is so large that only the first and last rows of its long lists were read")
			}
			obstacles = append(obstacles, step.Withheld...)
		}
		for _, obstacle := range obstacles {
			p.Skip(run.Tool, obstacle)
		}
	}
}

var stopReasons = map[record.Breakdown]string{
	record.Hung:    "the view had to be stopped",
	record.Flooded: "the view had to be stopped",
	record.Stalled: "the browser got no time from the machine; run lint again when it is less busy",
	record.Crashed: "the browser's process for the view was killed or crashed, as happens when memory runs out",
}

// judgeableScreens yields the steps whose screens look as they would in a host, and lists the rule as
// skipped for the others.
func judgeableScreens(p *Pass, view *facts.View) iter.Seq[runStep] {
	skipGaps(p, view)
	l := p.index(view)
	return func(yield func(runStep) bool) {
		isUndrawn := false
		for m := range p.steps(view) {
			// What a view makes of a sample that it cannot read is a screen that no user gets.
			if m.index == 0 {
				isUndrawn = l.failsOnSample(view, m)
			}
			if isUndrawn {
				continue
			}
			if i := slices.IndexFunc(m.run.Unreachable, shapesTheLook); i >= 0 {
				p.Skip(m.run.Tool, diag.Obstacle{Reason: missReason(m.run.Unreachable[i])})
				continue
			}
			if m.Screen == nil || m.afterRefusal() || p.failsFromBlockedCode(view, m.run) {
				continue
			}
			// A view that shows its result has not been stopped by what else it could not get.
			if (missingLoad(m.run) == "" || len(l.shown(m, m.Screen.Lines)) > 0) && !yield(m) {
				return
			}
		}
	}
}

// shapesTheLook reports whether a page may look quite different for the lack of something. Scripts bring styles too.
func shapesTheLook(m record.Miss) bool { return m.Directive == csp.Style || m.Directive == csp.Script }

// loading reports whether a run's load may not be over: it is live and has only just begun, or it polls.
func loading(run *record.Run) bool { return len(run.Steps) == 0 || run.Steps[0].Unfinished }

// listed quotes the first few of some texts, and counts the rest.
func listed(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return fewOf(quoted)
}

// fewOf names the first few of some things, and counts the rest.
func fewOf(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprintf("%d more", len(names)-most))
	}
	return enumerate(names, "and")
}
