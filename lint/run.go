package lint

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/app/views"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/project"
	"mcpapp/internal/web/csp"
)

// Run lints an app. Its faults are in the report: an error means that it could not be built or
// reached. If the fault is in a view's source, there is also a report that says so.
// Each process that Run starts has ended by the time it returns.
func Run(ctx context.Context, opts Options) (*Report, error) {
	j, err := newJob(opts)
	if err != nil {
		return nil, err
	}
	known, err := j.examine(ctx)
	if _, slow := errors.AsType[client.TimeoutError](err); slow {
		err = diag.Errorf("%w", err).WithHelp("check that it is an MCP server on this transport; if it is only slow, raise --timeout")
	}
	if faults, unbuilt := errors.AsType[buildFailure](err); unbuilt {
		return j.newReport(rules.Unbuilt(faults.List, j.settings)), faults.List
	}
	if err != nil {
		return nil, err
	}
	j.Progress("applying the rules")
	// The rules only compute, so an interrupt need not wait for them.
	judged := make(chan *Report, 1)
	go func() { judged <- j.report(known) }()
	select {
	case r := <-judged:
		return r, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// A job is Options that have been checked, and merged with the project's settings.
type job struct {
	Options
	project  *project.Project
	settings rules.Settings
	calls    []project.Scenario
	server   app.Options
	album    *gallery.Album // nil if no picture is wanted
}

func newJob(opts Options) (*job, error) {
	j := &job{Options: opts}
	if err := j.readOptions(); err != nil {
		return nil, err
	}
	var err error
	if j.project, err = project.Resolve(opts.Target); err != nil {
		return nil, err
	}
	if j.settings, err = rules.NewSettings(j.project, opts.Hosts); err != nil {
		return nil, err
	}
	j.server = app.Options{StartTimeout: opts.Timeout, Policy: app.Policy{AllowCalls: slices.Concat(opts.AllowCalls, j.project.Lint.AllowCalls), CallAll: opts.CallAll}}
	j.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	if j.Screenshots != "" || j.Gallery {
		j.album = &gallery.Album{Folder: j.Screenshots, Keep: j.Gallery}
	}
	if j.Progress == nil {
		j.Progress = func(string) {}
	}
	return j, nil
}

func (j *job) readOptions() error {
	if j.Timeout < 0 {
		return diag.Errorf("--timeout %s is negative", j.Timeout).WithHelp("give a duration such as 45s or 2m")
	}
	if j.NoBrowser && j.Screenshots != "" {
		return diag.Errorf("--screenshots needs the browser").WithHelp("leave out --no-browser")
	}
	for _, origin := range j.AllowOrigins {
		if source, err := csp.ParseSource(origin); err != nil || !source.IsOrigin() {
			return diag.Errorf("--allow-origin %q is not an origin", origin).
				WithHelp("write it as scheme://host[:port], such as https://cdn.example.com or https://*.example.com")
		}
	}
	for _, text := range j.Calls {
		call, err := project.ParseCall(text)
		if err != nil {
			return err
		}
		j.calls = append(j.calls, call)
	}
	return nil
}

// examine gathers every fact about the app.
func (j *job) examine(ctx context.Context) (*facts.App, error) {
	in := gather.Input{Project: j.project, AllowOrigins: j.AllowOrigins, Timeout: j.Timeout, Progress: j.Progress}
	old, err := j.oldRelease(ctx)
	if err != nil {
		return nil, err
	}
	browser, err := j.startBrowser(ctx)
	if err != nil {
		return nil, err
	}
	defer browser.close()
	// The views come first, since a server may embed them as it starts.
	if in.Built, err = j.build(ctx); err != nil {
		return nil, err
	}
	if j.project.Server != nil {
		j.Progress("connecting to " + app.Label(j.project.Server))
		if in.Server, err = app.Connect(ctx, j.project.Server, j.server); err != nil {
			return nil, err
		}
		defer in.Server.Close()
	}
	known, err := gather.Everything(ctx, in, j.calls)
	if err != nil {
		return nil, err
	}
	if err := j.runViews(ctx, browser, known, in.Server); err != nil {
		return nil, err
	}
	gather.AddNoise(known, in.Server)
	return known, j.compareAndSave(ctx, browser, known, in.Server, old)
}

func (j *job) build(ctx context.Context) ([]*views.View, error) {
	j.Progress("building the views")
	builder := app.NewBuilder(j.project, nil)
	defer builder.Close()
	built, err := builder.Build(ctx)
	if faults, ok := errors.AsType[diag.List](err); ok {
		return nil, buildFailure{faults}
	}
	return built, err
}

// A buildFailure is the error of views whose source is at fault.
type buildFailure struct{ diag.List }
