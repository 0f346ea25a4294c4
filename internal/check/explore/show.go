package explore

// This file shows one call's view in one way, for `mcpapp run`.

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/vary"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/record"
)

// A Showing is one way to show a call in its view, in the first of the chosen hosts.
type Showing struct {
	View   *facts.View
	Call   *facts.Call // nil for a view that is given no result
	Script facts.Script
	// Theme is light, and Width [driver.Width], unless they are set.
	Theme string
	Width int
	// Variation is as a finding names it, or empty.
	Variation record.Variation
}

// Show plays a call's steps, and explores nothing. It returns the run that was asked for, and
// all that were made: a varied one means something only beside a plain one.
func Show(ctx context.Context, d *driver.Driver, s Showing, options Options) (asked *record.Run, all []*record.Run, err error) {
	tabs := newTabPool(d)
	defer tabs.close()
	j := &job{options: options, tabs: tabs, view: s.View, call: s.Call, script: s.Script, hangs: new(atomic.Bool), host: options.Hosts[0]}
	j.screenshotPrefix = FilePrefixes{}.next(j)
	if s.Variation == record.Dark {
		s.Theme, s.Variation = "dark", ""
	}
	plain := &trial{host: j.host, theme: s.Theme, width: s.Width, script: j.playlist(), isOriginal: true}
	shown := plain
	if s.Variation != "" && s.Call == nil {
		return nil, nil, diag.Errorf("there is no result to vary").WithHelp("name a tool or a scenario")
	} else if s.Variation != "" {
		plain.script = plain.script.forComparing()
		if err := j.try(ctx, plain); err != nil {
			return nil, nil, j.explain(ctx, err)
		}
		if shown, err = j.variedAs(s.Variation, plain); err != nil {
			return nil, nil, err
		}
	}
	shown.name, shown.script.isTranscribed = "step", true
	if err := j.try(ctx, shown); err != nil {
		return nil, nil, j.explain(ctx, err)
	}
	if all = shown.runs; shown != plain {
		others, err := j.tryAll(ctx, j.companionsOf(shown, plain))
		return shown.runs[0], slices.Concat(plain.runs, all, others), j.explain(ctx, err)
	}
	return shown.runs[0], all, nil
}

// variedAs returns a trial like a plain one that has been made, but for a variation.
func (j *job) variedAs(variation record.Variation, plain *trial) (*trial, error) {
	run := plain.runs[0]
	t := &trial{host: j.host, theme: plain.theme, width: plain.width, script: j.playlist(), variation: variation}
	if variation == record.Reopened {
		last := len(run.Steps) - 1
		t.script, t.viewState, t.earlier = t.script.ending(), run.Steps[last].ViewState, run.Actions(last)
		return t, nil
	}
	names := []string{string(record.Dark), string(record.Reopened)}
	for _, v := range []record.Variation{record.ErrorResult, record.Cancelled, record.PartialInput, record.LateResult, record.SlowAnswers} {
		names = append(names, string(v))
	}
	for _, call := range callsIn(run.Steps) {
		for _, kind := range []record.Variation{record.FailedCall, record.RefusedCall, record.EmptyAnswer, record.Reordered, record.SentTwice} {
			names = append(names, string(kind.Of(call.Name)))
		}
	}
	if slices.Contains(names, string(variation)) {
		t.from = startOf(variation, run)
		emptied, _ := j.emptied(variation.Subject(), firstAnswer(variation.Subject(), run))
		t.vouched = emptied.Vouched
		return t, nil
	}
	for _, v := range vary.Results(j.call.Result, j.tool().OutputSchema, j.sightOf(run, linesIn(run))) {
		if names = append(names, string(v.Name)); v.Name == variation {
			t.result, t.vouched = v.Result, v.Vouched
			return t, nil
		}
	}
	slices.Sort(names)
	help := "with these steps there are: " + strings.Join(slices.Compact(names), ", ")
	if nearest, ok := suggest.Nearest(string(variation), names); ok {
		help = "did you mean " + nearest + "?"
	}
	return nil, diag.Errorf("there is no variation %q of this view", variation).WithHelp("%s", help)
}

// startOf returns how many actions have begun when a variation of the answers starts: at the last
// action that calls its tool, or at the one before if the variation takes two.
func startOf(variation record.Variation, plain *record.Run) int {
	var callers []int
	for i, step := range plain.Steps {
		isIt := func(call record.Exchange) bool { return variation.Subject() == "" || call.Name == variation.Subject() }
		if slices.ContainsFunc(callsIn([]record.Step{step}), isIt) {
			callers = append(callers, len(plain.Actions(i)))
		}
	}
	callers = slices.Compact(callers)
	if kind := variation.Kind(); len(callers) > 1 && (kind == record.Reordered || kind == record.SentTwice) {
		return callers[len(callers)-2]
	} else if len(callers) > 0 && (variation.Subject() != "" || kind == record.SlowAnswers) {
		return callers[len(callers)-1]
	}
	return 0
}

func firstAnswer(tool string, run *record.Run) []byte {
	for _, call := range callsIn(run.Steps) {
		if call.Name == tool {
			return call.Answer
		}
	}
	return nil
}

// companionsOf returns the trials that the rules set beside a varied one.
func (j *job) companionsOf(varied, plain *trial) []*trial {
	tool := varied.variation.Subject()
	if _, canBeEmpty := j.emptied(tool, firstAnswer(tool, plain.runs[0])); !canBeEmpty || !slices.Contains([]record.Variation{record.FailedCall, record.RefusedCall}, varied.variation.Kind()) {
		return nil
	}
	empty := varied.twin(record.EmptyAnswer.Of(tool))
	empty.unlikely = true // it was not asked for, so what goes wrong in it is not told
	return []*trial{empty}
}

func linesIn(run *record.Run) (lines []string) {
	for _, step := range run.Steps {
		if step.Screen != nil {
			lines = append(lines, step.Screen.Lines...)
		}
	}
	return lines
}
