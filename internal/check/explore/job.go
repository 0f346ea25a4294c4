package explore

import (
	"context"
	"slices"
	"sync/atomic"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// failure is the text of the error result that each view is given.
const failure = "The tool failed: the upstream service is unavailable (simulated by mcpapp lint)."

// A job is the mountings of one view in one host, for one call.
type job struct {
	options Options
	view    *facts.View
	host    *profile.Host
	call    *facts.Call // nil if the view has none
	// failing is set for the one job of each tool that also tries an error result.
	failing bool
	// hangs is shared by a view's jobs, since each hang costs most of the timeout.
	hangs            *atomic.Bool
	screenshotPrefix string

	runs []*record.Run
}

// plan lists the jobs for an app, in the order in which their runs are reported.
func plan(known *facts.App, options Options) []*job {
	var jobs []*job
	prefixes := usedPrefixes{}
	for _, view := range known.Views {
		if view.Page == nil {
			continue
		}
		calls := slices.DeleteFunc(slices.Clone(view.Calls), func(c *facts.Call) bool { return c.Malformed != "" })
		if len(calls) == 0 {
			calls = []*facts.Call{nil}
		}
		hangs := new(atomic.Bool)
		for _, host := range options.Hosts {
			for i, call := range calls {
				j := &job{options: options, view: view, host: host, call: call, hangs: hangs}
				j.failing = call != nil && !slices.ContainsFunc(calls[:i], func(c *facts.Call) bool { return c.Tool == call.Tool && c.Good() })
				j.screenshotPrefix = prefixes.next(j)
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

// tool returns the tool whose call the view shows, or would show. It may be the zero Tool.
func (j *job) tool() protocol.Tool {
	switch {
	case j.call != nil:
		return j.call.Tool.Tool
	case len(j.view.Tools) > 0:
		return j.view.Tools[0].Tool
	}
	return protocol.Tool{}
}

// plain returns the options that mount the job's view with its call's own result, in the light theme.
func (j *job) plain() driver.MountOptions {
	o := driver.MountOptions{
		HTML: j.view.HTML, UI: j.view.UI, Host: j.host, Theme: "light",
		Tools: j.options.Server.Tools(), Tool: j.tool(),
		Answer: j.answer, LooksUnfinished: rules.LooksUnfinished, Offline: j.options.Offline, Timeout: j.options.Timeout,
	}
	if j.call != nil {
		o.Arguments, o.Result, o.Origin.Data = j.call.Arguments, j.call.Result.Raw, j.call.Source
	}
	return o
}

func (j *job) do(ctx context.Context, tab *driver.Tab) error {
	j.options.Progress(j.view.Name())
	view, err := tab.Mount(ctx, j.plain(), j.screenshot("light"))
	if err != nil {
		return err
	}
	// Without a handshake or a good result, no other mounting would show anything new.
	if !view.Usable() || j.call == nil || !j.call.Good() {
		j.runs = append(j.runs, view.Record())
		return nil
	}
	if err := newExplorer(j, tab).explore(ctx, view); err != nil {
		return err
	}
	dark := j.plain()
	dark.Theme = "dark"
	if err := j.load(ctx, tab, dark, "dark"); err != nil || !j.failing {
		return err
	}
	failed := j.plain()
	failed.Result, failed.Origin.Variation = protocol.ErrorResult(failure).Raw, record.ErrorResult
	return j.load(ctx, tab, failed, "error")
}

// load mounts the view and does nothing with it.
func (j *job) load(ctx context.Context, tab *driver.Tab, options driver.MountOptions, state string) error {
	if tab.Hung() {
		return nil
	}
	view, err := tab.Mount(ctx, options, j.screenshot(state))
	if err == nil {
		j.runs = append(j.runs, view.Record())
	}
	return err
}
