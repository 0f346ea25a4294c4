package session

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/watch"
)

// slowBuild is how long a build command runs before the preview stops waiting for it. It may never exit.
const slowBuild = 5 * time.Second

// A rebuilder rebuilds the views, and has the server restarted, as their files change.
// After its start it belongs to one goroutine.
type rebuilder struct {
	*Session
	// viewFiles also watches the project's file.
	viewFiles, serverFiles *watch.Watcher
	builder                *app.Builder
	running                runningBuild
}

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

// startBuilding starts to build the views, and from then on follows every file of the app.
func (s *Session) startBuilding(ctx context.Context) (err error) {
	r := &rebuilder{Session: s}
	if r.viewFiles, err = watch.New(); err != nil {
		return err
	}
	if r.serverFiles, err = watch.New(); err != nil {
		r.viewFiles.Close()
		return err
	}
	r.builder = app.NewBuilder(s.snapshot().project, &s.log)
	if err = r.watchServer(); err == nil {
		err = r.watchViews(r.builder.Watched())
	}
	if err != nil {
		r.close()
		return err
	}
	r.build(ctx)
	viewChanges, serverChanges := r.changes(ctx, r.viewFiles), r.changes(ctx, r.serverFiles)
	s.workers.Go(func() {
		defer r.close()
		r.follow(ctx, viewChanges, serverChanges)
	})
	return nil
}

func (r *rebuilder) close() {
	r.closeBuilder()
	r.viewFiles.Close()
	r.serverFiles.Close()
}

func (r *rebuilder) closeBuilder() {
	if r.running.ended != nil {
		r.running.stop()
		<-r.running.ended
		r.running = runningBuild{}
	}
	r.builder.Close()
}

// changes delivers each batch of changes until ctx ends. A failure to watch is reported, and watching goes on.
func (r *rebuilder) changes(ctx context.Context, files *watch.Watcher) <-chan []string {
	batches := make(chan []string)
	r.workers.Go(func() {
		for {
			changed, err := files.Wait(ctx)
			if ctx.Err() != nil {
				return
			} else if err != nil {
				r.tell(unwatched, err)
				continue
			}
			select {
			case batches <- changed:
			case <-ctx.Done():
			}
		}
	})
	return batches
}

const unwatched = "some changes may go unnoticed"

func (r *rebuilder) follow(ctx context.Context, viewChanges, serverChanges <-chan []string) {
	for {
		select {
		case changed := <-viewChanges:
			file := r.snapshot().project.File
			if slices.Contains(changed, file) {
				r.reloadProject(ctx)
			}
			if slices.ContainsFunc(changed, func(other string) bool { return other != file }) {
				r.followSources(ctx, changed)
			}
		case <-r.reloads:
			r.reloadProject(ctx)
		case <-serverChanges:
			r.restartEdited()
		case outcome := <-r.running.ended:
			r.finish(ctx, outcome)
		case <-r.running.slow:
			r.stopWaiting(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// reloadProject does as little as a change to the project calls for: a new scenario, say, must not disturb the view.
func (r *rebuilder) reloadProject(ctx context.Context) {
	before := r.snapshot().project
	if err := r.loadProject(); err != nil {
		r.tell("kept the last good "+diag.DisplayPath(before.File), err)
	}
	p := r.snapshot().project
	if p.File != before.File || !reflect.DeepEqual([]any{p.Views, p.Bundle, p.Build}, []any{before.Views, before.Bundle, before.Build}) {
		r.closeBuilder()
		r.builder = app.NewBuilder(p, &r.log)
		r.tellIf(r.watchViews(r.builder.Watched()))
		r.build(ctx)
	}
	if !reflect.DeepEqual(p.Server, before.Server) {
		r.tellIf(r.watchServer())
		r.restartEdited()
	}
}

func (r *rebuilder) followSources(ctx context.Context, changed []string) {
	now := r.snapshot()
	isSource := func(file string) bool { return !slices.Contains(outputsOf(now.project), file) }
	if now.buildIsSlow {
		r.readOutputs(ctx)
	}
	if now.project.Build == nil || slices.ContainsFunc(changed, isSource) {
		r.build(ctx)
	}
}

func (r *rebuilder) restartEdited() {
	r.update(func(now *snapshot) { now.edits++ })
	r.Restart()
}

func (r *rebuilder) tellIf(watchErr error) {
	if watchErr != nil {
		r.tell(unwatched, watchErr)
	}
}

func (r *rebuilder) watchServer() error {
	p := r.snapshot().project
	files, globs := serverSources(p)
	err := r.serverFiles.Set(files, p.Dir, globs)
	r.update(func(now *snapshot) { now.server.watchErr, now.serverIsWatched = err, len(files)+len(globs) > 0 })
	return err
}

func (r *rebuilder) watchViews(files, globs []string) error {
	p := r.snapshot().project
	if p.File != "" {
		files = append(slices.Clip(files), p.File)
	}
	err := r.viewFiles.Set(files, p.Dir, globs)
	r.update(func(now *snapshot) { now.build.watchErr = err })
	return err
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
	} else if before.builds > 0 || before.build.err != nil {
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
