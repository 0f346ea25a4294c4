package explore

import (
	"bytes"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/vary"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// A job is all the mountings of one view for one call.
type job struct {
	options Options
	tabs    *tabPool
	view    *facts.View
	call    *facts.Call // nil if the view has none
	// script is that of the call's scenario. If an earlier job has the same result, the steps are all that is tried.
	script   facts.Script
	isRepeat bool
	// played counts the hosts in which the steps were played first.
	played int
	// varied is set for the one job of each tool whose data and host are varied.
	varied bool
	// hangs is shared by a view's jobs, since each hang costs most of the timeout.
	hangs            *atomic.Bool
	screenshotPrefix string
	answers          keptAnswers
	// short is the call's result, cut down if it is large. Most trials learn as much from that, at far less cost.
	short protocol.Result
	isCut bool

	// host is the one in which the view is explored and varied.
	host     *profile.Host
	explorer *explorer
	runs     []*record.Run
	// shortened are those of the runs that show a finding in fewer steps.
	shortened []*record.Run
}

// plan lists the jobs for an app, in the order in which their runs are reported.
func plan(known *facts.App, options Options, tabs *tabPool) []*job {
	var jobs []*job
	prefixes := FilePrefixes{}
	for _, view := range known.Views {
		if view.Page == nil {
			continue
		}
		calls := slices.DeleteFunc(slices.Clone(view.Calls), func(c *facts.Call) bool { return c.Malformed != "" })
		if len(calls) == 0 {
			calls = []*facts.Call{nil}
		}
		hangs := new(atomic.Bool)
		for i, call := range calls {
			j := &job{options: options, tabs: tabs, view: view, call: call, hangs: hangs}
			j.varied = call != nil && !slices.ContainsFunc(calls[:i], func(c *facts.Call) bool { return c.Tool == call.Tool && c.Good() })
			if call != nil {
				j.script = call.Script
				j.isRepeat = j.hasSteps() && slices.ContainsFunc(calls[:i], func(c *facts.Call) bool { return c.Tool == call.Tool && bytes.Equal(c.Result.Raw, call.Result.Raw) })
			}
			j.screenshotPrefix = prefixes.next(j)
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// tool returns the tool whose call the view shows, or would show. It may be the zero Tool.
func (j *job) tool() protocol.Tool {
	switch {
	case j.call != nil:
		return j.call.Tool.Tool
	case len(j.view.Tools) > 0:
		return j.view.Tools[0].Tool
	}
	return protocol.Tool{}
}

func (j *job) do(ctx context.Context) error {
	played := j.runs
	replayed, err := j.tryAll(ctx, j.replays())
	if j.runs = nil; err == nil && !j.isRepeat {
		err = j.tryEverything(ctx)
	}
	j.runs = slices.Concat(j.runs, played, replayed)
	// Of two runs that show one fault, the first gives the words, and that should be a plain one.
	slices.SortStableFunc(j.runs, func(a, b *record.Run) int { return min(len(a.Variation), 1) - min(len(b.Variation), 1) })
	return j.explain(ctx, err)
}

// explain says of a failure of the browser's, if err is one, which view it was running.
func (j *job) explain(ctx context.Context, err error) error {
	if err != nil && ctx.Err() == nil {
		return diag.Errorf("running %s in the browser: %w", j.view.Name(), err).
			WithHelp("if the browser was killed, as happens when memory runs out, run lint again with more to spare")
	}
	return err
}

// tryEverything explores the view in the first host in which it works. What needs nothing
// from exploring is tried beside that, and the rest after it.
func (j *job) tryEverything(ctx context.Context) error {
	if j.call != nil {
		j.short, j.isCut = vary.Shortened(j.call.Result, j.tool().OutputSchema)
	}
	e := newExplorer(j)
	j.explorer = e
	var early []*record.Run
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return e.run(groupCtx, func(load *record.Run) {
			group.Go(func() (err error) {
				early, err = j.tryAll(groupCtx, j.earlyTrials(load))
				return err
			})
		})
	})
	if err := group.Wait(); err != nil {
		return err
	}
	late, err := j.tryAll(ctx, j.lateTrials(e))
	j.runs = slices.Concat(e.runs, late, early)
	return err
}

func (j *job) tryAll(ctx context.Context, trials []*trial) (runs []*record.Run, err error) {
	if only := j.options.Variations; only != nil {
		trials = slices.DeleteFunc(trials, func(t *trial) bool { return t.variation != "" && !slices.Contains(only, t.variation.Kind()) })
	}
	err = each(ctx, trials, func(t *trial, ctx context.Context) error { return j.try(ctx, t) })
	for _, t := range trials {
		runs = append(runs, t.runs...)
	}
	return runs, err
}
