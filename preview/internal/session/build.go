package session

import (
	"context"
	"errors"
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

// A rebuilder rebuilds the views, and has the server restarted, as their files change.
// After its start it belongs to one goroutine.
type rebuilder struct {
	*Session
	// viewFiles also watches the project's file.
	viewFiles, serverFiles *watch.Watcher
	builder                *app.Builder
}

// startBuilding builds the views, and from then on follows every file of the app.
func (s *Session) startBuilding(ctx context.Context) (err error) {
	r := &rebuilder{Session: s}
	if r.viewFiles, err = watch.New(); err != nil {
		return err
	}
	if r.serverFiles, err = watch.New(); err != nil {
		r.viewFiles.Close()
		return err
	}
	p := s.snapshot().project
	r.builder = app.NewBuilder(p, &s.log)
	if err = r.watchServer(p); err == nil {
		err = r.build(ctx)
	}
	if err != nil {
		r.close()
		return err
	}
	s.workers.Go(func() {
		defer r.close()
		r.follow(ctx, r.viewFiles, func(changed []string) error { return r.applyChanges(ctx, changed) })
	})
	s.workers.Go(func() {
		r.follow(ctx, r.serverFiles, func([]string) error {
			s.Restart()
			return nil
		})
	})
	return nil
}

func (r *rebuilder) close() {
	r.builder.Close()
	r.viewFiles.Close()
	r.serverFiles.Close()
}

// follow acts on each batch of changes until ctx ends. A failure to watch is reported, and watching goes on.
func (r *rebuilder) follow(ctx context.Context, files *watch.Watcher, act func(changed []string) error) {
	for {
		changed, err := files.Wait(ctx)
		if err == nil {
			err = act(changed)
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			r.tell("some changes may go unnoticed", err)
		}
	}
}

// applyChanges does as little as the changes call for: a new scenario, say, must not disturb the view.
func (r *rebuilder) applyChanges(ctx context.Context, changed []string) error {
	before := r.snapshot().project
	if !slices.Contains(changed, before.File) {
		return r.build(ctx)
	}
	if err := r.loadProject(); err != nil {
		r.tell("kept the last good "+diag.DisplayPath(before.File), err)
	}
	p := r.snapshot().project
	isSameBuild := reflect.DeepEqual([]any{p.Views, p.Bundle, p.Build}, []any{before.Views, before.Bundle, before.Build})
	if !isSameBuild {
		r.builder.Close()
		r.builder = app.NewBuilder(p, &r.log)
	}
	var err error
	if !isSameBuild || len(changed) > 1 {
		err = r.build(ctx)
	}
	if !reflect.DeepEqual(p.Server, before.Server) {
		r.Restart()
		err = errors.Join(err, r.watchServer(p))
	}
	return err
}

func (r *rebuilder) watchServer(p *project.Project) error {
	switch {
	case p.Server == nil:
		return r.serverFiles.Set(nil, p.Dir, nil)
	case p.Server.Watch == nil:
		return r.serverFiles.Set(serverSources(p.Server), p.Dir, nil)
	default:
		return r.serverFiles.Set(nil, p.Dir, p.Server.Watch)
	}
}

// build brings the views up to date. A fault in them goes to the page, which keeps
// the last good ones. The error is only for not being able to go on.
func (r *rebuilder) build(ctx context.Context) error {
	r.update(func(now *snapshot) { now.build.status = Working })
	started := time.Now()
	built, err := r.builder.Build(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	elapsed := time.Since(started)

	// Watching comes before the news, so that an edit made in answer to it is not missed.
	p := r.snapshot().project
	files, globs := r.builder.Watched()
	if p.File != "" {
		files = append(slices.Clip(files), p.File)
	}
	watchErr := r.viewFiles.Set(files, p.Dir, globs)
	if err != nil {
		r.tell("the build failed", err)
		r.update(func(now *snapshot) { now.build.status, now.build.err = Failed, err })
	} else {
		r.publish(built, elapsed)
	}
	return watchErr
}

func (r *rebuilder) publish(built []*views.View, elapsed time.Duration) {
	before := r.snapshot()
	isSame := slices.EqualFunc(built, before.built, func(a, b *views.View) bool { return a.View == b.View && a.HTML == b.HTML })
	r.update(func(now *snapshot) {
		now.build.status, now.build.err, now.built = Ready, nil, built
		now.builds++
		if !isSame {
			now.build.revision++
		}
	})
	if before.builds > 0 || before.build.err != nil {
		r.tell(fmt.Sprintf("rebuilt the views in %v", elapsed.Round(time.Millisecond)), nil)
	}
}
