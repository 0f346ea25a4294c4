package drive

import (
	"context"
	"time"

	"mcpapp/internal/host/browser"
)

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
