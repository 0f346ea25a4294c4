package drive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/record"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/mcp/protocol"
)

// MaxMessages is how many messages a view may send after one stimulus.
const MaxMessages = 500

// errBroken ends a step in which the view broke down. That is a fact, and no failure of lint's.
var errBroken = errors.New("the view broke down")

// A mount is a view on a stage.
type mount struct {
	*job
	stage *stage
	scene scene

	// run is the record as of the last step that ended, and notes what drive adds to each step.
	run   record.Run
	notes []stepNote

	held      []call // the view's calls that have no answer yet
	ready     bool   // the handshake is done
	broken    bool
	stale     bool // a click led to a refusal, whose effects would mislead later steps
	unclicked int
}

type stepNote struct {
	control    *record.Control
	withheld   []diag.Obstacle
	unfinished bool
}

// mount shows the job's view, and returns once it has loaded and come to rest.
func (j *job) mount(ctx context.Context, s *stage, sc scene) (*mount, error) {
	m := &mount{job: j, stage: s, scene: sc, notes: []stepNote{{}}}
	m.run = record.Run{Host: j.host.Name, Theme: sc.theme, Result: sc.result}
	setup := struct {
		Frame       sandbox.Frame   `json:"frame"`
		Theme       string          `json:"theme"`
		Width       int             `json:"width"`
		MaxMessages int             `json:"maxMessages"`
		Tools       []protocol.Tool `json:"tools"`
		Tool        json.RawMessage `json:"tool,omitempty"`
		Arguments   json.RawMessage `json:"arguments,omitempty"`
		Result      json.RawMessage `json:"result,omitempty"`
	}{Frame: s.sandbox.Frame(j.host, j.view.HTML, j.view.UI), Theme: sc.theme, Width: Width, MaxMessages: MaxMessages, Result: sc.result}
	for _, tool := range j.app.Tools {
		setup.Tools = append(setup.Tools, tool.Tool)
	}
	if tool := j.tool(); tool != nil {
		m.run.Tool, setup.Tool = tool.Name, tool.Raw
	}
	if j.call != nil {
		setup.Arguments = j.call.Arguments
	}
	s.tab.Admit(j.admission(s))
	err := m.ask(ctx, "mount", setup, nil)
	if err == nil {
		err = m.load(ctx)
	}
	return m, m.conclude(ctx, err)
}

// tool returns the tool whose call the view shows, or would show. It may be nil.
func (j *job) tool() *facts.Tool {
	switch {
	case j.call != nil:
		return j.call.Tool
	case len(j.view.Tools) > 0:
		return j.view.Tools[0]
	}
	return nil
}

// usable reports whether there is any point in clicking.
func (m *mount) usable() bool { return m.run.Handshake.Complete() && !m.broken && !m.stale }

// patience is how long a view may keep the browser from answering. It leaves time to report that within the timeout.
func (m *mount) patience() time.Duration { return m.Timeout * 2 / 3 }

// within runs something that needs the tab, and takes it for hung if that is too slow.
func (m *mount) within(ctx context.Context, act func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, m.patience())
	defer cancel()
	err := act(bounded)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil && bounded.Err() != nil:
		m.stage.spoiled = true
		m.hangs.Store(true)
		return errBroken
	}
	return err
}

// ask calls a function of web/stage.ts.
func (m *mount) ask(ctx context.Context, function string, argument, result any) error {
	return m.within(ctx, func(ctx context.Context) error { return m.stage.tab.Call(ctx, function, argument, result) })
}

// conclude ends a step that returned err, and brings the record up to date.
func (m *mount) conclude(ctx context.Context, err error) error {
	if err != nil && !errors.Is(err, errBroken) {
		return err
	}
	m.broken = err != nil
	if m.stage.spoiled {
		return nil
	}
	var run record.Run
	if err := m.ask(ctx, "stage.record", nil, &run); err != nil {
		return m.conclude(ctx, err)
	}
	run.Tool = m.run.Tool
	m.run = run
	return nil
}

// finish adds the mounting's record to the job's.
func (m *mount) finish() {
	run := m.run
	if m.stage.spoiled {
		hung := record.Step{Breakdown: record.Hung}
		if len(m.notes) > len(run.Steps) {
			hung.Control = m.notes[len(run.Steps)].control
		}
		run.Steps = append(run.Steps, hung)
	}
	for i, note := range m.notes[:min(len(m.notes), len(run.Steps))] {
		run.Steps[i].Withheld, run.Steps[i].Unfinished = note.withheld, note.unfinished
	}
	run.Unreachable, run.Unclicked = m.misses(), m.unclicked
	m.runs = append(m.runs, &run)
}

func (m *mount) note() *stepNote { return &m.notes[len(m.notes)-1] }

// controls lists the kinds of control in sight.
func (m *mount) controls(ctx context.Context) (kinds []string, err error) {
	if err := m.ask(ctx, "stage.controls", nil, &kinds); err != nil {
		return nil, m.conclude(ctx, err)
	}
	return kinds, nil
}

// click clicks a control of a kind, if one can be reached, and follows the view until it rests.
func (m *mount) click(ctx context.Context, kind string, number int) (clicked bool, err error) {
	var aim struct {
		Control *record.Control
		Point   *browser.Point
	}
	if m.broken {
		return false, nil
	}
	if err = m.ask(ctx, "stage.aim", kind, &aim); err == nil && aim.Control == nil {
		return false, nil
	}
	m.notes = append(m.notes, stepNote{control: aim.Control})
	if err == nil && aim.Point != nil {
		rest := browser.Point{X: Width + margin, Y: aim.Point.Y}
		err = m.within(ctx, func(ctx context.Context) error { return m.stage.tab.Click(ctx, *aim.Point, rest) })
	}
	if err == nil {
		err = m.react(ctx, fmt.Sprintf("click-%02d", number))
	}
	return true, m.conclude(ctx, err)
}
