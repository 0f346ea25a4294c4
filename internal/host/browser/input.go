package browser

import (
	"context"
	"unicode/utf8"

	"mcpapp/internal/host/action"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// A Point is a position in the tab's viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Hover moves the pointer.
func (t *Tab) Hover(ctx context.Context, at Point) error {
	return t.mouse(ctx, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y})
}

// Click clicks as a user does, then moves the pointer to rest.
func (t *Tab) Click(ctx context.Context, at, rest Point) error {
	return t.mouse(ctx,
		// A frame that the pointer did not move into is not told when it leaves, and keeps its :hover.
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y},
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1},
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseReleased, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1},
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: rest.X, Y: rest.Y},
	)
}

func (t *Tab) mouse(ctx context.Context, events ...input.DispatchMouseEventParams) error {
	for _, event := range events {
		if _, err := cdp.Call(ctx, t.session, input.DispatchMouseEvent, event); err != nil {
			return err
		}
	}
	return nil
}

// Replace types text over what the focused field holds. Only the last character is a
// key of its own, which is enough for a view that listens to keys, and is quicker.
func (t *Tab) Replace(ctx context.Context, text string) error {
	selectAll := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Key: "Unidentified", Commands: []string{"selectAll"}}
	if _, err := cdp.Call(ctx, t.session, input.DispatchKeyEvent, selectAll); err != nil {
		return err
	}
	if text == "" {
		return t.Press(ctx, "Delete")
	}
	_, size := utf8.DecodeLastRuneInString(text)
	start, last := text[:len(text)-size], text[len(text)-size:]
	if start != "" {
		if _, err := cdp.Call(ctx, t.session, input.InsertText, input.InsertTextParams{Text: start}); err != nil {
			return err
		}
	}
	if last == "\n" { // as a key, it would send the form
		_, err := cdp.Call(ctx, t.session, input.InsertText, input.InsertTextParams{Text: last})
		return err
	}
	return t.Press(ctx, last)
}

// Press presses and releases a key, which is named as for [action.ParseKey].
func (t *Tab) Press(ctx context.Context, name string) error {
	key, err := action.ParseKey(name)
	if err != nil {
		return err
	}
	event := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Key: key.Key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows, Modifiers: int64(key.Modifiers),
	}
	if key.Modifiers&^kb.ModifierShift == 0 { // a shortcut types nothing
		event.Text = key.Text
	}
	if _, err := cdp.Call(ctx, t.session, input.DispatchKeyEvent, event); err != nil {
		return err
	}
	event.Type, event.Text = input.DispatchKeyEventTypeKeyUp, ""
	_, err = cdp.Call(ctx, t.session, input.DispatchKeyEvent, event)
	return err
}
