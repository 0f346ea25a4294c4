package lint

import (
	"context"
	"errors"
	"os"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/driver"
)

// A pendingBrowser is a browser that starts while the views are built and the server is asked.
type pendingBrowser struct {
	// absent says why there will be none.
	absent *diag.Obstacle
	cancel context.CancelFunc

	ready  chan struct{}
	driver *driver.Driver
	err    error
}

// startBrowser starts the browser in the background. The caller must call close.
func (j *job) startBrowser(ctx context.Context) (*pendingBrowser, error) {
	if j.NoBrowser {
		return &pendingBrowser{absent: &diag.Obstacle{Reason: "--no-browser was given"}}, nil
	}
	paths, err := browser.Find()
	if errors.Is(err, browser.ErrNotFound) {
		// In CI nobody reads the summary, so a run that checked half as much must not pass.
		if !isCI() && !j.needsBrowser {
			return &pendingBrowser{absent: &diag.Obstacle{Reason: err.Error(), Help: "install one, or name it in " + browser.EnvVar}}, nil
		}
		err = diag.Errorf("%w", err).WithHelp("install one, or name it in %s; lint does without, given --no-browser", browser.EnvVar)
	}
	if err != nil {
		return nil, err
	}
	b := &pendingBrowser{ready: make(chan struct{})}
	ctx, b.cancel = context.WithTimeout(ctx, max(j.Timeout, DefaultTimeout))
	go func() {
		defer close(b.ready)
		b.driver, b.err = driver.Start(ctx, paths)
	}()
	return b, nil
}

func isCI() bool { return !slices.Contains([]string{"", "0", "false"}, os.Getenv("CI")) }

// runViews runs the app's views in the browser, or notes why they are not. server may be nil.
func (j *job) runViews(ctx context.Context, b *pendingBrowser, known *facts.App, server *app.Server) error {
	if b.absent != nil || !slices.ContainsFunc(known.Views, func(v *facts.View) bool { return v.Page != nil }) {
		known.NoBrowser = b.absent
		return nil
	}
	d, err := b.wait(j.Progress)
	if err != nil {
		return err
	}
	options := j.exploring(server)
	if submitted := j.settings.Directory(); submitted != nil && submitted.ReviewsLooks {
		options.Reviewer = submitted.Host()
	}
	runs, err := explore.Run(ctx, d, known, options)
	for _, view := range known.Views {
		view.Runs = runs[view]
	}
	return err
}

func (j *job) exploring(server *app.Server) explore.Options {
	return explore.Options{
		Server: server, Hosts: j.settings.Hosts(), Offline: j.Offline, Album: j.album, Timeout: j.Timeout,
		Progress: func(status string) { j.Progress("running " + status) },
	}
}

// wait returns the browser once it has started.
func (b *pendingBrowser) wait(progress func(string)) (*driver.Driver, error) {
	progress("starting the browser")
	<-b.ready
	return b.driver, b.err
}

// close returns once the browser and its profile are gone.
func (b *pendingBrowser) close() {
	if b.absent != nil {
		return
	}
	b.cancel()
	if <-b.ready; b.driver != nil {
		b.driver.Close()
	}
}
