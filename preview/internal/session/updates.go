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
	State *State `json:"state,omitempty"`
	// Calls are those of the history that are new or changed, and Dropped the IDs of those that left it.
	Calls   []*Call `json:"calls,omitempty"`
	Dropped []int   `json:"dropped,omitempty"`

	Stderr []string `json:"stderr,omitempty"`
	// Skipped counts the lines before Stderr that were dropped from the log.
	Skipped int `json:"skipped,omitempty"`
	// Unfinished is the line after Stderr, which has no end yet. It is sent whenever the log has changed.
	Unfinished *string `json:"unfinished,omitempty"`
}

// Updates yields the state, the history and the log, and then each change to them, until ctx
// ends. Nothing queues up for a slow reader: it just skips to the latest.
func (s *Session) Updates(ctx context.Context) iter.Seq[Update] {
	return func(yield func(Update) bool) {
		var (
			update         Update
			told           history
			seen           int
			changed, grown <-chan struct{}
			rested         <-chan time.Time
		)
		readState := func() {
			var now snapshot
			now, changed = s.observe()
			update.State = s.state(now)
			update.Calls, update.Dropped = now.history.since(told)
			told = now.history
		}
		readLog := func() {
			var news logNews
			news, grown = s.log.since(seen)
			update.Stderr, update.Skipped, update.Unfinished = news.lines, news.lost, &news.unfinished
			seen += news.lost + len(news.lines)
		}
		readState()
		for readLog(); update.isEmpty() || yield(update); {
			update = Update{}
			select {
			case <-changed:
				readState()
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

func (u Update) isEmpty() bool { return u.State == nil && u.Unfinished == nil }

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
