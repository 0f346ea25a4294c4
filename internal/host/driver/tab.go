package driver

import (
	"context"

	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/record"
	"mcpapp/internal/host/sandbox"
)

// The viewport is tall, so that what a view shows only once it is scrolled to is
// shown, and has a margin beside the frame, where the pointer rests.
const (
	viewportHeight = 2000
	margin         = 10
)

// A Tab holds one view at a time, in a host page of its own. Each has its own sandbox, and so its
// own origin, or views that run at the same time would share their storage. Use it from one goroutine.
type Tab struct {
	page    *browser.Tab
	sandbox *sandbox.Sandbox
	width   int // of the frame
	isTouch bool
	loss    record.Breakdown
}

// OpenTab returns a new tab, which the caller must close.
func (d *Driver) OpenTab(ctx context.Context) (*Tab, error) {
	if spare := d.spare.Swap(nil); spare != nil {
		return spare, nil
	}
	proxy, err := sandbox.StartSandbox(pageOrigin)
	if err != nil {
		return nil, err
	}
	page, err := d.browser.Open(ctx, d.page)
	if err != nil {
		proxy.Close()
		return nil, err
	}
	return &Tab{page: page, sandbox: proxy, width: Width}, nil
}

// fit makes room for a frame of some width, on a touch screen or not.
func (t *Tab) fit(ctx context.Context, width int, isTouch bool) error {
	if isTouch != t.isTouch {
		if err := t.page.SetTouch(ctx, isTouch); err != nil {
			return err
		}
		t.isTouch = isTouch
	}
	if width == t.width {
		return nil
	}
	t.width = width
	if err := t.page.Resize(ctx, int64(width+2*margin)); err != nil {
		return err
	}
	return t.page.Hover(ctx, t.beside(0)) // where it rested may now be on the frame
}

// beside returns a point at which the pointer is off the frame.
func (t *Tab) beside(y float64) browser.Point {
	return browser.Point{X: float64(t.width + margin), Y: y}
}

// Lost reports whether the tab has stopped answering, so that it can hold no further view.
func (t *Tab) Lost() bool { return t.loss != "" }

// Close frees a tab, which may be nil. A page that does no harm is left to end with the browser.
func (t *Tab) Close() {
	if t == nil {
		return
	}
	if t.Lost() {
		t.page.Close()
	}
	t.sandbox.Close()
}
