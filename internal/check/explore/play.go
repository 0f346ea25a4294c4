package explore

// This file plays a scenario's steps.

import (
	"context"
	"fmt"
	"time"

	"mcpapp/internal/check/script"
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

func (j *job) hasSteps() bool { return len(j.script.Steps) > 0 }

// scripted returns the trial that plays the job's steps in a host.
func (j *job) scripted(host *profile.Host, theme string) *trial {
	name := "steps"
	if theme == "dark" {
		name += "-dark"
	}
	return &trial{name: j.inHost(host, name), host: host, theme: theme, steps: j.script.Steps, isScripted: true}
}

// playFirst plays the steps in the first host. That is the one mounting whose writes are sent, so it comes before any other.
func (j *job) playFirst(ctx context.Context) (err error) {
	if j.hasSteps() {
		j.runs, err = j.tryAll(ctx, []*trial{j.scripted(j.options.Hosts[0], "light")})
	}
	return j.explain(ctx, err)
}

// replays returns the trials that play the steps again: in the dark, and in each other host.
func (j *job) replays() []*trial {
	if !j.hasSteps() {
		return nil
	}
	trials := []*trial{j.scripted(j.options.Hosts[0], "dark")}
	for _, host := range j.options.Hosts[1:] {
		trials = append(trials, j.scripted(host, "light"))
	}
	return trials
}

// playSteps takes a trial's steps up to the first that fails.
func (j *job) playSteps(ctx context.Context, m mounting, t *trial) (played []record.Played, err error) {
	judge := script.NewJudge(t.host)
	lastAction := len(t.steps) - 1
	for lastAction >= 0 && !t.steps[lastAction].Acts() {
		lastAction--
	}
	conclude := func(p record.Played) (err error) {
		p.End = len(m.Record().Steps)
		if t.isTranscribed {
			p.Outline, err = m.Outline(ctx)
		}
		played = append(played, p)
		return err
	}
	if err := conclude(record.Played{}); err != nil || !m.Record().Handshake.Complete() {
		return played, err
	}
	for i, step := range t.steps {
		failure, err := m.await(ctx, judge, step, j.screenshot(t.stepState(i+1, "failed")))
		if err == nil && failure == nil && step.Acts() {
			_, err = m.do(ctx, step.Action, atRest(j.screenshot(t.stepState(i+1, step.Verb()))))
		}
		if err == nil && i == lastAction {
			err = j.release(ctx, m, t)
		}
		if err != nil || m.Broken() && !step.Acts() {
			return played, err
		}
		if err := conclude(record.Played{Step: step, Place: j.script.Places[i], Failure: failure}); err != nil || failure != nil || m.Broken() {
			return played, err
		}
	}
	return played, nil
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
		if err != nil || m.Broken() {
			return nil, err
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
