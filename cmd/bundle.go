package cmd

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/term"
	"mcpapp/internal/sys/watch"
)

func newBundle(ui *term.UI) *cobra.Command {
	var (
		request  views.Request
		options  = views.Options{Strict: true}
		watching bool
	)
	c := &cobra.Command{
		Use:   "bundle [ENTRY.html...]",
		Short: "Build each view into one self-contained HTML file",
		Long: `Inlines an HTML page's scripts, styles and assets. It follows Vite's conventions,
and needs Node.js only for Tailwind, PostCSS, Vue and Svelte.

It reports the loads that your markup, styles and scripts write out and that would
fail in a host: a missing file, a local route, an origin that is not allowed.
For what a package loads, or a URL computed at run time, use mcpapp lint.

With no ENTRY, the views of the nearest mcpapp.json are built.`,
		Example: `  mcpapp bundle
  mcpapp bundle mcp-app.html -o dist/mcp-app.html --watch
  mcpapp bundle map.html --allow-origin https://*.tile.openstreetmap.org`,
		ValidArgsFunction: completeExtensions("html", "htm"),
		RunE: func(c *cobra.Command, args []string) error {
			request.Entries, request.Watch = args, watching
			p, err := request.Project()
			if err != nil {
				return err
			}
			run := &bundleRun{ui: ui, project: p, builder: views.New(p, options), noted: map[string]bool{}}
			defer run.builder.Close()
			if watching {
				return run.watch(c.Context())
			}
			return run.once(c.Context())
		},
	}
	flags := c.Flags()
	flags.StringVarP(&request.Output, "output", "o", "", "write to `PATH`: a file if it ends in .html, - for stdout, or else a folder (default dist/)")
	flags.BoolVar(&watching, "watch", false, "build again whenever an input changes")
	flags.BoolVar(&options.Analyze, "analyze", false, "list the largest inputs, and any asset embedded more than once")
	flags.BoolVar(&options.NoMinify, "no-minify", false, "leave scripts, styles and SVG readable")
	flags.BoolVar(&options.MinifyHTML, "minify-html", false, "also minify the markup, which collapses white space")
	flags.StringVar(&request.Root, "root", "", "the `DIR` that \"/\" means, which holds public/ and .env")
	flags.StringArrayVar(&request.Defines, "define", nil, "replace a global name with JSON, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&request.Aliases, "alias", nil, "replace the start of an import, as `FROM=TO` (repeatable)")
	flags.StringArrayVar(&request.AllowOrigins, "allow-origin", nil, "let the page load from `ORIGIN` (repeatable)")
	addConfigFlag(c, &request.Config)
	c.MarkFlagsMutuallyExclusive("no-minify", "minify-html")
	return c
}

// A bundleRun is one use of the bundle command.
type bundleRun struct {
	ui      *term.UI
	project *project.Project
	builder *views.Builder
	noted   map[string]bool // the notes that have been printed, which are said once
}

func (r *bundleRun) build(ctx context.Context) ([]*views.View, time.Duration, error) {
	putOffCollection()
	start := time.Now()
	built, err := r.builder.Build(ctx)
	return built, time.Since(start), err
}

func (r *bundleRun) once(ctx context.Context) error {
	built, elapsed, err := r.build(ctx)
	if err != nil {
		return err
	}
	return r.print(built, elapsed)
}

// watch builds until it is interrupted. A failed build is shown, and the last good output stays.
func (r *bundleRun) watch(ctx context.Context) error {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	follow := func() error {
		files, globs := r.builder.Watched()
		return watcher.Set(files, r.project.Dir, globs)
	}
	for first := true; ; first = false {
		if err := r.watchedBuild(ctx, follow); err != nil {
			return err
		}
		if first {
			r.ui.Err.Println(r.ui.Err.Dim("Watching for changes. Press Ctrl-C to stop."))
		}
		if err := r.awaitChange(ctx, watcher); err != nil {
			return err
		}
	}
}

// watchedBuild follows the inputs before it reports, so that no edit made on seeing the report is missed.
func (r *bundleRun) watchedBuild(ctx context.Context, follow func() error) error {
	defer runtime.GC() // while nobody is waiting
	built, elapsed, buildErr := r.build(ctx)
	if err := cmp.Or(ctx.Err(), follow()); err != nil {
		return err
	}
	if buildErr != nil {
		r.printOnce(diag.From(buildErr))
		return nil
	}
	return r.print(built, elapsed)
}

// awaitChange passes over changes to the outputs, which a glob may match.
func (r *bundleRun) awaitChange(ctx context.Context, watcher *watch.Watcher) error {
	isInput := func(path string) bool {
		return !slices.ContainsFunc(r.project.Views, func(view project.View) bool { return view.Entry != "" && view.Out == path })
	}
	for {
		if changed, err := watcher.Wait(ctx); err != nil || slices.ContainsFunc(changed, isInput) {
			return err
		}
	}
}
