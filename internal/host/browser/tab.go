package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// closeTimeout bounds the wait for the browser to accept that a tab is to close.
const closeTimeout = 2 * time.Second

// A Page is the document that a tab opens with. The gate serves it, so nothing need listen at URL.
type Page struct {
	URL, HTML     string
	Width, Height int64
}

// A Tab is one page, in a process of its own. Use it from one goroutine at a time.
type Tab struct {
	*Gate
	session *chromedp.Target
	browser *chromedp.Browser
	life    context.Context // chromedp's, by which events are heard
	stop    context.CancelFunc
	crashed context.Context // ends if the page's process does
}

// Open opens a tab and returns once its page has loaded.
func (b *Browser) Open(ctx context.Context, p Page) (*Tab, error) {
	owner, release := b.root, func() {}
	if b.rootUsed.Swap(true) {
		owner, release = chromedp.NewContext(b.root, chromedp.WithRuntimeDisabled())
	}
	defer context.AfterFunc(ctx, release)()
	if err := chromedp.Do(owner); err != nil {
		release()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	life, stop := context.WithCancel(owner)
	defer context.AfterFunc(ctx, stop)()
	c := chromedp.FromContext(owner)
	t := &Tab{Gate: newGate(p), session: c.Target, browser: c.Browser, life: life, stop: stop}
	if err := t.load(life, p); err != nil {
		t.Close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	return t, nil
}

func (t *Tab) load(life context.Context, p Page) error {
	if err := t.guard(life, t.session); err != nil {
		return err
	}
	if err := t.monitor(life); err != nil {
		return err
	}
	// chromedp turns these on, and they would report every change to every document.
	for _, command := range []cdp.Command[cdp.Empty, cdp.Empty]{css.Disable, dom.Disable, log.Disable} {
		if _, err := cdp.Call(life, t.session, command, cdp.Empty{}); err != nil {
			return err
		}
	}
	if err := t.Resize(life, p.Width); err != nil {
		return err
	}
	focus := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	if _, err := cdp.Call(life, t.session, emulation.SetFocusEmulationEnabled, focus); err != nil {
		return err
	}
	return chromedp.Do(life, chromedp.Navigate(p.URL))
}

// Resize sets the width of the viewport.
func (t *Tab) Resize(ctx context.Context, width int64) error {
	size := emulation.SetDeviceMetricsOverrideParams{Width: width, Height: t.page.Height, DeviceScaleFactor: 1}
	_, err := cdp.Call(ctx, t.session, emulation.SetDeviceMetricsOverride, size)
	return err
}

// SetTouch makes the page's media queries tell of a touch screen, or of a mouse.
func (t *Tab) SetTouch(ctx context.Context, isTouch bool) error {
	_, err := cdp.Call(ctx, t.session, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: isTouch})
	return err
}

// Close closes the tab, even if its page hangs.
func (t *Tab) Close() {
	t.stop()
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	// If this fails, the tab goes with the browser.
	_, _ = cdp.Call(ctx, t.browser, target.CloseTarget, target.CloseTargetParams{TargetID: t.session.TargetID})
}

// Call calls a global function of the page, awaits it, and decodes its value into result, if that is not nil.
func (t *Tab) Call(ctx context.Context, function string, argument, result any) error {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return err
	}
	// As JSON text, a value crosses several times faster than in the protocol's own form.
	expression := fmt.Sprintf("(async () => JSON.stringify(await %s(%s) ?? null))()", function, encoded)
	reply, err := cdp.Call(ctx, t.session, runtime.Evaluate,
		runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true)})
	switch {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil:
		return &chromedp.ExceptionError{ExceptionDetails: reply.ExceptionDetails}
	case result == nil:
		return nil
	}
	var text string
	if err := json.Unmarshal(reply.Result.Value, &text); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}

// Screenshot returns a PNG of the page's top left corner.
func (t *Tab) Screenshot(ctx context.Context, width, height int) ([]byte, error) {
	shot, err := cdp.Call(ctx, t.session, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Clip: &page.Viewport{Width: float64(width), Height: float64(height), Scale: 1},
		// This resizes the viewport for a moment, which a page can notice.
		CaptureBeyondViewport: new(int64(height) > t.page.Height),
	})
	return shot.Data, err
}
