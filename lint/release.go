package lint

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strings"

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
	if !strings.Contains(j.Against, "://") {
		return release.Load(j.Against)
	}
	old, err := j.liveRelease(ctx)
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	return old, nil
}

func (j *job) liveRelease(ctx context.Context) (*release.Snapshot, error) {
	p, err := project.Resolve(project.Target{URL: j.Against})
	if err != nil {
		return nil, err
	}
	live, own := p.Server, j.project.Server
	// Both releases must lose the same keys, or their pages would differ by those.
	live.Variables = own.Variables
	// The target's credentials are for its own origin alone.
	if sameOrigin(live.URL, own.URL) {
		live.Headers, live.OAuth = own.Headers, own.OAuth
	}
	j.Progress("reading the old release from " + app.Label(live))
	return release.Fetch(ctx, live, j.Timeout)
}

func sameOrigin(a, b string) bool {
	first, err := url.Parse(a)
	second, otherErr := url.Parse(b)
	return err == nil && otherErr == nil && csp.Origin(first) == csp.Origin(second)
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
			Server: server, Hosts: j.settings.Hosts(), Offline: j.Offline, Album: j.album, Timeout: j.Timeout, Progress: j.Progress,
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
