package session

import (
	"context"
	"encoding/json"
	"net/url"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
	"mcpapp/internal/web/csp"
)

// slowStart is how long the first start takes before the user is told why nothing is happening.
const slowStart = 10 * time.Second

// steadyTime is how long a connection over HTTP must have lasted for its loss to
// be taken as a restart of the server, which is worth reconnecting.
const steadyTime = 3 * time.Second

// The pause between tries at a local server doubles from the first of these to the second.
const (
	firstRetryPause = 250 * time.Millisecond
	maxRetryPause   = 4 * time.Second
)

// Restart starts the server anew, even if it is in the middle of starting.
func (s *Session) Restart() { offer(s.restarts) }

// offer leaves a token in a channel with room for one, unless one is there.
func offer(tokens chan<- struct{}) {
	select {
	case tokens <- struct{}{}:
	default:
	}
}

// startServing runs the server from now on. The views come first, since it may embed them.
func (s *Session) startServing(ctx context.Context) {
	s.update(func(now *snapshot) { now.server.status = Working })
	s.workers.Go(func() {
		s.awaitViews(ctx)
		s.supervise(ctx)
	})
}

// awaitViews returns once there are views for a server to embed, or it is to be started without them.
func (s *Session) awaitViews(ctx context.Context) {
	for now, changed := s.observe(); !now.hasTriedViews() && now.project.Server != nil; now, changed = s.observe() {
		select {
		case <-changed:
		case <-s.restarts:
			return
		case <-ctx.Done():
			return
		}
	}
}

// awaitFirstStart says how the server's first start went.
func (s *Session) awaitFirstStart(ctx context.Context) error {
	slow := time.AfterFunc(slowStart, func() { s.tell("still waiting for the server to answer", nil) })
	defer slow.Stop()
	now, err := s.settled(ctx)
	if err != nil || now.server.revision > 0 {
		return err
	}
	return now.server.err
}

// supervise keeps to one run of the server at a time, since two might fight over a port or a lock.
func (s *Session) supervise(ctx context.Context) {
	for ctx.Err() == nil {
		run, stop := context.WithCancel(ctx)
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			s.run(run)
		}()
		select {
		case <-s.restarts:
			s.log.mark("--- mcpapp: restarting the server ---")
		case <-ctx.Done():
		}
		stop()
		s.update(func(now *snapshot) { now.server.status, now.server.err, now.serverIsSilent = Working, nil, false })
		<-ended
	}
}

// run connects to the server and attends to it, until it ends or ctx does.
func (s *Session) run(ctx context.Context) {
	s.report(ctx, func(now *snapshot) { now.login.needed = nil })
	server := s.snapshot().project.Server
	if server == nil {
		s.report(ctx, func(now *snapshot) { now.server.status, now.connection, now.catalog = Ready, nil, nil })
		return
	}
	toolsChanged := make(chan struct{}, 1)
	c, ok := s.reach(ctx, server, func(method string, _ json.RawMessage) { s.notice(method, toolsChanged) })
	if !ok {
		return
	}
	defer c.Close()
	s.reportStart(ctx, c)
	for started := time.Now(); ; {
		select {
		case <-toolsChanged:
			s.listTools(ctx, c)
		case <-c.Done():
			s.reportFailure(ctx, "the server stopped", c.Err())
			if server.URL != "" && time.Since(started) > steadyTime {
				s.Restart()
			}
			return
		case <-ctx.Done():
			return
		}
	}
}

// reach connects to the server, or reports why not. One at a URL on this machine is
// likely being restarted by its author's own tools, so it is tried until it is back.
func (s *Session) reach(run context.Context, server *project.Server, onNotification func(string, json.RawMessage)) (*app.Server, bool) {
	var reported string
	for pause := firstRetryPause; ; pause = min(2*pause, maxRetryPause) {
		c, err := app.Connect(app.WithLoginOffer(run, s.offerLogin), server, app.Options{Stderr: &s.log, OnNotification: onNotification, InProcess: s.config.InProcess})
		if err == nil {
			return c, true
		}
		if err.Error() != reported {
			reported = err.Error()
			s.reportFailure(run, "the server did not start", err)
		}
		if address, err := url.Parse(server.URL); err != nil || !csp.IsLoopback(address) || s.snapshot().login.needed != nil {
			return nil, false
		}
		select {
		case <-time.After(pause):
		case <-run.Done():
			return nil, false
		}
	}
}

// report is update for a run, which has nothing more to say once it is being stopped.
func (s *Session) report(run context.Context, change func(now *snapshot)) {
	s.update(func(now *snapshot) {
		if run.Err() == nil {
			change(now)
		}
	})
}

func (s *Session) reportStart(run context.Context, server *app.Server) {
	if s.snapshot().server.revision > 0 {
		s.tell("restarted the server", nil)
	}
	c, catalog := &connection{Server: server, served: map[reading]protocol.Resource{}}, newCatalog(server)
	s.report(run, func(now *snapshot) {
		now.server.status, now.server.err, now.connection, now.catalog = Ready, nil, c, catalog
		now.server.revision++
	})
}

func (s *Session) reportFailure(run context.Context, event string, err error) {
	// A failure of the first start is what Start returns.
	if run.Err() == nil && s.snapshot().server.revision > 0 {
		s.tell(event, err)
	}
	s.report(run, func(now *snapshot) { now.server.status, now.server.err = Failed, err })
}

func (s *Session) notice(method string, toolsChanged chan<- struct{}) {
	switch method {
	case "notifications/tools/list_changed":
		offer(toolsChanged)
	case "notifications/resources/list_changed":
		s.update(func(now *snapshot) { now.listChanges.Resources++ })
	case "notifications/prompts/list_changed":
		s.update(func(now *snapshot) { now.listChanges.Prompts++ })
	}
}

func (s *Session) listTools(run context.Context, server *app.Server) {
	ctx, cancel := context.WithTimeout(run, answerTimeout)
	defer cancel()
	if err := server.RefreshTools(ctx); err != nil {
		s.log.mark("--- mcpapp: the tools changed, but could not be listed: " + s.snapshot().redact(err.Error()) + " ---")
		return
	}
	catalog := newCatalog(server)
	s.report(run, func(now *snapshot) {
		now.catalog = catalog
		now.listChanges.Tools++
	})
}
