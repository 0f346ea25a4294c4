// Package session keeps an app alive for the preview's page: it builds its views
// and runs its server, does both again as files change, keeps the calls that were
// made, and answers the page's questions about them.
package session

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/app/views"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/project"
)

// Config says what a session runs.
type Config struct {
	// Load returns the project. It is called again when the project's file changes.
	Load func() (*project.Project, error)
	// InProcess, if set, stands in for the project's server.
	InProcess *mcp.Server
	Sandbox   *sandbox.Sandbox
	// Host names the profile that the page starts with, or is empty.
	Host string
	// Calls are those that the page opens with.
	Calls []project.Scenario
	// NamesFiles tells that the user named HTML files, so that the page opens on the first and not on a scenario.
	NamesFiles bool
	// OnEvent, if set, is told of each build and each start or end of the server.
	OnEvent func(event string, err error)
}

// A Session is one running app. It is safe for concurrent use.
type Session struct {
	config    Config
	log       lineLog
	checker   checker
	restarts  chan struct{}
	reloads   chan struct{} // of the project's file
	life      context.Context
	stop      context.CancelFunc
	workers   sync.WaitGroup
	saving    sync.Mutex // two saves that both read the file first would lose one
	loggingIn sync.Mutex

	mu      sync.Mutex
	changed signal
	now     snapshot
}

// A snapshot is the app at one moment. What it points to is never modified.
type snapshot struct {
	project  *project.Project
	settings rules.Settings
	// projectErr says why the project's file, as last saved, was not taken up.
	projectErr error
	// unsaved holds the scenarios of a project that has no file to keep them.
	unsaved []project.Scenario

	build progress
	// built is from the last build that worked, and builds counts those.
	built  []*views.View
	builds int
	// buildIsSlow is set while a build command runs that is no longer waited for.
	buildIsSlow bool

	server      progress
	connection  *connection // the last that was made, even if it has ended
	catalog     *catalog
	listChanges ListChanges
	// rereads counts the times that the server gave new HTML or declarations for a view.
	rereads int
	// edits counts the changes to the server's files or command.
	edits           int
	serverIsWatched bool
	// serverIsSilent is set while the server is running and answers nothing.
	serverIsSilent bool
	login          login

	history history
	// opened is set once a page has set off the opening calls.
	opened bool
}

// progress is how a part of the app, its build or its server, is doing.
type progress struct {
	status   Status
	revision int
	err      error
	// watchErr says why its files are not all watched.
	watchErr error
}

// Start builds the views and connects to the server. It fails if the server cannot
// be reached, but not for want of a login or on a fault in a view, which the page shows.
// The session runs until ctx ends or Close is called, as it must be.
func Start(ctx context.Context, config Config) (*Session, error) {
	s := &Session{config: config, restarts: make(chan struct{}, 1), reloads: make(chan struct{}, 1)}
	s.life, s.stop = context.WithCancel(ctx)
	if err := s.start(s.life); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) start(ctx context.Context) error {
	if err := s.loadProject(); err != nil {
		return err
	}
	if _, err := s.startingHost(s.snapshot()); err != nil {
		return err
	}
	if err := s.startBuilding(ctx); err != nil {
		return err
	}
	s.startServing(ctx)
	now, err := s.await(ctx, func(now snapshot) bool { return now.hasTriedViews() || now.buildIsSlow })
	if err != nil || !now.hasTriedViews() {
		return err // the page says what it is waiting for
	}
	if err := s.awaitFirstStart(ctx); needsLogin(err) {
		s.tell("the server needs a login, which the page offers", nil)
		return nil
	} else if err != nil {
		return err
	}
	for _, call := range s.config.Calls {
		if _, err := s.snapshot().lastServer().Tool(call.Tool); err != nil {
			return err
		}
	}
	return nil
}

// Close returns once the server and any build have ended.
func (s *Session) Close() {
	s.stop()
	s.workers.Wait()
}

func (s *Session) tell(event string, err error) {
	if s.config.OnEvent != nil {
		s.config.OnEvent(event, err)
	}
}

func (s *Session) snapshot() snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// update changes the snapshot and tells everyone who waits on it.
func (s *Session) update(change func(now *snapshot)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.now)
	s.changed.raise()
}

// observe returns the snapshot, and a channel that is closed when it is out of date.
func (s *Session) observe() (snapshot, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now, s.changed.next()
}

// settled returns the snapshot once the server is not in the middle of starting.
func (s *Session) settled(ctx context.Context) (snapshot, error) {
	return s.await(ctx, func(now snapshot) bool { return now.server.status != Working })
}

// await returns the first snapshot of which something holds.
func (s *Session) await(ctx context.Context, holds func(snapshot) bool) (snapshot, error) {
	for {
		now, changed := s.observe()
		if holds(now) {
			return now, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return now, context.Cause(ctx)
		}
	}
}

// loadProject takes up the project as it is on disk, unless that is at fault.
func (s *Session) loadProject() error {
	p, err := s.config.Load()
	var settings rules.Settings
	if err == nil {
		settings, err = rules.NewSettings(p, nil)
	}
	s.update(func(now *snapshot) {
		if now.projectErr = err; err == nil {
			now.project, now.settings = p, settings
		}
	})
	return err
}

func (s *Session) startingHost(now snapshot) (*profile.Host, error) {
	if s.config.Host != "" {
		return profile.Lookup(s.config.Host)
	}
	// Chosen together, hosts come in the table's order and not in the project's.
	listed := now.project.Lint.Hosts
	first, err := profile.Select(listed[:min(len(listed), 1)])
	if err != nil {
		return nil, err
	}
	return first[0], nil
}
