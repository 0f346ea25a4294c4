package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// dragMoves is how many moves a drag has. Libraries begin one only once the pointer has come some way.
const dragMoves = 6

// dragStartTimeout bounds the wait for a native drag that the page may have cancelled.
const dragStartTimeout = 3 * time.Second

// Drag holds the button down from one point to another. A native drag, which is that of a draggable
// element, would be handed to the operating system, so it is caught and finished with events of its own.
func (t *Tab) Drag(ctx context.Context, from, to Point, isNative bool) error {
	listening, stop := context.WithCancel(t.life)
	defer stop()
	started := make(chan *input.DragData, 1)
	err := chromedp.Listen(listening, func(event any) {
		if drag, ok := event.(*input.EventDragIntercepted); ok && len(started) == 0 {
			started <- drag.Data
		}
	})
	if err == nil {
		_, err = cdp.Call(ctx, t.session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	}
	if err == nil {
		err = t.mouse(ctx, dragEvents(from, to)...)
	}
	if err == nil && isNative {
		select {
		case data := <-started:
			err = t.drop(ctx, to, data)
		case <-time.After(dragStartTimeout):
		}
	}
	if err != nil {
		return err
	}
	return t.mouse(ctx, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseReleased, X: to.X, Y: to.Y, Button: input.MouseButtonLeft, ClickCount: 1})
}

func dragEvents(from, to Point) []input.DispatchMouseEventParams {
	events := []input.DispatchMouseEventParams{
		{Type: input.DispatchMouseEventTypeMouseMoved, X: from.X, Y: from.Y},
		{Type: input.DispatchMouseEventTypeMousePressed, X: from.X, Y: from.Y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1},
	}
	for i := range dragMoves {
		share := float64(i+1) / dragMoves
		events = append(events, input.DispatchMouseEventParams{
			Type: input.DispatchMouseEventTypeMouseMoved, X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y), Button: input.MouseButtonLeft, Buttons: 1,
		})
	}
	return events
}

func (t *Tab) drop(ctx context.Context, at Point, data *input.DragData) error {
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		if _, err := cdp.Call(ctx, t.session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data}); err != nil {
			return err
		}
	}
	return nil
}
