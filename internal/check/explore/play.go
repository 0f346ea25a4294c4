package explore

// This file plays a scenario's steps.

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mcpapp/internal/check/script"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// stepHorizon is how long a view is followed after a scenario's action. That outlasts a slow call
// and a debounce, but not a passing notice, which the next step may want.
const stepHorizon = 1500 * time.Millisecond

// waits are the spans of the view's time that are let pass, in turn, for a step that does not hold yet.
var waits = []time.Duration{time.Second, time.Second, time.Second, 2 * time.Second, 5 * time.Second}

// A playlist is the steps of a scenario that one trial takes, and where each is written.
type playlist struct {
	steps  []action.Step
	places []diag.Place
	// isTranscribed keeps the screen after each step. With isForComparing, a step that fails is no finding.
	isTranscribed, isForComparing bool
}

func (j *job) playlist() *playlist { return &playlist{steps: j.script.Steps, places: j.script.Places} }

// forComparing returns just the actions, since what is expected of a varied run need not hold of the one beside it.
func (p *playlist) forComparing() *playlist {
	actions := &playlist{isForComparing: true}
	for i, step := range p.steps {
		if step.Acts() {
			actions.steps, actions.places = append(actions.steps, step), append(actions.places, p.places[i])
		}
	}
	return actions
}

// ending returns the expectations that follow the last action.
func (p *playlist) ending() *playlist {
	start := p.afterLastAction()
	return &playlist{steps: p.steps[start:], places: p.places[start:]}
}

func (p *playlist) afterLastAction() int {
	for i, step := range slices.Backward(p.steps) {
		if step.Acts() {
			return i + 1
		}
	}
	return 0
}

func (j *job) hasSteps() bool { return len(j.script.Steps) > 0 }

// scripted returns the trial that plays the job's steps in a host.
func (j *job) scripted(host *profile.Host, theme string) *trial {
	name := "steps"
	if theme == "dark" {
		name += "-dark"
	}
	return &trial{name: j.inHost(host, name), host: host, theme: theme, script: j.playlist()}
}

// playFirst plays the steps in the first host in which the view starts. That is the one mounting
// whose writes are sent, so it comes before any other.
func (j *job) playFirst(ctx context.Context) error {
	started := func(run *record.Run) bool { return run.Handshake.Complete() }
	for ; j.hasSteps() && j.played < len(j.options.Hosts) && !slices.ContainsFunc(j.runs, started); j.played++ {
		first := j.scripted(j.options.Hosts[j.played], "light")
		first.isOriginal = true
		runs, err := j.tryAll(ctx, []*trial{first})
		if j.runs = append(j.runs, runs...); err != nil {
			return j.explain(ctx, err)
		}
	}
	return nil
}

// replays returns the trials that play the steps again: in the dark, and in each other host.
func (j *job) replays() []*trial {
	if !j.hasSteps() {
		return nil
	}
	trials := []*trial{j.scripted(j.options.Hosts[j.played-1], "dark")}
	for _, host := range j.options.Hosts[j.played:] {
		trials = append(trials, j.scripted(host, "light"))
	}
	return trials
}

// playSteps takes a trial's steps up to the first that fails.
func (j *job) playSteps(ctx context.Context, m mounting, t *trial) (played []record.Played, err error) {
	conclude := func(p record.Played) (err error) {
		p.End = len(m.Record().Steps)
		if t.script.isTranscribed {
			p.Outline, err = m.Outline(ctx)
		}
		played = append(played, p)
		return err
	}
	if err := conclude(record.Played{}); err != nil {
		return nil, err
	}
	judge := script.NewJudge(t.host)
	for i, step := range t.script.steps {
		if isUntold(step.Host, t.host, m.Record().Handshake) {
			reason := fmt.Sprintf("%s tells a view of no change, so there the steps stop before %q", t.host.Title, step)
			t.untried = []diag.Obstacle{{Reason: reason}}
			break
		}
		failure, err := j.take(ctx, m, judge, i)
		if err == nil {
			err = conclude(record.Played{Step: step, Place: t.script.places[i], Failure: failure})
		}
		if err != nil || failure != nil {
			return played, err
		}
	}
	return played, nil
}

// isUntold reports whether a view that has started would not learn of a change, which may be nil. It sees a new width for itself.
func isUntold(change *action.Context, host *profile.Host, h record.Handshake) bool {
	return change != nil && *change != action.Context{Width: change.Width} && h.Complete() && !tellsOfChanges(host, h)
}

// take takes the step at an index, and returns how it failed, or nil.
func (j *job) take(ctx context.Context, m mounting, judge *script.Judge, index int) (*record.Failure, error) {
	t := m.trial
	step := t.script.steps[index]
	if !m.Record().Handshake.Complete() {
		return &record.Failure{Reason: "the view has not finished its handshake", Help: "another finding, or what was not checked, says why"}, nil
	}
	failure, err := m.await(ctx, judge, step, j.screenshot(t.stepState(index+1, "failed")))
	if err != nil || failure != nil || !step.Acts() {
		return failure, err
	}
	done, err := m.do(ctx, step.Action, atRest(j.screenshot(t.stepState(index+1, step.Verb()))))
	switch {
	case err != nil:
		return nil, err
	case !done:
		return &record.Failure{Reason: "its control changed as it was about to be used", Help: "first expect something that shows when the view has come to rest"}, nil
	case index+1 == t.script.afterLastAction():
		return nil, j.release(ctx, m, t)
	}
	return nil, nil
}

func (t *trial) stepState(number int, word string) string {
	if t.name == "" {
		return ""
	}
	return fmt.Sprintf("%s-%02d-%s", t.name, number, word)
}

// await waits until an action can be done, or an expectation holds. If it gives up, it saves a picture.
func (m mounting) await(ctx context.Context, judge *script.Judge, step action.Step, save driver.SaveScreenshot) (*record.Failure, error) {
	for spans := waits; ; spans = spans[1:] {
		now := script.Moment{Run: m.Record()}
		var err error
		if step.ExpectText != "" || step.ExpectNoText != "" {
			now.Text, err = m.Text(ctx)
		} else if step.Acts() || step.ExpectControl != nil {
			now.Miss, err = m.Check(ctx, step)
		}
		if err != nil {
			return nil, err
		} else if m.Broken() {
			return &record.Failure{Reason: "the view has had to be stopped", Help: "another finding, or what was not checked, says why"}, nil
		}
		failure := judge.Step(step, now)
		switch {
		case failure == nil:
			return nil, nil
		case len(spans) == 0 || !script.MayYetHold(step):
			return failure, m.Wait(ctx, 0, save)
		}
		if err := m.Wait(ctx, spans[0], nil); err != nil {
			return nil, err
		}
	}
}
