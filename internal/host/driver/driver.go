// Package driver mounts a view in a headless browser, performs actions on it, and
// records what followed. It chooses nothing and judges nothing.
//
// The view's timers run on a clock that the driver advances, and each step lasts until
// the view has come to rest. So a busy machine makes a run slower, but not different,
// short of the waits that are in real time: [workerGrace], the network's, and the timeout.
package driver

import (
	"context"
	"embed"
	"sync/atomic"

	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/sys/tsbuild"
)

//go:embed web
var web embed.FS

// Width is the usual width of the frame: that of a small phone.
const Width = 380

// pageOrigin is never connected to, since the browser's gate serves the page. It
// is on the sandbox's site, so that page and view share a process and its frames.
const pageOrigin = "http://localhost"

// A Driver is one browser. It is safe for concurrent use.
type Driver struct {
	browser *browser.Browser
	page    browser.Page
	spare   atomic.Pointer[Tab] // opened early, while the server starts
}

// Start launches the first of some browsers that can. ctx bounds only the start: the caller must call Close.
func Start(ctx context.Context, paths []string) (*Driver, error) {
	const folder = "internal/host/driver"
	script, err := tsbuild.Compile(folder+"/web/page.ts", tsbuild.Mounts{folder: web, sandbox.Folder: sandbox.Web})
	if err != nil {
		return nil, err
	}
	d := &Driver{page: browser.Page{
		URL:   pageOrigin + "/mcpapp-lint",
		HTML:  `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module">` + script + `</script>`,
		Width: Width + 2*margin, Height: viewportHeight,
	}}
	if d.browser, err = browser.Launch(ctx, paths); err != nil {
		return nil, err
	}
	spare, err := d.OpenTab(ctx)
	if err != nil {
		d.browser.Close()
		return nil, err
	}
	d.spare.Store(spare)
	return d, nil
}

// Close ends the browser.
func (d *Driver) Close() {
	d.spare.Swap(nil).Close()
	d.browser.Close()
}
