package session

import (
	"context"
	"iter"
	"time"
)

// logInterval spaces out the log's updates, so that a flood costs the page little.
const logInterval = 200 * time.Millisecond

// An Update is what a page has not been told yet.
type Update struct {
	State  *State   `json:"state,omitempty"`
	Stderr []string `json:"stderr,omitempty"`
	// Skipped counts the lines before Stderr that were dropped from the log.
	Skipped int `json:"skipped,omitempty"`
}

// Updates yields the state and the log, and then each change to them, until ctx
// ends. Nothing queues up for a slow reader: it just skips to the latest.
func (s *Session) Updates(ctx context.Context) iter.Seq[Update] {
	return func(yield func(Update) bool) {
		state, changed := s.state()
		update, seen := Update{State: state}, 0
		var grown <-chan struct{}
		var rested <-chan time.Time
		readLog := func() {
			update.Stderr, update.Skipped, grown = s.log.since(seen)
			seen += update.Skipped + len(update.Stderr)
		}
		for readLog(); update.isEmpty() || yield(update); {
			update = Update{}
			select {
			case <-changed:
				update.State, changed = s.state()
			case <-grown:
				grown, rested = nil, time.After(logInterval)
			case <-rested:
				readLog()
			case <-ctx.Done():
				return
			}
		}
	}
}

func (u Update) isEmpty() bool { return u.State == nil && len(u.Stderr) == 0 }

// A signal wakes everyone who waits for a change. Its owner's mutex guards it.
type signal struct{ waiting chan struct{} }

// next returns a channel that the next raise closes.
func (s *signal) next() <-chan struct{} {
	if s.waiting == nil {
		s.waiting = make(chan struct{})
	}
	return s.waiting
}

func (s *signal) raise() {
	if s.waiting != nil {
		close(s.waiting)
		s.waiting = nil
	}
}
