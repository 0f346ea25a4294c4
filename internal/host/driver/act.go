package driver

import (
	"context"

	"mcpapp/internal/host/action"
	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/record"
)

// Controls lists the kinds of control in sight. Two controls are of one kind if they only repeat a row.
func (v *View) Controls(ctx context.Context) (kinds []string, err error) {
	if err := v.ask(ctx, "view.controls", nil, &kinds); err != nil {
		return nil, v.conclude(ctx, err)
	}
	return kinds, nil
}

// ActionOn returns what a user could do with a control of a kind, or nil if none can be reached.
func (v *View) ActionOn(ctx context.Context, kind string) (a *action.Action, err error) {
	if v.broken {
		return nil, nil
	}
	if err := v.ask(ctx, "view.actionOn", kind, &a); err != nil {
		return nil, v.conclude(ctx, err)
	}
	return a, nil
}

// An aim is a step that has begun.
type aim struct {
	Step    int             `json:"step"`
	Control *record.Control `json:"control,omitempty"`
	// Point is where to click. There is none if the probe has worked the control itself.
	Point *browser.Point `json:"point,omitempty"`
}

// Do performs an action, and follows the view until it rests. It does nothing, and
// returns false, if the target is not there or is covered. save may be nil.
func (v *View) Do(ctx context.Context, a action.Action, save SaveScreenshot) (done bool, err error) {
	var begun *aim
	if err := v.ask(ctx, "view.aim", a, &begun); err != nil {
		return true, v.conclude(ctx, err)
	}
	if begun == nil {
		return false, nil
	}
	v.notes = append(v.notes, stepNote{id: begun.Step, action: &a, control: begun.Control})
	if at := begun.Point; at != nil {
		rest := browser.Point{X: Width + margin, Y: at.Y}
		err = v.within(ctx, func(ctx context.Context) error { return v.tab.page.Click(ctx, *at, rest) })
	}
	if err == nil {
		err = v.react(ctx, save)
	}
	return true, v.conclude(ctx, err)
}
