package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/browser"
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
	HTML, MIMEType string
	UI             protocol.UI // as [profile.Host.Read] returns it
	Host           *profile.Host
	// Theme is the host's, and SystemTheme the view's prefers-color-scheme.
	Theme, SystemTheme string
	// Width is the frame's. Zero means [Width].
	Width int
	// Touch shows the view on a phone.
	Touch bool

	// Tools are all of the server's, and Tool is the one whose call the view shows, if any.
	Tools []protocol.Tool
	Tool  protocol.Tool
	// Without a Result, the view is given neither that nor the Arguments.
	Arguments, Result json.RawMessage
	Origin            record.Origin
	// ViewState is what an earlier mounting has saved, if anything.
	ViewState json.RawMessage
	// PartialArguments, if set, are sent just before the Arguments. Cancel ends the call in place of a Result.
	PartialArguments json.RawMessage
	Cancel           bool
	// LoadHorizon and ActionHorizon are how long the view is followed after it loads, and after each action. Zero means [Horizon].
	LoadHorizon, ActionHorizon time.Duration
	// Transcribed keeps what only a transcript needs: the console, and what the view asks of its host.
	Transcribed bool

	// Answer answers the requests that the view has for the server. It may be called concurrently.
	Answer func(context.Context, Request) Answer
	// LooksUnfinished tells a screen that is still loading, which is given some more time. It may be nil.
	LooksUnfinished func(*record.Screen) bool
	// Offline keeps the view from reaching even the origins that it declares, other than LocalOrigin.
	Offline     bool
	LocalOrigin string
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

	horizon  time.Duration  // of the step in hand
	turns    map[string]int // how often each tool has been called
	held     []heldRequest  // the view's requests that have no answer yet
	delayed  []reply        // answers that wait for Release
	ready    bool           // the handshake is done
	broken   bool
	declined bool // the host has refused a request since the view last rested
	refused  bool // an action led to a refusal, whose effects would mislead later steps
}

type stepNote struct {
	id         int
	action     *action.Action
	control    *record.Control
	withheld   []diag.Obstacle
	answeredBy map[string]record.Answerer
	unfinished bool
	screenshot string
}

// A scene is what web/page.ts mounts.
type scene struct {
	Frame       sandbox.Frame   `json:"frame"`
	Theme       string          `json:"theme"`
	SystemTheme string          `json:"systemTheme"`
	Width       int             `json:"width"`
	MaxMessages int             `json:"maxMessages"`
	Tools       []protocol.Tool `json:"tools,omitempty"`
	Tool        json.RawMessage `json:"tool,omitempty"`
	Arguments   json.RawMessage `json:"arguments,omitempty"`
	Result      json.RawMessage `json:"result,omitempty"`
	Partial     json.RawMessage `json:"partial,omitempty"`
	ViewState   json.RawMessage `json:"viewState,omitempty"`
	Cancel      bool            `json:"cancel,omitempty"`
	Late        bool            `json:"late,omitempty"`
	Touch       bool            `json:"touch,omitempty"`
	Reviewed    bool            `json:"reviewed,omitempty"`
	Transcribed bool            `json:"transcribed"`
}

// Mount shows a view, and returns once it has loaded and come to rest. save may be nil.
func (t *Tab) Mount(ctx context.Context, o MountOptions, save SaveScreenshot) (*View, error) {
	v := &View{options: o, tab: t, notes: []stepNote{{}}, turns: map[string]int{}, horizon: cmp.Or(o.LoadHorizon, Horizon)}
	v.run = record.Run{Host: o.Host.Name, Theme: o.Theme, Result: o.Result}
	t.page.Admit(v.admission())
	if err := t.fit(ctx, cmp.Or(o.Width, Width), o.Touch); err != nil {
		return nil, err
	}
	err := v.ask(ctx, "mount", scene{
		Frame: t.sandbox.Frame(o.Host, o.MIMEType, o.HTML, o.UI), Theme: o.Theme, SystemTheme: cmp.Or(o.SystemTheme, o.Theme), Width: t.width, MaxMessages: MaxMessages,
		Tools: o.Tools, Tool: o.Tool.Raw, Arguments: o.Arguments, Result: o.Result, Partial: o.PartialArguments, Cancel: o.Cancel,
		Late: o.Origin.Variation == record.LateResult, ViewState: o.ViewState, Touch: o.Touch, Reviewed: o.Origin.Variation.Kind() == record.ForReview, Transcribed: o.Transcribed,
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
			step := &run.Steps[i]
			step.Action, step.Withheld, step.AnsweredBy = note.action, note.withheld, note.answeredBy
			step.Unfinished, step.Screenshot = note.unfinished, note.screenshot
		} else if v.tab.Lost() { // the page could not tell of this step
			run.Steps = append(run.Steps, record.Step{ID: note.id, Action: note.action, Control: note.control, Breakdown: v.tab.loss})
			return &run
		}
	}
	if v.tab.Lost() {
		run.Steps = append(run.Steps, record.Step{ID: v.note().id + 1, Breakdown: v.tab.loss})
	}
	return &run
}

func (v *View) note() *stepNote { return &v.notes[len(v.notes)-1] }

// patience is how long a view may compute without answering. It leaves time to report that within the timeout.
func (v *View) patience() time.Duration { return v.options.Timeout * 2 / 3 }

// losses are the ways in which a tab stops answering.
var losses = map[error]record.Breakdown{browser.ErrBusy: record.Hung, browser.ErrStalled: record.Stalled, browser.ErrCrashed: record.Crashed}

// within runs something that needs the tab, and gives the tab up if it stops answering.
func (v *View) within(ctx context.Context, act func(context.Context) error) error {
	err := v.tab.page.Watch(ctx, v.patience(), act)
	for cause, loss := range losses {
		if errors.Is(err, cause) {
			v.tab.loss = loss
			return errBroken
		}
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
	if v.tab.Lost() {
		return nil
	}
	var run record.Run
	closed := v.closedSteps()
	if err := v.ask(ctx, "view.record", len(closed), &run); err != nil {
		return v.conclude(ctx, err)
	}
	if run.Steps = slices.Concat(closed, run.Steps); run.Result != nil {
		run.Result = v.options.Result
	}
	v.run = run
	return nil
}

// closedSteps returns the first steps of the record, to which nothing more can be added.
func (v *View) closedSteps() []record.Step {
	isOpen := func(e record.Exchange) bool { return e.Answer == nil && !e.Failed && e.Unknown == "" }
	for i, step := range v.run.Steps {
		if i == len(v.run.Steps)-1 || slices.ContainsFunc(step.Exchanges, isOpen) {
			return v.run.Steps[:i]
		}
	}
	return nil
}
