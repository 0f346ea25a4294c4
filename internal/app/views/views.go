// Package views makes a project's views ready to serve: it bundles them, runs
// the project's own build, or takes finished files as they are.
package views

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"mcpapp/bundler"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/nodemodules"
)

// Options adjust a Builder. The zero value suits lint and preview.
type Options struct {
	// Strict fails a build on a remote load that the project does not allow.
	// Otherwise the load stays for the rules to judge, and [View.Locate] sees into compiled code.
	Strict bool
	// NoMinify, MinifyHTML and Analyze are passed to the bundler.
	NoMinify, MinifyHTML, Analyze bool
	// Log receives the output of the project's build command.
	Log io.Writer
}

// A View is one finished page.
type View struct {
	project.View
	HTML string
	// Warnings are the bundler's.
	Warnings []diag.Diagnostic
	// Bundle is nil if the view was not bundled here.
	Bundle *bundler.Result

	locate func(start, end int) diag.Place
}

// Locate returns the place in the author's files that the bytes of HTML from start to end came from.
func (v *View) Locate(start, end int) diag.Place { return v.locate(start, end) }

// A Builder builds the views of one project, faster after the first time. It is not safe for concurrent use.
type Builder struct {
	project *project.Project
	options Options
	bundler *bundler.Bundler
}

// New returns a Builder. The caller must close it.
func New(p *project.Project, options Options) *Builder { return &Builder{project: p, options: options} }

// Close ends any process that the Builder has started.
func (b *Builder) Close() {
	if b.bundler != nil {
		b.bundler.Close()
	}
}

// Build returns the project's views in order, and writes each that it bundles to
// its Out, if it has one. Unless all succeed it writes none. If the views are at
// fault, the error is a [diag.List].
func (b *Builder) Build(ctx context.Context) ([]*View, error) {
	if err := b.prepare(ctx); err != nil {
		return nil, err
	}
	views, errs := make([]*View, len(b.project.Views)), make([]error, len(b.project.Views))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, view := range b.project.Views {
		group.Go(func() error {
			if b.bundles(view) {
				views[i], errs[i] = b.bundle(ctx, view)
			} else {
				views[i], errs[i] = b.read(view)
			}
			return nil // every view's faults are wanted, not just the first's
		})
	}
	if err := errors.Join(group.Wait(), merge(errs)); err != nil {
		return nil, err
	}
	if err := b.write(ctx, views); err != nil {
		return nil, err
	}
	return views, nil
}

func (b *Builder) bundles(view project.View) bool { return b.project.Build == nil && view.Entry != "" }

func (b *Builder) prepare(ctx context.Context) (err error) {
	if b.project.Build != nil {
		return b.runCommand(ctx)
	}
	if err := checkOutputs(b.project); err != nil {
		return err
	}
	if b.bundler == nil {
		settings, o := b.project.Bundle, b.options
		b.bundler, err = bundler.New(bundler.Options{
			Root: settings.Root, Define: settings.Define, Alias: settings.Alias, AllowOrigins: settings.AllowOrigins,
			Lenient: !o.Strict, SourceMaps: !o.Strict, NoMinify: o.NoMinify, MinifyHTML: o.MinifyHTML, Analyze: o.Analyze,
		})
	}
	return err
}

func (b *Builder) bundle(ctx context.Context, view project.View) (*View, error) {
	result, err := b.bundler.Build(ctx, view.Entry)
	if err != nil {
		return nil, err
	}
	warnings := slices.DeleteFunc(result.Warnings, func(d diag.Diagnostic) bool { return d.Severity == diag.Note && !b.options.Strict })
	return &View{View: view, HTML: result.HTML, Warnings: warnings, Bundle: result, locate: result.Locate}, nil
}

// merge returns the first error that stopped a build from running, or else all the views' faults once each.
func merge(errs []error) error {
	var faults diag.List
	seen := map[string]bool{}
	for _, err := range errs {
		list, isFault := errors.AsType[diag.List](err)
		if err != nil && !isFault {
			return err
		}
		for _, d := range list {
			if !seen[d.String()] {
				faults, seen[d.String()] = append(faults, d), true
			}
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return faults
}

// Watched returns what the next Build depends on, even if the last one failed:
// absolute paths, and globs that start from the project's Dir.
func (b *Builder) Watched() (files, globs []string) {
	if b.project.Build != nil {
		return nil, b.project.Build.Watch
	}
	var patterns []string
	if b.bundler != nil {
		files, patterns = b.bundler.Inputs()
	}
	for _, view := range b.project.Views {
		if b.bundles(view) {
			files = append(files, view.Entry)
		} else {
			files = append(files, view.Out)
		}
	}
	for _, pattern := range patterns {
		if relative, err := filepath.Rel(b.project.Dir, pattern); err == nil && !nodemodules.Contains(pattern) {
			globs = append(globs, filepath.ToSlash(relative))
		}
	}
	return slices.DeleteFunc(files, nodemodules.Contains), globs
}
