package drive

import (
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// MaxClicks bounds the clicks on one view, for one result in one host.
const MaxClicks = 30

// failure is the text of the error result that each view is given.
const failure = "The tool failed: the upstream service is unavailable (simulated by mcpapp lint)."

// A job is the mountings of one view in one host, for one call.
type job struct {
	*Options
	app  *facts.App
	view *facts.View
	host *profile.Host
	call *facts.Call // nil if the view has none
	// failing is set for the one job of each tool that also tries an error result.
	failing bool
	// hangs is shared by a view's jobs, since each hang costs most of the timeout.
	hangs *atomic.Bool
	album string // starts the names of its screenshots

	runs []*record.Run
}

// plan lists the jobs for an app, in the order in which their runs are reported.
func plan(app *facts.App, options *Options) []*job {
	var jobs []*job
	names := albumNames{}
	for _, view := range app.Views {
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
				j := &job{Options: options, app: app, view: view, host: host, call: call, hangs: hangs}
				j.failing = call != nil && !slices.ContainsFunc(calls[:i], func(c *facts.Call) bool { return c.Tool == call.Tool && c.Good() })
				j.album = names.albumFor(j)
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

// A scene is one way to mount the job's view.
type scene struct {
	name   string
	theme  string
	result json.RawMessage // nil for none
}

func (j *job) do(ctx context.Context, s *stage) error {
	j.Progress(j.view.Name())
	light := scene{name: "light", theme: "light"}
	if j.call != nil {
		light.result = j.call.Result.Raw
	}
	m, err := j.mount(ctx, s, light)
	if err != nil {
		return err
	}
	// Without a handshake or a good result, no other scene would show anything new.
	if !m.usable() || j.call == nil || !j.call.Good() {
		m.finish()
		return nil
	}
	if err := j.explore(ctx, m); err != nil {
		return err
	}
	scenes := []scene{{name: "dark", theme: "dark", result: light.result}}
	if j.failing {
		scenes = append(scenes, scene{name: "error", theme: "light", result: protocol.ErrorResult(failure).Raw})
	}
	for _, sc := range scenes {
		if s.spoiled {
			break
		}
		if m, err = j.mount(ctx, s, sc); err != nil {
			return err
		}
		m.finish()
	}
	return nil
}

// explore clicks one control of each kind, and finishes m. What a click reveals
// comes first, since the next click may hide it again. If clicks have put other
// controls out of reach, it mounts the view afresh.
func (j *job) explore(ctx context.Context, m *mount) error {
	initial, err := m.controls(ctx)
	if err != nil {
		return err
	}
	t := tour{tried: map[string]bool{}, initial: initial}
	for {
		fresh, err := t.visit(ctx, m)
		if err != nil {
			return err
		}
		left := t.untried(initial)
		if t.clicks == MaxClicks {
			m.unclicked = len(left)
		}
		m.finish()
		if fresh || len(left) == 0 || t.clicks == MaxClicks || m.stage.spoiled {
			return nil
		}
		if m, err = j.mount(ctx, m.stage, scene{theme: m.scene.theme, result: m.scene.result}); err != nil {
			return err
		}
	}
}

// A tour remembers which kinds of control have been clicked, across mountings.
type tour struct {
	initial []string
	tried   map[string]bool
	clicks  int
}

func (t *tour) untried(kinds []string) []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return t.tried[kind] })
}

// visit clicks all that it can reach in one mounting, and reports whether that was nothing.
func (t *tour) visit(ctx context.Context, m *mount) (fresh bool, err error) {
	for fresh = true; t.clicks < MaxClicks && m.usable(); fresh = false {
		kinds, err := m.controls(ctx)
		if err != nil {
			return fresh, err
		}
		if clicked, err := t.clickOne(ctx, m, t.untried(kinds), fresh); !clicked || err != nil {
			return fresh, err
		}
	}
	return fresh, nil
}

func (t *tour) clickOne(ctx context.Context, m *mount, kinds []string, fresh bool) (bool, error) {
	revealed := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return slices.Contains(t.initial, kind) })
	for _, kind := range slices.Concat(revealed, kinds) {
		clicked, err := m.click(ctx, kind, t.clicks+1)
		// What is covered even before the first click will never be reached.
		t.tried[kind] = clicked || fresh
		if clicked || err != nil {
			t.clicks++
			return clicked, err
		}
	}
	return false, nil
}
