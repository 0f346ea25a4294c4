package drive

import (
	"context"
	"time"

	"mcpapp/internal/browser"
	"mcpapp/internal/facts"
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

// Bounds on a view that never comes to rest.
const (
	maxBusyFrames = 20 // in a row, in which it changes
	maxResizes    = 60 // in a row
	maxPolls      = 3  // rounds of calls that timers start
	maxRounds     = 50 // of any calls or timers, in one step
	// chatty is how many messages in one frame suggest a loop, which is followed until it ends or floods.
	chatty = 4
)

// A pulse is what happened during one frame.
type pulse struct {
	Active, Loading, Resized, Ready, Broken bool
	Messages                                int
	Calls                                   []call
}

// load follows a view from its mounting until it rests.
func (m *mount) load(ctx context.Context) error {
	if err := m.drain(ctx); err != nil {
		return err
	}
	// A message that a timer removes again was still shown.
	if err := m.ask(ctx, "stage.look", "interim", nil); err != nil {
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

func (m *mount) looksUnfinished(screen *facts.Screen) bool {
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
	var screen *facts.Screen
	if err := m.ask(ctx, "stage.look", "interim", &screen); err != nil {
		return err
	}
	return m.photograph(ctx, name+"-pending", screen)
}

// begin starts a step for what the view does by itself.
func (m *mount) begin(ctx context.Context) error {
	m.notes = append(m.notes, stepNote{})
	return m.ask(ctx, "stage.journal.begin", struct{}{}, nil)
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
func (m *mount) rest(ctx context.Context) (*facts.Screen, error) {
	if err := m.follow(ctx, false); err != nil {
		return nil, err
	}
	var screen *facts.Screen
	if err := m.ask(ctx, "stage.look", "screen", &screen); err != nil {
		return nil, err
	}
	if screen == nil {
		return nil, errBroken
	}
	return screen, nil
}

// follow answers the view's calls and runs its timers, until only withheld calls are left or
// nothing is. It does not let time pass while a call is withheld, or the view might time out.
func (m *mount) follow(ctx context.Context, background bool) error {
	deadline := time.Now().Add(m.patience())
	var repeats repeatCounter
	for polls, round := 0, 0; round < maxRounds && time.Now().Before(deadline); round++ {
		answered, err := m.answerAllowed(ctx)
		switch {
		case err != nil:
			return err
		case len(answered) > 0:
			if repeats.add(answered) == maxRounds/2 {
				return m.flooded(ctx)
			}
			err = m.drain(ctx)
		case len(m.held) > 0 || polls == maxPolls:
			return nil
		default:
			var ran bool
			if ran, err = m.advance(ctx, Horizon, background); !ran {
				return err
			}
			if repeats = (repeatCounter{}); len(m.held) > 0 {
				polls++
				m.note().unfinished = polls == maxPolls
			}
		}
		if err != nil {
			return err
		}
	}
	m.note().unfinished = true
	m.dropAllowed()
	return nil
}

func (m *mount) flooded(ctx context.Context) error {
	if err := m.ask(ctx, "stage.flooded", nil, nil); err != nil {
		return err
	}
	return errBroken
}

// awaitCalls lets time run on until a click has led to a call, which may be debounced, or plainly will not.
func (m *mount) awaitCalls(ctx context.Context) error {
	err := m.drain(ctx)
	for round, ran := 0, true; err == nil && ran && len(m.held) == 0 && round < maxPolls; round++ {
		ran, err = m.advance(ctx, slowCall, false)
	}
	return err
}

// advance runs the view's timers up to until or its next request, and waits for their effects.
func (m *mount) advance(ctx context.Context, until time.Duration, background bool) (ran bool, err error) {
	argument := map[string]any{"until": until.Milliseconds(), "background": background}
	if err := m.ask(ctx, "stage.advance", argument, &ran); err != nil || !ran {
		return false, err
	}
	return true, m.drain(ctx)
}

// drain lets frames pass until one in which the view does nothing.
func (m *mount) drain(ctx context.Context) error {
	networkDeadline := time.Now().Add(2 * browser.RequestTimeout)
	for busy, resizes, loaded := 0, 0, true; busy < maxBusyFrames; {
		p, err := m.frame(ctx)
		if err != nil {
			return err
		}
		loading := (p.Loading || m.stage.tab.Loading()) && time.Now().Before(networkDeadline)
		switch {
		case loading || !loaded || p.Messages >= chatty && !p.Resized:
		case p.Resized && resizes < maxResizes:
			if resizes++; resizes == maxResizes {
				err = m.ask(ctx, "stage.pin", nil, nil)
			}
		case p.Active:
			busy++
		default:
			return nil
		}
		if err != nil {
			return err
		}
		loaded = !loading // what was loaded gets a frame to take effect
	}
	return nil
}

func (m *mount) frame(ctx context.Context) (p pulse, err error) {
	if err := m.ask(ctx, "stage.frame", nil, &p); err != nil {
		return p, err
	}
	m.ready = p.Ready
	for _, c := range p.Calls {
		c.withheld = m.obstacleTo(c)
		m.held = append(m.held, c)
	}
	if p.Broken {
		return p, errBroken
	}
	return p, nil
}
