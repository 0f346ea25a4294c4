package lint

import (
	"context"
	"fmt"
	"net/url"
	"os"

	"mcpapp/internal/app"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/release"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/web/csp"
)

// oldRelease returns the release that Against names, or nil. It first refuses a Snapshot that could not be saved.
func (j *job) oldRelease(ctx context.Context) (*release.Snapshot, error) {
	if (j.Snapshot != "" || j.Against != "") && j.project.Server == nil {
		return nil, diag.Errorf("--snapshot and --against need a server").WithHelp("name one as the target or in the project file")
	}
	if j.Snapshot != "" {
		if sameFile(j.Snapshot, j.Against) {
			return nil, diag.Errorf("--snapshot would overwrite the file that --against reads").
				WithHelp("save it in a run of its own, once the release is out")
		}
		if err := release.CheckDestination(j.Snapshot); err != nil {
			return nil, err
		}
	}
	if j.Against == "" {
		return nil, nil
	}
	address, err := url.Parse(j.Against)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return release.Load(j.Against)
	}
	live := &project.Server{URL: j.Against}
	// The target's credentials are for its own origin alone.
	if own, err := url.Parse(j.project.Server.URL); err == nil && csp.Origin(own) == csp.Origin(address) {
		live.Headers, live.OAuth = j.project.Server.Headers, j.project.Server.OAuth
	}
	j.Progress("reading the old release from " + app.Label(live))
	old, err := release.Fetch(ctx, live, j.Timeout)
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	return old, nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// compareAndSave adds the facts about an old release, which may be nil, and saves the new one if asked to.
func (j *job) compareAndSave(ctx context.Context, b *pendingBrowser, known *facts.App, server *app.Server, old *release.Snapshot) (err error) {
	if old == nil && j.Snapshot == "" {
		return nil
	}
	current := release.Take(known, j.project.Server)
	if old != nil {
		c := release.Comparison{Old: old, New: current, Known: known, Options: explore.Options{
			Server: server, Hosts: j.settings.Hosts(), Offline: j.Offline, Screenshots: j.Screenshots, Timeout: j.Timeout, Progress: j.Progress,
		}}
		if b.absent == nil {
			if <-b.ready; b.err != nil {
				return b.err
			}
			c.Driver = b.driver
		}
		if known.Release, err = release.Compare(ctx, c); err != nil {
			return err
		}
	}
	if j.Snapshot == "" {
		return nil
	}
	return current.Save(j.Snapshot)
}
