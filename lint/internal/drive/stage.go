package drive

import (
	"context"

	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/sandbox"
)

// The viewport is tall, so that what a view shows only once it is scrolled to is
// shown, and has a margin beside the frame, where the pointer rests.
const (
	viewportHeight = 2000
	margin         = 10
)

// A stage is a tab with lint's page in it. Each has its own sandbox, and so its own
// origin, or views that run at the same time would share their storage.
type stage struct {
	tab     *browser.Tab
	sandbox *sandbox.Sandbox
	// spoiled is set once a view has hung the tab.
	spoiled bool
}

func (d *Driver) openStage(ctx context.Context) (*stage, error) {
	sandbox, err := sandbox.StartSandbox(pageOrigin)
	if err != nil {
		return nil, err
	}
	tab, err := d.browser.Open(ctx, d.page)
	if err != nil {
		sandbox.Close()
		return nil, err
	}
	return &stage{tab: tab, sandbox: sandbox}, nil
}

// retire frees a stage, which may be nil. A tab that does no harm is left to end with the browser.
func (s *stage) retire() {
	if s == nil {
		return
	}
	if s.spoiled {
		s.tab.Close()
	}
	s.sandbox.Close()
}
