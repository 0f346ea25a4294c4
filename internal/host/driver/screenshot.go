package driver

import (
	"context"

	"mcpapp/internal/host/record"
)

// maxScreenshotHeight cuts off the picture of a very long view.
const maxScreenshotHeight = 8000

// A SaveScreenshot is given a PNG of the frame when a step has come to rest,
// and before that, as pending, if an action has left a call in flight. It returns the file's name.
type SaveScreenshot func(png []byte, pending bool) (file string, err error)

func (v *View) saveScreenshot(ctx context.Context, save SaveScreenshot, screen *record.Screen, pending bool) error {
	if save == nil {
		return nil
	}
	var png []byte
	err := v.within(ctx, func(ctx context.Context) (err error) {
		png, err = v.tab.page.Screenshot(ctx, min(v.tab.width, screen.Width), min(max(screen.Height, 1), maxScreenshotHeight))
		return err
	})
	if err != nil {
		return err
	}
	v.note().screenshot, err = save(png, pending)
	return err
}
