package lint

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/check/transcript"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/record"
	"mcpapp/internal/project"
)

// PlayOptions say which view [Play] shows, and how.
type PlayOptions struct {
	Target Target
	// Scenario names one of the project's, and Call is written TOOL or TOOL=JSON. With
	// neither, it is the first scenario that has a view, or else the only tool that has one.
	Scenario, Call string
	// Sample shows a made-up result, in place of a Call of a tool that may write.
	Sample bool
	// Steps replace the scenario's: a list as JSON, or @ and the name of a file that has one.
	Steps string
	// Variation is as a finding names it.
	Variation string

	// Unless they are set, Host is the project's first, Theme is light, and Width is that of a phone.
	Host, Theme string
	Width       int

	// These are as in [Options].
	AllowCalls  []string
	Offline     bool
	Screenshots string
	Timeout     time.Duration
	Progress    func(status string)
}

// A Transcript is what a view did, step by step. It marshals to the documented JSON.
type Transcript = transcript.Transcript

// Play shows one view, takes a scenario's steps in it, and tells what happened. It explores
// nothing. Its errors, and what it may call, are as for [Run].
func Play(ctx context.Context, opts PlayOptions) (*Transcript, error) {
	p, err := newPlayer(opts)
	if err != nil {
		return nil, err
	}
	report, err := p.judge(ctx, p.show)
	if report == nil {
		return nil, err
	}
	t := transcript.New(p.shown, p.settings.Hosts()[0])
	t.Variation, t.Findings, t.Skipped = opts.Variation, report.Findings, report.Skipped
	redact := app.Redactor(p.project.Server)
	t.Hide(func(text string) string { return p.mask(redact(text)) })
	return t, err
}

// A player is a job that shows one call.
type player struct {
	*job
	opts PlayOptions
	// takesSample is set if a tool that may write is not to be called.
	takesSample bool
	// wanted is what to play. It may be no more than steps until the server's tools are known.
	wanted project.Scenario
	shown  *record.Run
	mask   func(string) string
}

func newPlayer(opts PlayOptions) (*player, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	j, err := newJob(Options{
		Target: opts.Target, Hosts: strings.Fields(opts.Host), AllowCalls: opts.AllowCalls,
		Offline: opts.Offline, Screenshots: opts.Screenshots, Timeout: opts.Timeout, Progress: opts.Progress,
	})
	if err != nil {
		return nil, err
	}
	j.needsBrowser, j.settings = true, j.settings.For(j.settings.Hosts()[0])
	p := &player{job: j, opts: opts, takesSample: opts.Sample, shown: new(record.Run), mask: func(text string) string { return text }}
	if opts.Scenario != "" {
		p.wanted, err = j.project.Scenario(opts.Scenario)
	} else if opts.Call != "" {
		p.wanted, err = project.ParseCall(opts.Call)
	}
	if err != nil {
		return nil, err
	}
	return p, p.takeSteps()
}

func (o PlayOptions) check() error {
	const minWidth, maxWidth = 200, 3000
	switch {
	case o.Scenario != "" && o.Call != "":
		return diag.Errorf("--scenario and --call both say what to show").WithHelp("leave one out")
	case o.Sample && (o.Scenario != "" || strings.Contains(o.Call, "=")):
		return diag.Errorf("--sample makes up the arguments too").WithHelp("give it just the tool's name, as --call TOOL")
	case o.Host == "all" || strings.Contains(o.Host, ","):
		return diag.Errorf("a run is in one host").WithHelp("`mcpapp lint --scenario NAME --host all` plays a scenario in each")
	case !slices.Contains([]string{"", "light", "dark"}, o.Theme):
		return diag.Errorf("unknown theme %q", o.Theme).WithHelp("it is light or dark")
	case o.Width != 0 && (o.Width < minWidth || o.Width > maxWidth):
		return diag.Errorf("--width %d is out of range", o.Width).WithHelp("give from %d to %d pixels", minWidth, maxWidth)
	}
	return checkVariation(record.Variation(o.Variation))
}

// checkVariation checks the kind. Which fields and tools can be varied is known only after a call, which may write.
func checkVariation(v record.Variation) error {
	if v == "" || slices.Contains(record.Kinds, v.Kind()) {
		return nil
	}
	names := make([]string, len(record.Kinds))
	for i, kind := range record.Kinds {
		names[i] = string(kind)
	}
	return diag.Errorf("there is no variation %q", v.Kind()).WithHelp("%s", suggest.Help(string(v.Kind()), names))
}

func (p *player) takeSteps() (err error) {
	if p.opts.Steps != "" {
		p.wanted, err = p.wanted.WithSteps(p.opts.Steps)
	}
	return err
}

// show gets the result that is wanted, and plays the steps in its view.
func (p *player) show(ctx context.Context, in gather.Input, b *pendingBrowser) (*facts.App, error) {
	if err := p.chooseByDefault(in); err != nil {
		return nil, err
	}
	script, err := gather.Script(in.Server, p.wanted)
	if err != nil {
		return nil, err
	}
	known, err := p.reach(ctx, in)
	if err != nil {
		return nil, err
	}
	showing := explore.Showing{Script: script, Theme: cmp.Or(p.opts.Theme, "light"), Width: p.opts.Width, Variation: record.Variation(p.opts.Variation)}
	if showing.View, showing.Call, err = p.find(known); err != nil || showing.View.Page == nil {
		return known, err // a rule says why the view cannot be read
	}
	driver, err := b.wait(p.Progress)
	if err != nil {
		return nil, err
	}
	p.shown, showing.View.Runs, err = explore.Show(ctx, driver, showing, p.exploring(in.Server))
	gather.AddNoise(known, in.Server)
	p.mask = rules.MaskOf(known).Text
	return known, err
}
