// Package app is one running app: it builds the views, connects to the server,
// forwards requests, and decides which calls may reach the server.
//
// Lint and preview both work through it. It judges nothing, and it neither watches
// files nor retries: a caller restarts an app by building or connecting again.
package app

import (
	"context"
	"io"
	"strings"

	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
)

// A Builder makes a project's views ready to show. It is not safe for concurrent use.
type Builder struct{ views *views.Builder }

// NewBuilder returns a Builder, which the caller must close. log may be nil, and
// receives the output of the project's build command.
func NewBuilder(p *project.Project, log io.Writer) *Builder {
	return &Builder{views.New(p, views.Options{Log: log})}
}

// Build returns the project's views. If they are at fault, the error is a [diag.List].
func (b *Builder) Build(ctx context.Context) ([]*views.View, error) {
	built, err := b.views.Build(ctx)
	for _, view := range built {
		if strings.TrimSpace(view.HTML) == "" {
			return nil, diag.Errorf("%s is empty", diag.DisplayPath(view.Out)).WithHelp("build the view, or write its HTML in that file")
		}
	}
	return built, err
}

// ReadOutputs returns the views as a project's build command has written them so far, without running it.
func ReadOutputs(ctx context.Context, p *project.Project) ([]*views.View, error) {
	finished := &project.Project{Dir: p.Dir}
	for _, view := range p.Views {
		finished.Views = append(finished.Views, project.View{Out: view.Out, URI: view.URI})
	}
	b := NewBuilder(finished, nil)
	defer b.Close()
	return b.Build(ctx)
}

// Watched returns what the next Build depends on: absolute paths, and globs that start from the project's Dir.
func (b *Builder) Watched() (files, globs []string) { return b.views.Watched() }

// Close ends any process that the Builder has started.
func (b *Builder) Close() { b.views.Close() }
