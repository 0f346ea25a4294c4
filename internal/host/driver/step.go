package driver

import (
	"context"
	"time"

	"mcpapp/internal/host/record"
)

// Spans of the view's own time, which passes without waiting.
const (
	// slowCall is how long the calls that an action starts are kept in flight.
	slowCall = time.Second
	// Horizon is how long a view is followed after it loads, and after each action.
	Horizon = 5 * time.Second
)

// workerGrace is real time, for work that the driver cannot see, such as a worker's. Only a
// view that looks unfinished gets it.
const workerGrace = time.Second

// load follows a view from its mounting until it rests.
func (v *View) load(ctx context.Context, save SaveScreenshot) error {
	if err := v.drain(ctx); err != nil {
		return err
	}
	// A message that a timer removes again was still shown.
	if _, err := v.look(ctx, "interim"); err != nil {
		return err
	}
	screen, err := v.rest(ctx)
	for deadline := time.Now().Add(workerGrace); err == nil && v.looksUnfinished(screen) && time.Now().Before(deadline); {
		var p frameActivity
		if p, err = v.frame(ctx); err == nil && (p.Active || len(v.held) > 0) {
			screen, err = v.rest(ctx)
		}
	}
	if err == nil {
		err = v.saveScreenshot(ctx, save, screen, false)
	}
	if err != nil || len(v.held) == 0 {
		return err
	}
	return v.refuse(ctx)
}

func (v *View) looksUnfinished(screen *record.Screen) bool {
	if len(v.held) > 0 || v.note().unfinished || len(v.misses()) > 0 && !v.ready {
		return false // the reason is known
	}
	return !v.ready || v.options.Result != nil && v.options.LooksUnfinished != nil && v.options.LooksUnfinished(screen)
}

// react follows a view from an action until it rests. Timers that were set before the
// action stand still meanwhile, so that all that changes is the action's doing.
func (v *View) react(ctx context.Context, save SaveScreenshot) error {
	if err := v.awaitCalls(ctx); err != nil {
		return err
	}
	if len(v.held) > 0 {
		if err := v.holdCalls(ctx, save); err != nil {
			return err
		}
	}
	if err := v.settle(ctx, save); err != nil {
		return err
	}
	if len(v.held) == 0 {
		if err := v.begin(ctx); err != nil {
			return err
		}
		if err := v.follow(ctx, true); err != nil || len(v.held) == 0 {
			return err
		}
	}
	v.refused = true
	return v.refuse(ctx)
}

// holdCalls looks at what the view shows while the server is slow.
func (v *View) holdCalls(ctx context.Context, save SaveScreenshot) error {
	for range maxPolls {
		if ran, err := v.advance(ctx, slowCall, false); err != nil {
			return err
		} else if !ran {
			break
		}
	}
	screen, err := v.look(ctx, "interim")
	if err != nil {
		return err
	}
	return v.saveScreenshot(ctx, save, screen, true)
}

// begin starts a step for what the view does by itself.
func (v *View) begin(ctx context.Context) error {
	var id int
	err := v.ask(ctx, "view.begin", nil, &id)
	if err == nil {
		v.notes = append(v.notes, stepNote{id: id})
	}
	return err
}

// refuse tells the view that its remaining calls failed, in a step of its own.
func (v *View) refuse(ctx context.Context) error {
	for _, c := range v.held {
		v.note().withheld = append(v.note().withheld, *c.withheld)
	}
	if err := v.begin(ctx); err != nil {
		return err
	}
	for round := 0; len(v.held) > 0 && round < maxPolls; round++ {
		if err := v.failWithheld(ctx); err != nil {
			return err
		}
		if err := v.drain(ctx); err != nil {
			return err
		}
		if err := v.follow(ctx, false); err != nil {
			return err
		}
	}
	return nil
}

// settle is as rest, and also saves the picture.
func (v *View) settle(ctx context.Context, save SaveScreenshot) error {
	screen, err := v.rest(ctx)
	if err != nil {
		return err
	}
	return v.saveScreenshot(ctx, save, screen, false)
}

// rest follows the view to the horizon, and records its screen.
func (v *View) rest(ctx context.Context) (*record.Screen, error) {
	if err := v.follow(ctx, false); err != nil {
		return nil, err
	}
	screen, err := v.look(ctx, "screen")
	// A picture or a font may have been decoded since the last frame, and the view not yet have reported its size.
	if err == nil && screen.ContentHeight > screen.Height {
		if err = v.drain(ctx); err == nil {
			err = v.follow(ctx, false)
		}
		if err == nil {
			return v.look(ctx, "screen")
		}
	}
	return screen, err
}

// look records the screen as the step's "interim", "answered" or final "screen".
func (v *View) look(ctx context.Context, moment string) (screen *record.Screen, err error) {
	if err = v.ask(ctx, "view.look", moment, &screen); err == nil && screen == nil {
		err = errBroken
	}
	return screen, err
}

// awaitCalls lets time run on until an action has led to a call, which may be debounced, or plainly will not.
func (v *View) awaitCalls(ctx context.Context) error {
	err := v.drain(ctx)
	for round, ran := 0, true; err == nil && ran && len(v.held) == 0 && round < maxPolls; round++ {
		ran, err = v.advance(ctx, slowCall, false)
	}
	return err
}
