package session

// This file runs one build at a time, and publishes what it makes.

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/app/views"
	"mcpapp/internal/project"
)

// slowBuild is how long a build command runs before the preview stops waiting for it. It may never exit.
const slowBuild = 5 * time.Second

// A runningBuild is a build in progress. The zero value is none, and its channels never deliver.
type runningBuild struct {
	stop    context.CancelFunc
	ended   chan buildOutcome
	slow    <-chan time.Time
	started time.Time
	// isOvertaken is set once a file has changed under it.
	isOvertaken bool
}

type buildOutcome struct {
	built []*views.View
	err   error
}

func (r *rebuilder) closeBuilder() {
	if r.running.ended != nil {
		r.running.stop()
		<-r.running.ended
		r.running = runningBuild{}
	}
	r.builder.Close()
}

// build starts to bring the views up to date, or has that done once the running build has ended.
func (r *rebuilder) build(ctx context.Context) {
	if r.running.ended != nil {
		r.running.isOvertaken = true
		return
	}
	r.update(func(now *snapshot) { now.build.status, now.buildIsSlow = Working, false })
	ctx, stop := context.WithCancel(ctx)
	builder, ended := r.builder, make(chan buildOutcome, 1)
	r.running = runningBuild{stop: stop, ended: ended, started: time.Now()}
	if r.snapshot().project.Build != nil {
		r.running.slow = time.After(slowBuild)
	}
	go func() {
		defer stop()
		built, err := builder.Build(ctx)
		ended <- buildOutcome{built, err}
	}()
}

// finish takes a build's outcome. A fault in the views goes to the page, which keeps the last good ones.
func (r *rebuilder) finish(ctx context.Context, outcome buildOutcome) {
	ran, before := r.running, r.snapshot()
	if r.running = (runningBuild{}); ctx.Err() != nil {
		return
	}
	elapsed := time.Since(ran.started).Round(time.Millisecond)
	// Watching comes before the news, so that an edit made in answer to it is not missed.
	r.tellIf(r.watchViews(r.builder.Watched()))
	if outcome.err != nil {
		r.tell("the build failed", outcome.err)
	} else if before.hasTriedViews() && len(outcome.built) > 0 {
		r.tell(fmt.Sprintf("rebuilt the views in %v", elapsed), nil)
	}
	r.update(func(now *snapshot) {
		now.build.status, now.build.err, now.buildIsSlow = Failed, outcome.err, false
		if outcome.err == nil {
			now.build.status = Ready
			now.publish(outcome.built)
		}
	})
	if ran.isOvertaken {
		r.build(ctx)
	}
}

// stopWaiting leaves a build command running, and takes the views as it writes them.
func (r *rebuilder) stopWaiting(ctx context.Context) {
	p := r.snapshot().project
	r.tell("the build command is still running, so the views are shown as it writes them", nil)
	r.tellIf(r.watchViews(outputsOf(p), p.Build.Watch))
	r.readOutputs(ctx)
	r.update(func(now *snapshot) { now.buildIsSlow = true })
}

func (r *rebuilder) readOutputs(ctx context.Context) {
	if built, err := app.ReadOutputs(ctx, r.snapshot().project); err == nil { // or else they are yet to be written
		r.update(func(now *snapshot) {
			now.build.err = nil
			now.publish(built)
		})
	}
}

func outputsOf(p *project.Project) (files []string) {
	for _, view := range p.Views {
		files = append(files, view.Out)
	}
	return files
}

func (now *snapshot) publish(built []*views.View) {
	if !slices.EqualFunc(built, now.built, func(a, b *views.View) bool { return a.View == b.View && a.HTML == b.HTML }) {
		now.build.revision++
	}
	now.built = built
	now.builds++
}

// hasTriedViews reports whether the first build has ended, or has at least written the views.
func (now snapshot) hasTriedViews() bool { return now.builds > 0 || now.build.err != nil }
