package driver

import (
	"cmp"
	"context"

	"mcpapp/internal/host/action"
	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/record"
)

// Choices lists what a user could do now, in the order of the page.
func (v *View) Choices(ctx context.Context) (choices []action.Choice, err error) {
	err = v.inspect(ctx, "view.choices", nil, &choices)
	return choices, err
}

// ActionsFor returns the actions that make a choice, or none if its control cannot be reached.
// With other set, they use another row or another value than they otherwise would.
func (v *View) ActionsFor(ctx context.Context, kind string, other bool) (actions []action.Action, err error) {
	err = v.inspect(ctx, "view.actionsFor", map[string]any{"kind": kind, "other": other}, &actions)
	return actions, err
}

// An aim is a step that has begun, with the input that is still to be sent for it.
type aim struct {
	Step    int             `json:"step"`
	Control *record.Control `json:"control,omitempty"`
	// Point is where to click or to hover, Text what to type after that click, and Key what to press.
	Point *browser.Point `json:"point,omitempty"`
	Text  *string        `json:"text,omitempty"`
	Key   string         `json:"key,omitempty"`
	// Drop is where a drag from Point ends.
	Drop *drop `json:"drop,omitempty"`
}

type drop struct {
	browser.Point
	IsNative bool `json:"isNative"`
}

// Do performs an action, and follows the view until it rests. It does nothing, and
// returns false, if the target is not there or is covered. save may be nil.
func (v *View) Do(ctx context.Context, a action.Action, save SaveScreenshot) (done bool, err error) {
	if v.broken {
		return false, nil
	}
	if a.Host != nil && a.Host.Width > 0 {
		if err := v.tab.fit(ctx, a.Host.Width, v.options.Touch); err != nil {
			return false, err
		}
	}
	var begun *aim
	if err := v.ask(ctx, "view.aim", a, &begun); err != nil {
		return true, v.conclude(ctx, err)
	}
	if begun == nil {
		return false, nil
	}
	v.horizon = cmp.Or(v.options.ActionHorizon, Horizon)
	v.notes = append(v.notes, stepNote{id: begun.Step, action: &a, control: begun.Control})
	if err = v.within(ctx, func(ctx context.Context) error { return v.send(ctx, a, begun) }); err == nil {
		err = v.react(ctx, save)
	}
	return true, v.conclude(ctx, err)
}

func (v *View) send(ctx context.Context, a action.Action, input *aim) error {
	page := v.tab.page
	switch {
	case input.Key != "":
		return page.Press(ctx, input.Key)
	case input.Point == nil: // the page has done it all
		return nil
	case a.Hover != nil:
		return page.Hover(ctx, *input.Point)
	case input.Drop != nil:
		return page.Drag(ctx, *input.Point, input.Drop.Point, input.Drop.IsNative)
	}
	if err := page.Click(ctx, *input.Point, v.tab.beside(input.Point.Y)); err != nil || input.Text == nil {
		return err
	}
	return page.Replace(ctx, *input.Text)
}

// Leave takes the pointer off the view, so that what a hover showed is not put down to the next action.
func (v *View) Leave(ctx context.Context) error {
	if v.broken {
		return nil
	}
	err := v.ask(ctx, "view.mark", nil, nil)
	if err == nil {
		err = v.within(ctx, func(ctx context.Context) error { return v.tab.page.Hover(ctx, v.tab.beside(0)) })
	}
	if err == nil {
		err = v.drain(ctx)
	}
	if err == nil {
		err = v.follow(ctx, false)
	}
	return v.conclude(ctx, err)
}
