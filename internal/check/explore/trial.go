package explore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"mcpapp/internal/check/rules"
	"mcpapp/internal/check/vary"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// failure is the text of each error result that lint makes up.
const failure = "The tool failed: the upstream service is unavailable (simulated by mcpapp lint)."

// slowAnswer is how long a slow answer takes, by the view's clock.
const slowAnswer = 10 * time.Second

// A trial is one mounting whose course is fixed beforehand.
type trial struct {
	// name is in the names of its screenshots. Without one it has none.
	name  string
	host  *profile.Host
	theme string // light if empty
	width int    // the driver's if zero

	variation record.Variation
	vouched   bool
	unlikely  bool
	result    json.RawMessage // in place of the call's
	isCut     bool            // it has the job's short result
	// viewState is what the view had saved after some earlier actions, for a trial that reopens the chat.
	viewState json.RawMessage
	earlier   []action.Action

	actions []action.Action
	// from is how many actions have begun when the variation starts to alter the server's answers.
	from int
	// again is a kind of choice to make after the actions, with another row or value than they use.
	again string
	// retraces is the use whose path the actions start with, if any.
	retraces *use

	// script, if set, is played in place of the actions.
	script *playlist
	// isOriginal is set while it does what no other has done. The others get its writes' answers again.
	isOriginal bool

	runs []*record.Run
	// untried says why the script was not played to its end, if that is no fault of the view's.
	untried []diag.Obstacle
}

// twin returns the same trial with another variation, and with nothing to show for it.
func (t *trial) twin(variation record.Variation) *trial {
	twin := *t
	twin.name, twin.variation, twin.runs, twin.isOriginal = "", variation, nil, false
	if t.script != nil {
		twin.script = t.script.forComparing()
	}
	return &twin
}

// state names the screenshot after some of the trial's actions. What only repeats a plain run has none.
func (t *trial) state(done int) string {
	kind := t.variation.Kind()
	switch {
	case t.script != nil:
		return t.stepState(0, "load")
	case t.name == "" || done < t.from || kind == record.Reordered || done == 0 && len(t.actions) > 0 && t.actions[0].Host != nil:
		return ""
	case done == 0 || done == t.from || t.actions[0].Host != nil:
		return t.name
	}
	return fmt.Sprintf("%s-%s-%02d", t.name, t.actions[done-1].Verb(), done)
}

// lostItsWay reports whether a use was not reached, and may be with all that had been done and the whole result.
func (t *trial) lostItsWay() bool {
	u := t.retraces
	if u == nil || len(t.runs) == 0 || len(u.history) <= len(u.path) && !t.isCut {
		return false
	}
	run := t.runs[0]
	return run.Handshake.Complete() && !brokeDown(run.Steps) && len(run.Actions(len(run.Steps)-1)) <= len(u.path)
}

// A mounting is a view on show, with the way that its requests are answered.
type mounting struct {
	*driver.View
	*answerer
}

// mount shows the job's view as a trial has it, and does none of its actions.
func (j *job) mount(ctx context.Context, tab *driver.Tab, t *trial) (mounting, error) {
	answers := newAnswerer(j, t)
	options := j.mountOptions(t)
	options.Answer = answers.answer
	view, err := tab.Mount(ctx, options, j.screenshot(t.state(0)))
	return mounting{view, answers}, err
}

func (j *job) mountOptions(t *trial) driver.MountOptions {
	o := driver.MountOptions{
		HTML: j.view.HTML, MIMEType: j.view.MIMEType(), UI: j.view.UIIn(t.host), Host: t.host, Theme: cmp.Or(t.theme, "light"),
		Tools: j.tools(), Tool: j.tool(), Width: t.width, Touch: t.variation == record.ReviewTouch, ViewState: t.viewState,
		Origin:          record.Origin{Variation: t.variation, Vouched: t.vouched, Unlikely: t.unlikely, Representative: t.host == j.host},
		LooksUnfinished: rules.LooksUnfinished, Offline: j.options.Offline, LocalOrigin: j.options.Server.LocalOrigin(), Timeout: j.options.Timeout,
	}
	steps := action.Steps(t.actions)
	if t.script != nil {
		steps, o.Transcribed = t.script.steps, t.script.isTranscribed
		o.Origin.Representative, o.ActionHorizon = false, stepHorizon
	}
	// With the system opposite to where the host ends up, a view that follows the system and not its host shows it.
	last := o.Theme
	for _, a := range steps {
		if a.Host != nil {
			last = cmp.Or(a.Host.Theme, last)
		}
	}
	if o.SystemTheme = "dark"; last == "dark" {
		o.SystemTheme = "light"
	}
	if j.call == nil {
		return o
	}
	o.Arguments, o.Result = j.call.Arguments, j.call.Result.Raw
	o.Origin.Data, o.Origin.Scenario = j.call.Source, j.call.Scenario
	if t.result != nil {
		o.Result = t.result
	} else if t.isCut {
		o.Result, o.Origin.Variation = j.short.Raw, cmp.Or(t.variation, record.FewerRows)
	}
	switch t.variation {
	case record.ErrorResult:
		o.Result = protocol.ErrorResult(failure).Raw
	case record.Cancelled:
		o.Cancel, o.LooksUnfinished = true, nil
	case record.PartialInput:
		o.PartialArguments = vary.Partial(o.Arguments)
	case record.SlowAnswers:
		o.LoadHorizon, o.ActionHorizon, o.LooksUnfinished = slowAnswer, slowAnswer, nil
	}
	return o
}

// tools returns those that the view may call. With no server, they are the ones that have a stub.
func (j *job) tools() (tools []protocol.Tool) {
	if j.options.Server != nil {
		return j.options.Server.Tools()
	}
	for _, name := range slices.Sorted(maps.Keys(j.script.Stubs)) {
		tools = append(tools, protocol.StandIn(name))
	}
	return tools
}

func (m mounting) do(ctx context.Context, a action.Action, save driver.SaveScreenshot) (bool, error) {
	m.begun++
	return m.Do(ctx, a, save)
}

// try makes a trial's runs. An action that cannot be done is passed over.
func (j *job) try(ctx context.Context, t *trial) error {
	if j.hangs.Load() {
		return nil
	}
	err := j.tabs.with(ctx, func(tab *driver.Tab) error {
		j.options.Progress(j.view.Name() + ": " + cmp.Or(t.name, "finding the shortest steps"))
		m, err := j.mount(ctx, tab, t)
		if err != nil {
			return err
		}
		var played []record.Played
		if t.script != nil {
			played, err = j.playSteps(ctx, m, t)
		} else {
			err = j.play(ctx, m, t)
		}
		run := m.Record()
		run.Earlier, run.Untried = t.earlier, t.untried
		if t.script != nil && !t.script.isForComparing {
			run.Played = played
		}
		t.runs = append(t.runs, run)
		return err
	})
	if err == nil && t.lostItsWay() {
		u := t.retraces
		t.actions, t.from = slices.Concat(u.history, t.actions[len(u.path):]), t.from+len(u.history)-len(u.path)
		t.retraces, t.isCut, t.runs = nil, false, nil
		return j.try(ctx, t)
	}
	if err != nil || t.variation.Kind() != record.Reordered || len(t.runs) == 0 {
		return err
	}
	// What the order changes shows only beside the same actions with their answers in order.
	inOrder := t.twin(record.InOrder.Of(t.variation.Subject()))
	err = j.try(ctx, inOrder)
	t.runs = append(t.runs, inOrder.runs...)
	return err
}

func (j *job) play(ctx context.Context, m mounting, t *trial) error {
	for i := 0; i < len(t.actions) && m.Usable(); i++ {
		if t.again != "" && i == t.from-1 {
			more, err := m.ActionsFor(ctx, t.again, true)
			if err != nil {
				return err
			}
			t.actions, t.again = append(t.actions[:len(t.actions):len(t.actions)], more...), ""
		}
		if _, err := m.do(ctx, t.actions[i], atRest(j.screenshot(t.state(i+1)))); err != nil {
			return err
		}
	}
	return j.release(ctx, m, t)
}

// release gives the view the answers that a trial has held back to set their order.
func (j *job) release(ctx context.Context, m mounting, t *trial) error {
	if kind := t.variation.Kind(); kind == record.Reordered || kind == record.InOrder {
		return m.Release(ctx, kind == record.Reordered, j.screenshot(t.name))
	}
	return nil
}
