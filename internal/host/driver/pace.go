package driver

import (
	"context"
	"slices"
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

// A frameActivity is what happened during one frame.
type frameActivity struct {
	Active   bool      `json:"active,omitempty"`
	Loading  bool      `json:"loading,omitempty"`
	Resized  bool      `json:"resized"`
	Ready    bool      `json:"ready,omitempty"`
	Broken   bool      `json:"broken,omitempty"`
	Refused  bool      `json:"refused,omitempty"` // the host itself declined a request
	Messages int       `json:"messages"`
	Requests []Request `json:"requests"`
}

// follow answers the view's calls and runs its timers, until only withheld calls are left or
// nothing is. It does not let time pass while a call is withheld, or the view might time out.
func (v *View) follow(ctx context.Context, background bool) error {
	deadline := time.Now().Add(v.patience())
	var repeats repeatCounter
	for polls, round := 0, 0; round < maxRounds && time.Now().Before(deadline); round++ {
		answered, err := v.answerHeld(ctx)
		switch {
		case err != nil:
			return err
		case len(answered) > 0:
			count := repeats.add(answered[0].Request)
			if count == maxRounds/2 {
				return v.flooded(ctx)
			}
			if err = v.drain(ctx); err == nil && slices.ContainsFunc(answered, answeredRequest.failed) {
				_, err = v.look(ctx, "answered")
			}
			if count >= maxPolls && answered[0].LongPoll {
				round = maxRounds
			}
		case len(v.held) > 0 || polls == maxPolls:
			return nil
		default:
			var ran bool
			if ran, err = v.advance(ctx, v.horizon, background); !ran {
				return err
			}
			if repeats = (repeatCounter{}); len(v.held) > 0 {
				polls++
				v.note().unfinished = v.note().unfinished || polls == maxPolls
			}
		}
		if err != nil {
			return err
		}
	}
	v.note().unfinished = true
	v.keepOnlyWithheld()
	return nil
}

func (v *View) flooded(ctx context.Context) error {
	if err := v.ask(ctx, "view.flooded", nil, nil); err != nil {
		return err
	}
	return errBroken
}

// advance runs the view's timers up to until or its next request, and waits for their effects.
func (v *View) advance(ctx context.Context, until time.Duration, background bool) (ran bool, err error) {
	argument := map[string]any{"until": until.Milliseconds(), "background": background}
	if err := v.ask(ctx, "view.advance", argument, &ran); err != nil || !ran {
		return false, err
	}
	return true, v.drain(ctx)
}

// drain lets frames pass until one in which the view does nothing.
func (v *View) drain(ctx context.Context) error {
	networkDeadline := time.Now().Add(2 * browser.RequestTimeout)
	for busy, resizes, loaded := 0, 0, true; busy < maxBusyFrames; {
		p, err := v.frame(ctx)
		if err != nil {
			return err
		}
		loading := (p.Loading || v.tab.page.Loading()) && time.Now().Before(networkDeadline)
		switch {
		case loading || !loaded || p.Messages >= chatty && !p.Resized:
		case p.Resized && resizes < maxResizes:
			if resizes++; resizes == maxResizes {
				err = v.ask(ctx, "view.pin", nil, nil)
			}
		case p.Active:
			busy++
		case v.declined:
			v.declined = false
			_, err = v.look(ctx, "answered")
			return err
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

func (v *View) frame(ctx context.Context) (p frameActivity, err error) {
	if err := v.ask(ctx, "view.frame", nil, &p); err != nil {
		return p, err
	}
	v.ready = p.Ready
	for _, r := range p.Requests {
		r.Turn = v.turns[r.Params.Text("name")]
		v.turns[r.Params.Text("name")]++
		v.held = append(v.held, heldRequest{Request: r})
	}
	v.declined = v.declined || p.Refused
	if p.Broken {
		return p, errBroken
	}
	return p, nil
}
