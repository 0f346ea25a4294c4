package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// The causes for which [Tab.Watch] gives up on a page.
var (
	// ErrBusy is the page's doing: its scripts have run for too long on end.
	ErrBusy = errors.New("the page is busy")
	// ErrStalled and ErrCrashed are the machine's.
	ErrStalled = errors.New("the browser got no time from the machine")
	ErrCrashed = errors.New("the browser's process for the page was killed or crashed")
)

// checkInterval is how often a page that does not answer is asked how much processor time it has used.
const checkInterval = 500 * time.Millisecond

// stallFactor is how many times longer than it may compute a page is waited for.
const stallFactor = 6

func (t *Tab) monitor(life context.Context) error {
	var crash context.CancelFunc
	t.crashed, crash = context.WithCancel(context.Background())
	err := chromedp.Listen(life, func(event any) {
		if _, ok := event.(*inspector.EventTargetCrashed); ok {
			crash()
		}
	})
	if err == nil {
		_, err = cdp.Call(life, t.session, performance.Enable, performance.EnableParams{})
	}
	return err
}

// Watch runs something that needs the page, and gives up on it once the page has computed for limit without
// answering. That is counted in processor time, so that a busy machine is not taken for a page that loops.
func (t *Tab) Watch(ctx context.Context, limit time.Duration, act func(context.Context) error) error {
	watched, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(t.crashed, func() { stop(ErrCrashed) })()
	defer time.AfterFunc(stallFactor*limit, func() { stop(ErrStalled) }).Stop()
	defer time.AfterFunc(checkInterval, func() { t.stopIfBusy(watched, limit, stop) }).Stop()
	err := act(watched)
	switch {
	case err == nil:
		return nil
	case watched.Err() != nil:
		return context.Cause(watched)
	case t.crashed.Err() != nil:
		return ErrCrashed
	}
	return err
}

func (t *Tab) stopIfBusy(ctx context.Context, limit time.Duration, stop context.CancelCauseFunc) {
	start, err := t.threadTime(ctx)
	for now := start; err == nil; now, err = t.threadTime(ctx) {
		if now-start >= limit {
			stop(ErrBusy)
		}
		select {
		case <-time.After(checkInterval):
		case <-ctx.Done():
		}
	}
}

// threadTime returns the processor time of the page's main thread. The browser interrupts a running script to tell it.
func (t *Tab) threadTime(ctx context.Context) (time.Duration, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	reply, err := cdp.Call(ctx, t.session, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		return 0, err
	}
	i := slices.IndexFunc(reply.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })
	if i < 0 {
		return 0, errors.New("the browser does not tell its processor time")
	}
	return time.Duration(reply.Metrics[i].Value * float64(time.Second)), nil
}
