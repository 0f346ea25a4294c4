package rules

import (
	"cmp"
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var expectation = &Rule{
	Name:     "expectation",
	Severity: diag.Error,
	Summary:  "a scenario's step cannot be done, or what it expects does not hold",
	Why: `Exploring cannot know which order a refund must be for. A scenario's steps say so, and are played in each
chosen host. They stop at the first that fails.

It is an error even if a sample answered a call on the way, since a test that fails must not pass.
Give that tool a stub.`,
	Bad:  Example{Steps: `[{"expectText": "Porto"}]`},
	Good: Example{Steps: `[{"expectText": "Lisbon"}, {"expectModel": "21 °C"}]`},
	Check: func(p *Pass) {
		for _, call := range p.App.Unplayed {
			p.Report(Finding{
				Tool: call.Tool.Name, Scenario: call.Scenario, Key: call.Scenario, place: call.Script.Places[0],
				Message: "the steps could not be taken, since " + call.Reason,
				Help:    `correct the scenario's arguments, or give it a "result"`,
			})
		}
		for _, view := range p.App.Views {
			skipUnplayed(p, view)
			for _, run := range view.Runs {
				checkPlayed(p, view, run)
			}
		}
	},
}

func skipUnplayed(p *Pass, view *facts.View) {
	for _, call := range view.Calls {
		if len(call.Script.Steps) > 0 && len(view.Runs) == 0 {
			p.Skip("", *cmp.Or(p.App.NoBrowser, &diag.Obstacle{Reason: "a view could not be read: " + shorten(view.Name())}))
		}
	}
}

func checkPlayed(p *Pass, view *facts.View, run *record.Run) {
	if len(run.Played) == 0 {
		return
	}
	taken, last := len(run.Played)-1, run.Played[len(run.Played)-1]
	if last.Failure == nil || p.failsWithoutOpenAI(view, run) {
		return
	}
	m := stepOf(run, last.End-1)
	f := Finding{
		View: view, Tool: run.Tool, Hosts: hostOf(p, run), place: last.Place, isFact: true,
		Key:     fmt.Sprint(last.Place.Line, last.Place.Column, last.Failure.Reason),
		Message: fmt.Sprintf("step %d, %s, fails: %s", taken, last.Step, last.Failure.Reason),
		Help:    last.Failure.Help,
	}
	if last.Step.ExpectCall == "" && last.Step.ExpectNoCall == "" {
		f.Help += stubAdvice(m)
	}
	for _, played := range run.Played[1:] {
		f.steps = append(f.steps, played.Step)
	}
	p.ReportAt(m, f)
}

// stubAdvice points to the first call that lint itself answered, which may be why a later step fails.
func stubAdvice(m runStep) string {
	for _, step := range m.run.Steps[:m.index+1] {
		for _, e := range step.Exchanges {
			if step.AnsweredBy[e.Name] == record.BySample || len(step.Withheld) > 0 && e.Failed {
				return fmt.Sprintf(`; the call of %s was not answered by the server, so it may need an answer under "stubs"`, quote(e.Name))
			}
		}
	}
	return ""
}
