package session

// This file follows the app's files, and decides what each change calls for.

import (
	"context"
	"reflect"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/watch"
)

// A rebuilder rebuilds the views, and has the server restarted, as their files change.
// After its start it belongs to one goroutine.
type rebuilder struct {
	*Session
	// viewFiles also watches the project's file.
	viewFiles, serverFiles *watch.Watcher
	builder                *app.Builder
	running                runningBuild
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
