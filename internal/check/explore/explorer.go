package explore

import (
	"context"
	"fmt"
	"slices"

	"mcpapp/internal/host/driver"
)

// MaxActions bounds the actions on one view, for one result in one host.
const MaxActions = 30

// An explorer uses one control of each kind, across as many mountings as that takes.
type explorer struct {
	job *job
	tab *driver.Tab

	initial []string // the kinds of control on the first screen
	tried   map[string]bool
	actions int
}

func newExplorer(j *job, tab *driver.Tab) *explorer {
	return &explorer{job: j, tab: tab, tried: map[string]bool{}}
}

// explore starts with a view that has just loaded. What an action reveals comes first, since the
// next may hide it again. If actions have put other controls out of reach, it mounts the view afresh.
func (e *explorer) explore(ctx context.Context, view *driver.View) (err error) {
	if e.initial, err = view.Controls(ctx); err != nil {
		return err
	}
	for {
		before := e.actions
		if err := e.visit(ctx, view); err != nil {
			return err
		}
		run, left := view.Record(), e.untried(e.initial)
		if e.actions == MaxActions {
			run.Untried = len(left)
		}
		e.job.runs = append(e.job.runs, run)
		if e.actions == before || len(left) == 0 || e.actions == MaxActions || e.tab.Hung() {
			return nil
		}
		if view, err = e.tab.Mount(ctx, e.job.plain(), nil); err != nil {
			return err
		}
	}
}

func (e *explorer) untried(kinds []string) []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return e.tried[kind] })
}

// visit uses all that it can reach in one mounting.
func (e *explorer) visit(ctx context.Context, view *driver.View) error {
	for fresh := true; e.actions < MaxActions && view.Usable(); fresh = false {
		kinds, err := view.Controls(ctx)
		if err != nil {
			return err
		}
		if done, err := e.useOne(ctx, view, e.untried(kinds), fresh); !done || err != nil {
			return err
		}
	}
	return nil
}

func (e *explorer) useOne(ctx context.Context, view *driver.View, kinds []string, fresh bool) (done bool, err error) {
	revealed := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return slices.Contains(e.initial, kind) })
	for _, kind := range slices.Concat(revealed, kinds) {
		a, err := view.ActionOn(ctx, kind)
		if a != nil {
			done, err = view.Do(ctx, *a, e.job.screenshot(fmt.Sprintf("click-%02d", e.actions+1)))
		}
		// What is covered even before the first action will never be reached.
		e.tried[kind] = done || fresh
		if done || err != nil {
			e.actions++
			return done, err
		}
	}
	return false, nil
}
