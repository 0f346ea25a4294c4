package explore

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/record"
)

// MaxActions bounds the actions with which one view is explored, for one result.
const MaxActions = 60

// maxUses bounds how often a button is used that leads to something new each time.
const maxUses = 4

// An explorer makes each choice that a view offers, across as many mountings as that takes.
type explorer struct {
	job   *job
	leads leads
	seen  map[string]bool // every line that a screen has shown

	actions int
	// runs are its mountings, and uses the choices that it made in them.
	runs []*record.Run
	uses []*use
}

// A use is one choice that was made.
type use struct {
	kind string
	// path leads from the load to the choice, and actions make it.
	path, actions []action.Action
	// history is all that had been done before it in its mounting.
	history []action.Action
	// steps is what followed, and mounting the index of their run.
	steps    []record.Step
	mounting int
	// revealed counts the choices that it brought into reach.
	revealed int
}

func (u *use) all() []action.Action { return slices.Concat(u.path, u.actions) }

func (u *use) savedState() json.RawMessage { return u.steps[len(u.steps)-1].ViewState }

func (u *use) isHover() bool { return u.actions[0].Hover != nil }

func newExplorer(j *job) *explorer { return &explorer{job: j, seen: map[string]bool{}} }

// run loads the view in one host after another until it works in one, and explores it there.
// It calls loaded as that begins.
func (e *explorer) run(ctx context.Context, loaded func(*record.Run)) error {
	j := e.job
	for i, host := range j.options.Hosts {
		found := false
		err := j.tabs.with(ctx, func(tab *driver.Tab) error {
			if j.hangs.Load() {
				return nil
			}
			j.options.Progress(j.view.Name())
			j.host = host
			m, err := j.mount(ctx, tab, &trial{name: j.inHost(host, "light"), host: host, isOriginal: i == 0 && !j.hasSteps()})
			if err != nil {
				return err
			}
			load := m.Record()
			// Without a handshake or a good result, nothing else would show anything new.
			if found = m.Usable() && j.call != nil && j.call.Good() && (!lostCode(load) || i == len(j.options.Hosts)-1); !found {
				j.hangs.CompareAndSwap(false, load.Steps[0].Breakdown == record.Hung)
				load.Representative, e.runs = false, append(e.runs, load)
				return nil
			}
			loaded(load)
			return e.explore(ctx, tab, m)
		})
		if found || err != nil {
			return err
		}
	}
	j.host = nil
	return nil
}

// lostCode reports whether a host's policy kept a view from starting properly, as another host's may not.
func lostCode(load *record.Run) bool {
	step := load.Steps[0]
	return slices.ContainsFunc(step.Requests, func(r record.Request) bool { return r.Blocked }) &&
		(len(step.Exceptions) > 0 || step.Screen == nil || step.Screen.Blank())
}

// explore starts with a view that has just loaded. When a mounting has nothing more
// to offer, it mounts the view afresh and retraces the way to a choice that is left.
func (e *explorer) explore(ctx context.Context, tab *driver.Tab, m mounting) error {
	e.note(m.Record().Steps)
	var path []action.Action
	for {
		m.trial.isOriginal = true // the way here has been gone before, and what follows has not
		err := e.visit(ctx, m, path)
		e.runs = append(e.runs, m.Record())
		var left bool
		if path, left = e.leads.nextPath(); err != nil || !left || e.actions+len(path) >= MaxActions || tab.Lost() {
			last := e.runs[len(e.runs)-1]
			last.Untried = e.leads.untried(e.usedControls(), left || e.actions >= MaxActions)
			return err
		}
		if m, err = e.job.mount(ctx, tab, &trial{host: e.job.host}); err != nil {
			return err
		}
		for _, a := range path {
			if _, err := e.act(ctx, m, a); err != nil {
				return err
			}
		}
	}
}

// visit makes choices until the mounting has no more, or is no longer as a user would find it.
func (e *explorer) visit(ctx context.Context, m mounting, path []action.Action) error {
	var last *use
	since := 0 // after a sample, only what that led to is followed
	for e.actions < MaxActions && m.Usable() {
		choices, err := m.Choices(ctx)
		if err != nil {
			return err
		}
		run := m.Record()
		revealed := e.leads.add(choices, path, run.Actions(len(run.Steps)-1))
		order := e.leads.open(choices, since)
		if last != nil {
			if last.revealed = revealed; last.isHover() && revealed == 0 {
				if err := m.Leave(ctx); err != nil {
					return err
				}
			}
			order = e.withRepeat(order, last, path)
		}
		if last, err = e.useOne(ctx, m, order); last == nil || err != nil {
			return err
		}
		path = last.all()
		if slices.ContainsFunc(last.steps, throws) {
			return nil
		}
		if slices.ContainsFunc(last.steps, func(s record.Step) bool { return len(s.Samples()) > 0 }) {
			since = e.leads.generation + 1
		}
	}
	return nil
}

func throws(step record.Step) bool {
	return slices.ContainsFunc(step.Exceptions, func(e record.Exception) bool { return !e.Logged })
}

// withRepeat adds the last choice to those that are open, if it is a button that has just led to
// something new. It comes first unless it opened more than a way back, which it might close again.
func (e *explorer) withRepeat(order []*lead, last *use, path []action.Action) []*lead {
	l := e.leads.byKind[last.kind]
	// A form that only answers with new words has complained, and those may say what it wants.
	complained := l.Form && l.uses == 1 && last.revealed == 0 && len(callsIn(last.steps)) == 0
	if isNew := e.note(last.steps); !isNew || !l.Advances && !complained || l.uses >= maxUses || e.writes(last.steps) {
		return order
	}
	l.path = path
	if last.revealed <= 1 {
		return slices.Insert(order, 0, l)
	}
	return slices.Insert(order, min(last.revealed, len(order)), l)
}

func (e *explorer) writes(steps []record.Step) bool {
	return slices.ContainsFunc(callsIn(steps), func(call record.Exchange) bool { return e.job.writes(call.Name) })
}

// note remembers the lines of some steps' screens, and reports whether any is new.
func (e *explorer) note(steps []record.Step) (isNew bool) {
	for _, step := range steps {
		if step.Screen == nil {
			continue
		}
		for _, line := range step.Screen.Lines {
			isNew, e.seen[line] = isNew || !e.seen[line], true
		}
	}
	return isNew
}

// useOne makes the first of some choices whose control can be reached, and returns nil if none can.
func (e *explorer) useOne(ctx context.Context, m mounting, order []*lead) (*use, error) {
	for _, l := range order {
		actions, err := m.ActionsFor(ctx, l.Kind, false)
		if err != nil {
			return nil, err
		}
		run := m.Record()
		before := len(run.Steps)
		u := &use{kind: l.Kind, path: l.path, history: run.Actions(before - 1), mounting: len(e.runs)}
		done := false
		for i := 0; i < len(actions) && m.Usable() && e.actions < MaxActions; i++ {
			if done, err = e.act(ctx, m, actions[i]); err != nil {
				return nil, err
			} else if done {
				u.actions = append(u.actions, actions[i])
			}
		}
		if len(u.actions) > 0 {
			l.uses, l.completed = l.uses+1, l.completed || done
			u.steps = m.Record().Steps[before:]
			e.uses = append(e.uses, u)
			return u, nil
		}
	}
	return nil, nil
}

func (e *explorer) act(ctx context.Context, m mounting, a action.Action) (bool, error) {
	e.actions++
	e.job.options.Progress(fmt.Sprintf("%s: action %d of at most %d, %s", e.job.view.Name(), e.actions, MaxActions, a))
	return m.do(ctx, a, e.job.screenshot(e.job.inHost(e.job.host, fmt.Sprintf("%s-%02d", a.Verb(), e.actions))))
}

// usedControls returns the controls that were acted on, by either name that a choice may have.
func (e *explorer) usedControls() map[string]bool {
	used := map[string]bool{}
	for _, u := range e.uses {
		for _, step := range u.steps {
			if step.Control != nil && !u.isHover() {
				used[strconv.Quote(step.Control.Label)], used[step.Control.Element] = true, true
			}
		}
	}
	return used
}

// chainTo returns the choices that first led to an action, and that action.
func (e *explorer) chainTo(a action.Action) []action.Action {
	for _, u := range e.uses {
		if i := slices.IndexFunc(u.actions, func(other action.Action) bool { return reflect.DeepEqual(a, other) }); i >= 0 {
			return slices.Concat(u.path, u.actions[:i+1])
		}
	}
	return nil
}

// first returns the first mounting in the host in which the view was explored.
func (e *explorer) first() *record.Run {
	return e.runs[slices.IndexFunc(e.runs, func(run *record.Run) bool { return run.Representative })]
}

// leaveOut notes that a limit kept something from being tried.
func (e *explorer) leaveOut(reason string) {
	first := e.first()
	first.Untried = append(first.Untried, diag.Obstacle{Reason: reason})
}
