package driver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/mcp/protocol"
)

// MaxMessages is how many messages a view may send in one step.
const MaxMessages = 500

// errBroken ends a step in which the view broke down. That is a fact, and no failure of the driver's.
var errBroken = errors.New("the view broke down")

// MountOptions say which view is shown, in which host, and with what.
type MountOptions struct {
	HTML  string
	UI    protocol.UI
	Host  *profile.Host
	Theme string

	// Tools are all of the server's, and Tool is the one whose call the view shows, if any.
	Tools []protocol.Tool
	Tool  protocol.Tool
	// Without a Result, the view is given neither that nor the Arguments.
	Arguments, Result json.RawMessage
	Origin            record.Origin

	// Answer answers the requests that the view has for the server. It may be called concurrently.
	Answer func(context.Context, Request) Answer
	// LooksUnfinished tells a screen that is still loading, which is given some more time.
	LooksUnfinished func(*record.Screen) bool
	// Offline keeps the view from reaching even the origins that it declares.
	Offline bool
	// Timeout bounds each wait for the view.
	Timeout time.Duration
}

// A View is a view that is mounted in a tab, until the tab is given another.
type View struct {
	options MountOptions
	tab     *Tab

	// run is the page's record as of the last step that ended, and notes is what the driver adds to its steps.
	run   record.Run
	notes []stepNote

	held    []heldRequest // the view's requests that have no answer yet
	ready   bool          // the handshake is done
	broken  bool
	refused bool // an action led to a refusal, whose effects would mislead later steps
}

type stepNote struct {
	id         int
	action     *action.Action
	control    *record.Control
	withheld   []diag.Obstacle
	unfinished bool
}

// A scene is what web/page.ts mounts.
type scene struct {
	Frame       sandbox.Frame   `json:"frame"`
	Theme       string          `json:"theme"`
	Width       int             `json:"width"`
	MaxMessages int             `json:"maxMessages"`
	Tools       []protocol.Tool `json:"tools,omitempty"`
	Tool        json.RawMessage `json:"tool,omitempty"`
	Arguments   json.RawMessage `json:"arguments,omitempty"`
	Result      json.RawMessage `json:"result,omitempty"`
}

// Mount shows a view, and returns once it has loaded and come to rest. save may be nil.
func (t *Tab) Mount(ctx context.Context, o MountOptions, save SaveScreenshot) (*View, error) {
	v := &View{options: o, tab: t, notes: []stepNote{{}}}
	v.run = record.Run{Host: o.Host.Name, Theme: o.Theme, Result: o.Result}
	t.page.Admit(v.admission())
	err := v.ask(ctx, "mount", scene{
		Frame: t.sandbox.Frame(o.Host, o.HTML, o.UI), Theme: o.Theme, Width: Width, MaxMessages: MaxMessages,
		Tools: o.Tools, Tool: o.Tool.Raw, Arguments: o.Arguments, Result: o.Result,
	}, nil)
	if err == nil {
		err = v.load(ctx, save)
	}
	return v, v.conclude(ctx, err)
}

// Usable reports whether there is any point in a further action.
func (v *View) Usable() bool { return v.run.Handshake.Complete() && !v.broken && !v.refused }

// Record returns all that the view has done so far.
func (v *View) Record() *record.Run {
	run := v.run
	run.Tool, run.Origin, run.Unreachable = v.options.Tool.Name, v.options.Origin, v.misses()
	run.Steps = slices.Clone(run.Steps)
	for _, note := range v.notes {
		i := slices.IndexFunc(run.Steps, func(step record.Step) bool { return step.ID == note.id })
		if i >= 0 {
			run.Steps[i].Action, run.Steps[i].Withheld, run.Steps[i].Unfinished = note.action, note.withheld, note.unfinished
		} else if v.tab.hung { // the page could not tell of this step
			run.Steps = append(run.Steps, record.Step{ID: note.id, Action: note.action, Control: note.control, Breakdown: record.Hung})
			return &run
		}
	}
	if v.tab.hung {
		run.Steps = append(run.Steps, record.Step{ID: v.note().id + 1, Breakdown: record.Hung})
	}
	return &run
}

func (v *View) note() *stepNote { return &v.notes[len(v.notes)-1] }

// patience is how long a view may keep the browser from answering. It leaves time to report that within the timeout.
func (v *View) patience() time.Duration { return v.options.Timeout * 2 / 3 }

// within runs something that needs the tab, and takes it for hung if that is too slow.
func (v *View) within(ctx context.Context, act func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, v.patience())
	defer cancel()
	err := act(bounded)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil && bounded.Err() != nil:
		v.tab.hung = true
		return errBroken
	}
	return err
}

// ask calls a function of web/page.ts.
func (v *View) ask(ctx context.Context, function string, argument, result any) error {
	return v.within(ctx, func(ctx context.Context) error { return v.tab.page.Call(ctx, function, argument, result) })
}

// conclude ends a step that returned err, and brings the record up to date.
func (v *View) conclude(ctx context.Context, err error) error {
	if err != nil && !errors.Is(err, errBroken) {
		return err
	}
	v.broken = err != nil
	if v.tab.hung {
		return nil
	}
	var run record.Run
	if err := v.ask(ctx, "view.record", nil, &run); err != nil {
		return v.conclude(ctx, err)
	}
	v.run = run
	return nil
}
