// Package drive puts views through their paces in a browser, and records what they do.
//
// It judges nothing. It never sleeps either: the view's timers run on a clock that
// it advances, and each step lasts until the view has come to rest. So a busy
// machine makes a run slower, but not different.
package drive

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/sys/tsbuild"
)

//go:embed web
var web embed.FS

// Width is the width of the frame: that of a small phone.
const Width = 380

// maxTabs bounds how many views run at once.
const maxTabs = 4

// pageOrigin is never connected to, since the browser's gate serves the page. It
// is on the sandbox's site, so that page and view share a process and its frames.
const pageOrigin = "http://localhost"

// A Server answers the calls that views make.
type Server interface {
	Call(ctx context.Context, method string, params any) (json.RawMessage, error)
	CallTool(ctx context.Context, name string, arguments json.RawMessage) (protocol.Result, error)
}

// Options say how views are run.
type Options struct {
	// Server is nil if there is none.
	Server Server
	Hosts  []*profile.Host
	// AllowCalls names the tools that a view may call although they are not read-only.
	AllowCalls []string
	// Offline keeps a view from reaching even the origins that it declares.
	Offline bool
	// Screenshots is the folder in which to save each state, if any.
	Screenshots string
	// Timeout bounds each wait for the server or for a view.
	Timeout time.Duration
	// Progress is told the name of each view as its turn comes.
	Progress func(view string)
}

// A Driver runs views in one browser.
type Driver struct {
	browser *browser.Browser
	page    browser.Page
	spare   *stage // opened early, while the server starts
}

// Start launches the browser at path. ctx bounds only the start: the caller must call Close.
func Start(ctx context.Context, path string) (*Driver, error) {
	const folder = "lint/internal/drive"
	script, err := tsbuild.Compile(folder+"/web/stage.ts", tsbuild.Mounts{folder: web, sandbox.Folder: sandbox.Web})
	if err != nil {
		return nil, err
	}
	d := &Driver{page: browser.Page{
		URL:   pageOrigin + "/mcpapp-lint",
		HTML:  `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module">` + script + `</script>`,
		Width: Width + 2*margin, Height: viewportHeight,
	}}
	if d.browser, err = browser.Launch(ctx, path); err != nil {
		return nil, err
	}
	if d.spare, err = d.openStage(ctx); err != nil {
		d.browser.Close()
		return nil, err
	}
	return d, nil
}

// Close ends the browser.
func (d *Driver) Close() {
	if d.spare != nil {
		d.spare.sandbox.Close()
	}
	d.browser.Close()
}

// Run runs each of the app's views, and adds the runs to it. It may be called once.
func (d *Driver) Run(ctx context.Context, app *facts.App, options Options) error {
	jobs := plan(app, &options)
	queue := make(chan *job, len(jobs))
	for _, j := range jobs {
		queue <- j
	}
	close(queue)
	workers, ctx := errgroup.WithContext(ctx)
	for range min(len(jobs), maxTabs, runtime.GOMAXPROCS(0)) {
		s := d.spare
		d.spare = nil
		workers.Go(func() error { return d.work(ctx, s, queue) })
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	for _, j := range jobs {
		j.view.Runs = append(j.view.Runs, j.runs...)
	}
	return nil
}

// work does jobs on one stage, which it opens if s is nil, and replaces if a view hangs it.
func (d *Driver) work(ctx context.Context, s *stage, queue <-chan *job) (err error) {
	defer func() { s.retire() }()
	for j := range queue {
		if j.hangs.Load() {
			continue
		}
		if s == nil || s.spoiled {
			s.retire()
			if s, err = d.openStage(ctx); err != nil {
				return err
			}
		}
		if err := j.do(ctx, s); err != nil {
			return fmt.Errorf("running %s in the browser: %w", j.view.Name(), err)
		}
	}
	return nil
}
