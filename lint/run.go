package lint

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/app/views"
	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/atomicfile"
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
	old, err := j.oldRelease(ctx)
	if err != nil {
		return nil, withTimeoutHelp(err)
	}
	return j.judge(ctx, func(ctx context.Context, in gather.Input, b *pendingBrowser) (*facts.App, error) {
		known, err := gather.Everything(ctx, in, j.calls)
		if err != nil {
			return nil, err
		}
		if err := j.runViews(ctx, b, known, in.Server); err != nil {
			return nil, err
		}
		gather.AddNoise(known, in.Server)
		return known, j.compareAndSave(ctx, b, known, in.Server, old)
	})
}

// A learner gets the facts about an app whose views are built, and whose server and browser have been started.
type learner func(context.Context, gather.Input, *pendingBrowser) (*facts.App, error)

// judge applies the rules to what is learned of the app.
func (j *job) judge(ctx context.Context, learn learner) (*Report, error) {
	known, err := j.examine(ctx, learn)
	if faults, unbuilt := errors.AsType[buildFailure](err); unbuilt {
		return j.newReport(rules.Unbuilt(faults.List, j.settings)), faults.List
	}
	if err != nil {
		return nil, withTimeoutHelp(err)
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

func withTimeoutHelp(err error) error {
	if _, slow := errors.AsType[client.TimeoutError](err); slow {
		return diag.Errorf("%w", err).WithHelp("check that it is an MCP server on this transport; if it is only slow, raise --timeout")
	}
	return err
}

// A job is Options that have been checked, and merged with the project's settings.
type job struct {
	Options
	project  *project.Project
	settings rules.Settings
	calls    []project.Scenario
	server   app.Options
	album    *gallery.Album // nil if no picture is wanted
	// only, if not nil, lists the only tools that the report is about.
	only []string
	// needsBrowser is set if there is no point in going on without one.
	needsBrowser bool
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
	if opts.Submit != "" {
		d, err := directory.Lookup(opts.Submit)
		if err != nil {
			return nil, err
		}
		j.settings = j.settings.Submitting(d)
	}
	if err := j.keepScenarios(); err != nil {
		return nil, err
	}
	j.needsBrowser = j.Screenshots != ""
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

// keepScenarios drops those that were not named, if any was.
func (j *job) keepScenarios() error {
	if len(j.Scenarios) == 0 {
		return nil
	}
	for _, name := range j.Scenarios {
		if _, err := j.project.Scenario(name); err != nil {
			return err
		}
	}
	j.project.Scenarios = slices.DeleteFunc(j.project.Scenarios, func(s project.Scenario) bool { return !slices.Contains(j.Scenarios, s.Name) })
	for _, scenario := range slices.Concat(j.project.Scenarios, j.calls) {
		j.only = append(j.only, scenario.Tool)
	}
	return nil
}

func (j *job) readOptions() error {
	if j.Timeout < 0 {
		return diag.Errorf("--timeout %s is negative", j.Timeout).WithHelp("give a duration such as 45s or 2m")
	}
	if len(j.Scenarios) > 0 && (j.CallAll || j.Snapshot != "" || j.Against != "" || j.Submit != "") {
		return diag.Errorf("--scenario checks a part of the app, and --call-all, --snapshot, --against and --submit need all of it").WithHelp("leave one out")
	}
	if j.NoBrowser && j.Screenshots != "" {
		return diag.Errorf("--screenshots needs the browser").WithHelp("leave out --no-browser")
	}
	if j.Screenshots != "" {
		if err := atomicfile.Check(filepath.Join(j.Screenshots, "view.png")); err != nil {
			return err
		}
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

// examine starts the app and the browser, and stops them once it has learned the facts.
func (j *job) examine(ctx context.Context, learn learner) (*facts.App, error) {
	in := gather.Input{Project: j.project, Hosts: j.settings.Hosts(), AllowOrigins: j.AllowOrigins, Only: j.only != nil, Timeout: j.Timeout, Progress: j.Progress}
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
	return learn(ctx, in, browser)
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
