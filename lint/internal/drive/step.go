package drive

import (
	"context"
	"time"

	"mcpapp/internal/host/record"
)

// Spans of the view's own time, which passes without waiting.
const (
	// slowCall is how long the calls that a click starts are kept in flight.
	slowCall = time.Second
	// Horizon is how long a view is followed after it loads, and after each click.
	Horizon = 5 * time.Second
)

// benefitOfDoubt is real time, for work that lint cannot see, such as a worker's. Only a
// view that looks unfinished gets it.
const benefitOfDoubt = time.Second

// load follows a view from its mounting until it rests.
func (m *mount) load(ctx context.Context) error {
	if err := m.drain(ctx); err != nil {
		return err
	}
	// A message that a timer removes again was still shown.
	if _, err := m.look(ctx, "interim"); err != nil {
		return err
	}
	screen, err := m.rest(ctx)
	for deadline := time.Now().Add(benefitOfDoubt); err == nil && m.looksUnfinished(screen) && time.Now().Before(deadline); {
		var p pulse
		if p, err = m.frame(ctx); err == nil && (p.Active || len(m.held) > 0) {
			screen, err = m.rest(ctx)
		}
	}
	if err == nil {
		err = m.photograph(ctx, m.scene.name, screen)
	}
	if err != nil || len(m.held) == 0 {
		return err
	}
	return m.refuse(ctx)
}

func (m *mount) looksUnfinished(screen *record.Screen) bool {
	if len(m.held) > 0 || m.note().unfinished || len(m.misses()) > 0 && !m.ready {
		return false // the reason is known
	}
	return !m.ready || m.scene.result != nil && (screen.Blank() || screen.Waiting() != "")
}

// react follows a view from a click until it rests. Timers that were set before the
// click stand still meanwhile, so that all that changes is the click's doing.
func (m *mount) react(ctx context.Context, name string) error {
	if err := m.awaitCalls(ctx); err != nil {
		return err
	}
	if len(m.held) > 0 {
		if err := m.holdCalls(ctx, name); err != nil {
			return err
		}
	}
	screen, err := m.rest(ctx)
	if err == nil {
		err = m.photograph(ctx, name, screen)
	}
	if err != nil {
		return err
	}
	if len(m.held) == 0 {
		if err := m.begin(ctx); err != nil {
			return err
		}
		if err := m.follow(ctx, true); err != nil || len(m.held) == 0 {
			return err
		}
	}
	m.stale = true
	return m.refuse(ctx)
}

// holdCalls looks at what the view shows while the server is slow.
func (m *mount) holdCalls(ctx context.Context, name string) error {
	for range maxPolls {
		if ran, err := m.advance(ctx, slowCall, false); err != nil {
			return err
		} else if !ran {
			break
		}
	}
	screen, err := m.look(ctx, "interim")
	if err != nil {
		return err
	}
	return m.photograph(ctx, name+"-pending", screen)
}

// begin starts a step for what the view does by itself.
func (m *mount) begin(ctx context.Context) error {
	m.notes = append(m.notes, stepNote{})
	return m.ask(ctx, "stage.recorder.begin", struct{}{}, nil)
}

// refuse tells the view that its remaining calls failed, in a step of its own.
func (m *mount) refuse(ctx context.Context) error {
	for _, c := range m.held {
		m.note().withheld = append(m.note().withheld, *c.withheld)
	}
	if err := m.begin(ctx); err != nil {
		return err
	}
	for round := 0; len(m.held) > 0 && round < maxPolls; round++ {
		if err := m.answerWithheld(ctx); err != nil {
			return err
		}
		if err := m.drain(ctx); err != nil {
			return err
		}
		if err := m.follow(ctx, false); err != nil {
			return err
		}
	}
	return nil
}

// rest follows the view to the horizon, and records its screen.
func (m *mount) rest(ctx context.Context) (*record.Screen, error) {
	if err := m.follow(ctx, false); err != nil {
		return nil, err
	}
	screen, err := m.look(ctx, "screen")
	// A picture or a font may have been decoded since the last frame, and the view not yet have reported its size.
	if err == nil && screen.ContentHeight > screen.Height {
		if err = m.drain(ctx); err == nil {
			err = m.follow(ctx, false)
		}
		if err == nil {
			return m.look(ctx, "screen")
		}
	}
	return screen, err
}

// look records the screen as the step's "interim" or final "screen".
func (m *mount) look(ctx context.Context, moment string) (screen *record.Screen, err error) {
	if err = m.ask(ctx, "stage.look", moment, &screen); err == nil && screen == nil {
		err = errBroken
	}
	return screen, err
}

// awaitCalls lets time run on until a click has led to a call, which may be debounced, or plainly will not.
func (m *mount) awaitCalls(ctx context.Context) error {
	err := m.drain(ctx)
	for round, ran := 0, true; err == nil && ran && len(m.held) == 0 && round < maxPolls; round++ {
		ran, err = m.advance(ctx, slowCall, false)
	}
	return err
}
