package explore

import (
	"context"

	"mcpapp/internal/host/driver"
)

// maxTabs bounds how many views are mounted at once. A view mostly waits for frames, so this can exceed the cores.
const maxTabs = 3

// A tabPool lends tabs, and opens one only when none is free.
type tabPool struct {
	driver *driver.Driver
	turns  chan struct{}
	free   chan *driver.Tab
}

func newTabPool(d *driver.Driver) *tabPool {
	return &tabPool{driver: d, turns: make(chan struct{}, maxTabs), free: make(chan *driver.Tab, maxTabs)}
}

// with runs use with a tab to itself.
func (p *tabPool) with(ctx context.Context, use func(*driver.Tab) error) (err error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	var tab *driver.Tab
	select {
	case tab = <-p.free:
	default:
		if tab, err = p.driver.OpenTab(ctx); err != nil {
			return err
		}
	}
	if err = use(tab); tab.Lost() {
		tab.Close()
	} else {
		p.free <- tab
	}
	return err
}

func (p *tabPool) close() {
	close(p.free)
	for tab := range p.free {
		tab.Close()
	}
}
