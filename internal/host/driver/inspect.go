package driver

// This file holds what a scenario asks of a view, beyond its actions.

import (
	"context"
	"time"

	"mcpapp/internal/host/action"
)

// Text returns every line of text that the view shows now.
func (v *View) Text(ctx context.Context) (lines []string, err error) {
	err = v.inspect(ctx, "view.text", nil, &lines)
	return lines, err
}

// Outline returns the view's screen as lines of roles, names, values and text.
func (v *View) Outline(ctx context.Context) (lines []string, err error) {
	err = v.inspect(ctx, "view.outline", nil, &lines)
	return lines, err
}

// Check returns why a step's action cannot be done now, or how its control is not as it expects. It is nil if all is well.
func (v *View) Check(ctx context.Context, step action.Step) (miss *action.Miss, err error) {
	err = v.inspect(ctx, "view.check", step, &miss)
	return miss, err
}

// inspect asks a question that changes nothing. A view that has broken down leaves the result as it is.
func (v *View) inspect(ctx context.Context, function string, argument, result any) error {
	if v.broken {
		return nil
	}
	if err := v.ask(ctx, function, argument, result); err != nil {
		return v.conclude(ctx, err)
	}
	return nil
}

// Wait lets some of the view's time pass, as a step of its own. save may be nil.
func (v *View) Wait(ctx context.Context, span time.Duration, save SaveScreenshot) error {
	if v.broken {
		return nil
	}
	v.horizon += span
	err := v.begin(ctx)
	if err == nil {
		err = v.follow(ctx, true)
	}
	if err == nil {
		err = v.settle(ctx, save)
	}
	if err == nil && len(v.held) > 0 {
		err = v.refuse(ctx)
	}
	return v.conclude(ctx, err)
}

// Broken reports whether the view has broken down, so that nothing more can be done with it.
func (v *View) Broken() bool { return v.broken }
