package session

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"mcpapp/internal/app/views"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/watch"
)

// A workshop rebuilds the views, and has the server restarted, as their files change.
// After its start it belongs to one goroutine.
type workshop struct {
	*Session
	// viewFiles also watches the project's file.
	viewFiles, serverFiles *watch.Watcher
	builder                *views.Builder
}

// startBuilding builds the views, and from then on follows every file of the app.
func (s *Session) startBuilding(ctx context.Context) (err error) {
	w := &workshop{Session: s}
	if w.viewFiles, err = watch.New(); err != nil {
		return err
	}
	if w.serverFiles, err = watch.New(); err != nil {
		w.viewFiles.Close()
		return err
	}
	p := s.snapshot().project
	w.builder = views.New(p, views.Options{Log: &s.log})
	if err = w.watchServer(p); err == nil {
		err = w.build(ctx)
	}
	if err != nil {
		w.close()
		return err
	}
	s.workers.Go(func() {
		defer w.close()
		w.follow(ctx, w.viewFiles, func(changed []string) error { return w.takeUp(ctx, changed) })
	})
	s.workers.Go(func() {
		w.follow(ctx, w.serverFiles, func([]string) error {
			s.Restart()
			return nil
		})
	})
	return nil
}

func (w *workshop) close() {
	w.builder.Close()
	w.viewFiles.Close()
	w.serverFiles.Close()
}

// follow acts on each batch of changes until ctx ends. A failure to watch is reported, and watching goes on.
func (w *workshop) follow(ctx context.Context, files *watch.Watcher, act func(changed []string) error) {
	for {
		changed, err := files.Wait(ctx)
		if err == nil {
			err = act(changed)
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			w.tell("some changes may go unnoticed", err)
		}
	}
}

// takeUp does as little as the changes call for: a new scenario, say, must not disturb the view.
func (w *workshop) takeUp(ctx context.Context, changed []string) error {
	before := w.snapshot().project
	if !slices.Contains(changed, before.File) {
		return w.build(ctx)
	}
	if err := w.loadProject(); err != nil {
		w.tell("kept the last good "+diag.DisplayPath(before.File), err)
	}
	p := w.snapshot().project
	isSameBuild := reflect.DeepEqual([]any{p.Views, p.Bundle, p.Build}, []any{before.Views, before.Bundle, before.Build})
	if !isSameBuild {
		w.builder.Close()
		w.builder = views.New(p, views.Options{Log: &w.log})
	}
	var err error
	if !isSameBuild || len(changed) > 1 {
		err = w.build(ctx)
	}
	if !reflect.DeepEqual(p.Server, before.Server) {
		w.Restart()
		err = errors.Join(err, w.watchServer(p))
	}
	return err
}

func (w *workshop) watchServer(p *project.Project) error {
	switch {
	case p.Server == nil:
		return w.serverFiles.Set(nil, p.Dir, nil)
	case p.Server.Watch == nil:
		return w.serverFiles.Set(serverSources(p.Server), p.Dir, nil)
	default:
		return w.serverFiles.Set(nil, p.Dir, p.Server.Watch)
	}
}

// build brings the views up to date. A fault in them goes to the page, which keeps
// the last good ones. The error is only for not being able to go on.
func (w *workshop) build(ctx context.Context) error {
	w.update(func(now *snapshot) { now.build.status = Working })
	started := time.Now()
	built, err := w.builder.Build(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	elapsed := time.Since(started)

	// Watching comes before the news, so that an edit made in answer to it is not missed.
	p := w.snapshot().project
	files, globs := w.builder.Watched()
	if p.File != "" {
		files = append(slices.Clip(files), p.File)
	}
	watchErr := w.viewFiles.Set(files, p.Dir, globs)
	if err != nil {
		w.tell("the build failed", err)
		w.update(func(now *snapshot) { now.build.status, now.build.err = Failed, err })
	} else {
		w.publish(built, elapsed)
	}
	return watchErr
}

func (w *workshop) publish(built []*views.View, elapsed time.Duration) {
	var ready []gather.Built
	var warnings []diag.Diagnostic
	for _, view := range built {
		ready, warnings = append(ready, gather.Built{View: view.View, HTML: view.HTML, Locate: view.Locate}), append(warnings, view.Warnings...)
	}
	before := w.snapshot()
	isSame := slices.EqualFunc(ready, before.built, func(a, b gather.Built) bool { return a.View == b.View && a.HTML == b.HTML })
	w.update(func(now *snapshot) {
		now.build.status, now.build.err, now.built, now.warnings = Ready, nil, ready, warnings
		now.builds++
		if !isSame {
			now.build.revision++
		}
	})
	if before.builds > 0 || before.build.err != nil {
		w.tell(fmt.Sprintf("rebuilt the views in %v", elapsed.Round(time.Millisecond)), nil)
	}
}
