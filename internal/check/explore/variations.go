package explore

// This file lists the trials of a job, beyond exploring.

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"mcpapp/internal/check/rules"
	"mcpapp/internal/check/vary"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// Bounds on the trials of one job.
const (
	maxDataVariations = 16
	maxVariedCalls    = 6 // tools whose answers are varied
	maxDeeperActions  = 4 // after a variation of data that the first screen does not show
	maxHostReplays    = 4 // in each other host
	maxReopenings     = 4
	maxPagedFields    = 2 // changed on a list's second page
)

// narrowestPhone is a width in pixels.
const narrowestPhone = 320

// earlyTrials returns those that need only the first screen.
func (j *job) earlyTrials(load *record.Run) []*trial {
	if !j.varied {
		return nil
	}
	trials := []*trial{j.varying(record.ErrorResult)}
	if load.Handshake.ByLayer {
		trials = append(trials, j.varying(record.LateResult))
	}
	// window.openai tells a view of neither.
	if j.host.Sends(profile.Cancellation) && !load.Handshake.ByLayer {
		trials = append(trials, j.varying(record.Cancelled))
	}
	if j.host.Sends(profile.PartialInput) && !load.Handshake.ByLayer {
		trials = append(trials, j.varying(record.PartialInput))
	}
	if host := j.options.Reviewer; host != nil {
		trials = append(trials,
			&trial{name: "review-wide", host: host, variation: record.ReviewWide, width: host.Width},
			&trial{name: "review-dark", host: host, variation: record.ReviewDark, width: host.Width, theme: "dark"},
			&trial{name: "review-touch", host: host, variation: record.ReviewTouch, width: narrowestPhone})
	}
	for _, change := range j.changesOfContext(load.Handshake) {
		trials = append(trials, &trial{name: "to-" + change.Theme + change.DisplayMode, host: j.host, actions: []action.Action{{Host: &change}}})
	}
	return trials
}

func tellsOfChanges(host *profile.Host, h record.Handshake) bool {
	return host.Sends(profile.ContextChange) || h.ByLayer
}

func (j *job) changesOfContext(h record.Handshake) []action.Context {
	if !tellsOfChanges(j.host, h) {
		return nil
	}
	changes := []action.Context{{Theme: "dark"}}
	switch {
	case j.view.UIIn(j.host).PreferredMode != "": // a host need not heed that
		if h.DisplayModes == nil || slices.Contains(h.DisplayModes, "inline") {
			changes = append(changes, action.Context{DisplayMode: "inline"})
		}
	case slices.Contains(h.DisplayModes, "fullscreen") && slices.Contains(j.host.DisplayModes, "fullscreen"):
		changes = append(changes, action.Context{DisplayMode: "fullscreen"})
	}
	return changes
}

func (j *job) varying(variation record.Variation) *trial {
	return &trial{name: string(variation), host: j.host, variation: variation, isCut: j.isCut}
}

// lateTrials returns those that retrace what was explored.
func (j *job) lateTrials(e *explorer) []*trial {
	if j.host == nil {
		return nil
	}
	trials := j.inTheDark(e)
	for _, host := range j.options.Hosts[slices.Index(j.options.Hosts, j.host)+1:] {
		trials = append(trials, j.inOtherHost(e, host)...)
	}
	if j.varied {
		trials = slices.Concat(trials, j.onSecondPage(e), j.withOtherData(e), j.withOtherAnswers(e), j.reopened(e))
	}
	return trials
}

// reopened mounts the view again with what it had saved after each write, and after the last choice that saved anything.
func (j *job) reopened(e *explorer) (trials []*trial) {
	var saved []*use
	for _, u := range slices.Backward(e.uses) {
		if len(u.steps) > 0 && u.savedState() != nil && (saved == nil || e.writes(u.steps)) {
			saved = append(saved, u)
		}
	}
	if len(saved) > maxReopenings {
		e.leaveOut(fmt.Sprintf("the chat is reopened with at most %d of the view's states", maxReopenings))
	}
	for i, u := range saved[:min(len(saved), maxReopenings)] {
		trials = append(trials, &trial{
			name: numbered(string(record.Reopened), i+1), host: j.host, variation: record.Reopened,
			viewState: u.savedState(), earlier: slices.Concat(u.history, u.actions),
		})
	}
	return trials
}

// inTheDark repeats each mounting in the dark theme, with the choices that had an effect.
func (j *job) inTheDark(e *explorer) []*trial {
	dark := func(n int) *trial {
		return &trial{name: j.inHost(j.host, numbered("dark", n)), host: j.host, theme: "dark", isCut: j.isCut}
	}
	trials := []*trial{dark(1)}
	for i, u := range e.uses {
		if !hadEffect(u) {
			continue
		}
		last := trials[len(trials)-1]
		if i > 0 && u.mounting != e.uses[i-1].mounting || len(last.actions) == 0 {
			if len(last.actions) > 0 {
				last = dark(len(trials) + 1)
				trials = append(trials, last)
			}
			last.actions = slices.Clone(u.path)
		}
		last.actions = append(last.actions, u.actions...)
	}
	return trials
}

// hadEffect reports whether a choice changed how the view looks, and can be made again without harm.
func hadEffect(u *use) bool {
	changed := func(s record.Step) bool { return s.Before != nil && s.Screen != nil && s.Before.Look != s.Screen.Look }
	isTooltip := u.isHover() && u.revealed == 0
	return slices.ContainsFunc(u.steps, changed) && !isTooltip && !brokeDown(u.steps)
}

func brokeDown(steps []record.Step) bool {
	return slices.ContainsFunc(steps, func(s record.Step) bool { return s.Breakdown != "" })
}

// inOtherHost loads the view there, and repeats the choices that asked for something that it may answer otherwise.
func (j *job) inOtherHost(e *explorer, host *profile.Host) []*trial {
	differs := func(method string) bool {
		request := profile.Request(method)
		// What each host makes of a context update is judged from the one record.
		return method == "ui/request-display-mode" || request == profile.SendMessage && host.LimitsMessages() ||
			!request.IsUnseen() && host.Offers(request) != j.host.Offers(request)
	}
	asks := func(s record.Step) bool { return len(s.Requests) > 0 || slices.ContainsFunc(s.Sent, differs) }
	var trials []*trial
	for _, u := range e.uses {
		switch {
		case !slices.ContainsFunc(u.steps, asks) || brokeDown(u.steps):
		case len(trials) == maxHostReplays:
			e.leaveOut(fmt.Sprintf("at most %d actions are repeated in each other host", maxHostReplays))
		default:
			trials = append(trials, &trial{name: j.inHost(host, numbered("light", len(trials)+1)), host: host, actions: u.all(), retraces: u})
		}
	}
	if trials == nil {
		return []*trial{{name: j.inHost(host, "light"), host: host}}
	}
	return trials
}

// onSecondPage turns a list's page, and then changes a field beside it. Exploring may well have turned back by then.
func (j *job) onSecondPage(e *explorer) (trials []*trial) {
	i := slices.IndexFunc(e.uses, func(u *use) bool { return slices.ContainsFunc(u.steps, rules.TurnsPage) })
	if i < 0 {
		return nil
	}
	pager := e.uses[i]
	for _, u := range e.uses {
		isField := u.actions[0].Fill != nil || u.actions[0].Select != nil
		if isField && len(u.path) == len(pager.path) && hadEffect(u) && !e.writes(u.steps) && len(trials) < maxPagedFields {
			trials = append(trials, &trial{name: numbered("second-page", len(trials)+1), host: j.host, actions: slices.Concat(pager.all(), u.actions)})
		}
	}
	return trials
}

func (j *job) withOtherData(e *explorer) []*trial {
	first := e.first()
	if first.Steps[0].Screen == nil {
		return nil
	}
	var deeper []action.Action
	for _, u := range e.uses {
		if hadEffect(u) && u.mounting == e.uses[0].mounting && len(deeper)+len(u.actions) <= maxDeeperActions {
			deeper = append(deeper, u.actions...)
		}
	}
	variants := vary.Results(j.short, j.tool().OutputSchema, j.sightOf(first, slices.Sorted(maps.Keys(e.seen))))
	var trials []*trial
	var left []string
	for _, v := range variants {
		if len(trials) == maxDataVariations {
			left = append(left, string(v.Name))
			continue
		}
		t := j.varying(v.Name)
		if t.result, t.vouched, t.unlikely = v.Result, v.Vouched, v.Unlikely; v.Deeper {
			t.actions = deeper
		}
		trials = append(trials, t)
	}
	if len(left) > 0 {
		e.leaveOut("the limit on variations of the data left out " + fewOf(left))
	}
	return trials
}

// sightOf returns what is known of the view from a plain run, and from every line that it has shown.
func (j *job) sightOf(plain *record.Run, ever []string) vary.Sight {
	first := cmp.Or(plain.Steps[0].Screen, new(record.Screen))
	return vary.Sight{Source: j.view.HTML, First: first.Lines, Ever: ever, Arguments: j.call.Arguments, InputSchema: j.tool().InputSchema}
}

// A call is one that a view made, with the choice that caused it. That is nil for the load.
type call struct {
	record.Exchange
	use     *use
	control *record.Control
	// actions lead from the load up to the call.
	actions []action.Action
}

func callsIn(steps []record.Step) (calls []record.Exchange) {
	for _, step := range steps {
		for _, e := range step.Exchanges {
			if e.Method == "tools/call" && e.Unknown == "" {
				calls = append(calls, e)
			}
		}
	}
	return calls
}

// calls lists the calls of the load, and those that each choice caused.
func (e *explorer) calls() (calls []call) {
	first := e.first()
	for _, exchange := range callsIn(first.Steps[:1]) {
		calls = append(calls, call{Exchange: exchange})
	}
	for _, u := range e.uses {
		actions := u.path
		for _, step := range u.steps {
			if step.Action == nil || brokeDown(u.steps) {
				continue
			}
			actions = append(slices.Clip(actions), *step.Action)
			for _, exchange := range callsIn([]record.Step{step}) {
				calls = append(calls, call{exchange, u, step.Control, actions})
			}
		}
	}
	return calls
}

// withOtherAnswers varies the first call of each tool that the load made, and the first that a choice did.
func (j *job) withOtherAnswers(e *explorer) []*trial {
	var trials []*trial
	var varied []call
	calls := e.calls()
	for _, c := range calls {
		isLike := func(other call) bool { return other.Name == c.Name && (other.use == nil) == (c.use == nil) }
		if slices.ContainsFunc(varied, isLike) {
			continue
		} else if len(varied) == maxVariedCalls {
			e.leaveOut(fmt.Sprintf("the limit on tools whose calls are varied left out %q", c.Name))
			continue
		}
		varied = append(varied, c)
		add := func(variation record.Variation) *trial {
			t := j.varying(variation)
			t.name, t.actions, t.from = numbered(t.name, len(varied)), c.actions, len(c.actions)
			t.retraces = c.use
			trials = append(trials, t)
			return t
		}
		emptied, canBeEmpty := j.emptied(c.Name, c.Answer)
		if canBeEmpty = canBeEmpty && !j.writes(c.Name); canBeEmpty {
			add(record.EmptyAnswer.Of(c.Name)).vouched = emptied.Vouched
		}
		if c.use != nil || canBeEmpty {
			add(record.FailedCall.Of(c.Name))
		}
		if c.use != nil {
			add(record.RefusedCall.Of(c.Name))
		}
		if repeats(c, calls) {
			add(record.SlowAnswers)
		}
		if c.use != nil && c.Answer != nil && !j.writes(c.Name) {
			twice(add(record.Reordered.Of(c.Name)), c, calls)
		}
		if c.use != nil && j.harmsTwice(c) {
			t := add(record.SentTwice.Of(c.Name))
			// The control still has the focus, whatever it now says.
			t.actions = append(slices.Clip(t.actions), action.Action{Press: "Enter"})
		}
	}
	return trials
}

// repeats reports whether the view made a call again by itself.
func repeats(c call, calls []call) bool {
	isSame := func(other call) bool { return other.Name == c.Name && other.use == c.use }
	return len(slices.DeleteFunc(slices.Clone(calls), func(other call) bool { return !isSame(other) })) > 1
}

// twice makes a trial cause a call again with other arguments: by a neighbouring control, or else by the same kind.
func twice(t *trial, c call, calls []call) {
	t.actions, t.from = c.use.all(), len(c.use.path)+1
	for _, other := range calls {
		if other.use != nil && other.use.kind != c.use.kind && other.Name == c.Name && !bytes.Equal(other.Arguments, c.Arguments) && len(other.use.path) == len(c.use.path) {
			t.actions = append(t.actions, other.use.actions...)
			return
		}
	}
	t.again = c.use.kind
}

// harmsTwice reports whether nobody could mean a call twice. A plain button may well add one more each time.
func (j *job) harmsTwice(c call) bool {
	tool, _ := j.options.Server.Tool(c.Name)
	states := func(hint, value string) bool { return string(tool.Annotations[hint]) == value }
	isForm := c.control != nil && c.control.Form != ""
	return tool.Writes() && !states("idempotentHint", "true") && (isForm && states("readOnlyHint", "false") || states("destructiveHint", "true"))
}

func (j *job) writes(name string) bool {
	tool, _ := j.options.Server.Tool(name) // a tool that is not listed may write
	return tool.Writes()
}
