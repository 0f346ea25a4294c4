// Package explore chooses how each view is tried: with which actions, in which hosts and themes, and
// with which variations of its data and its host. The driver performs them, and the rules judge the records.
//
// Every bound here counts actions or mountings, never seconds, so a busy machine tries the same things.
package explore

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// Options say how views are run.
type Options struct {
	// Server is nil if there is none.
	Server *app.Server
	Hosts  []*profile.Host
	// Reviewer, if set, is the host whose directory has conditions on how a view looks.
	Reviewer *profile.Host
	// Variations, if not nil, lists the only kinds that are tried.
	Variations []record.Variation
	// Offline keeps a view from reaching even the origins that it declares.
	Offline bool
	// Album, if set, is given a picture of each state.
	Album *gallery.Album
	// Old marks the views of an earlier release, whose pictures are named apart and are taken only for findings.
	Old bool
	// Timeout bounds each wait for the server or for a view.
	Timeout time.Duration
	// Progress is told the name of a view, and what is being done with it. It may be called concurrently.
	Progress func(status string)
}

// Run tries each of the app's views, and returns their runs.
func Run(ctx context.Context, d *driver.Driver, known *facts.App, options Options) (map[*facts.View][]*record.Run, error) {
	tabs := newTabPool(d)
	defer tabs.close()
	jobs := plan(known, options, tabs)
	for _, j := range jobs { // one scenario's writes may be what the next one builds on
		if err := j.playFirst(ctx); err != nil {
			return nil, err
		}
	}
	if err := each(ctx, jobs, (*job).do); err != nil {
		return nil, err
	}
	if err := shorten(ctx, known, jobs, options.Hosts); err != nil {
		return nil, err
	}
	if err := portray(ctx, jobs, options.Album); err != nil {
		return nil, err
	}
	return runsByView(jobs), nil
}

func runsByView(jobs []*job) map[*facts.View][]*record.Run {
	runs := map[*facts.View][]*record.Run{}
	for _, j := range jobs {
		runs[j.view] = append(runs[j.view], j.runs...)
	}
	return runs
}

// each works on items concurrently, a few more at a time than there are tabs.
func each[T any](ctx context.Context, items []T, work func(T, context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxTabs + 1)
	for _, item := range items {
		group.Go(func() error { return work(item, ctx) })
	}
	return group.Wait()
}
