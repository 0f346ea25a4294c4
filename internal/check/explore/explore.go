// Package explore chooses how each view is tried: in which hosts and themes, with which
// results, and with which actions. The driver performs them, and the rules judge the records.
package explore

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// maxTabs bounds how many views run at once.
const maxTabs = 4

// Options say how views are run.
type Options struct {
	// Server is nil if there is none.
	Server *app.Server
	Hosts  []*profile.Host
	// Offline keeps a view from reaching even the origins that it declares.
	Offline bool
	// Screenshots is the folder in which to save each state, if any.
	Screenshots string
	// Timeout bounds each wait for the server or for a view.
	Timeout time.Duration
	// Progress is told the name of each view as its turn comes.
	Progress func(view string)
}

// Run tries each of the app's views, and returns their runs.
func Run(ctx context.Context, d *driver.Driver, known *facts.App, options Options) (map[*facts.View][]*record.Run, error) {
	jobs := plan(known, options)
	queue := make(chan *job, len(jobs))
	for _, j := range jobs {
		queue <- j
	}
	close(queue)
	workers, ctx := errgroup.WithContext(ctx)
	for range min(len(jobs), maxTabs, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error { return work(ctx, d, queue) })
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	runs := map[*facts.View][]*record.Run{}
	for _, j := range jobs {
		runs[j.view] = append(runs[j.view], j.runs...)
	}
	return runs, nil
}

// work does jobs in one tab, which it replaces if a view hangs it.
func work(ctx context.Context, d *driver.Driver, queue <-chan *job) (err error) {
	var tab *driver.Tab
	defer func() { tab.Close() }()
	for j := range queue {
		if j.hangs.Load() {
			continue
		}
		if tab == nil || tab.Hung() {
			tab.Close()
			if tab, err = d.OpenTab(ctx); err != nil {
				return err
			}
		}
		if err := j.do(ctx, tab); err != nil {
			return fmt.Errorf("running %s in the browser: %w", j.view.Name(), err)
		}
		if tab.Hung() {
			j.hangs.Store(true)
		}
	}
	return nil
}
