// Package session keeps an app alive for the preview's page: it builds its views
// and runs its server, does both again as files change, and answers the page's
// questions about them.
package session

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/app/views"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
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
	// OnEvent, if set, is told of each build and each start or end of the server.
	OnEvent func(event string, err error)
}

// A Session is one running app. It is safe for concurrent use.
type Session struct {
	config   Config
	log      lineLog
	checker  checker
	restarts chan struct{}
	stop     context.CancelFunc
	workers  sync.WaitGroup
	saving   sync.Mutex // two saves that both read the file first would lose one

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

	server      progress
	connection  *connection // the last that was made, even if it has ended
	catalog     *catalog
	listChanges ListChanges
	// rereads counts the times that the server gave new HTML or declarations for a view.
	rereads int
}

// progress is how a part of the app, its build or its server, is doing.
type progress struct {
	status   Status
	revision int
	err      error
}

// Start builds the views and connects to the server. It fails if the server cannot
// be reached, but not on a fault in a view, which the page shows until it is mended.
// The session runs until ctx ends or Close is called, as it must be.
func Start(ctx context.Context, config Config) (*Session, error) {
	s := &Session{config: config, restarts: make(chan struct{}, 1)}
	ctx, s.stop = context.WithCancel(ctx)
	if err := s.start(ctx); err != nil {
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
	// The views come first, since a server may embed them.
	if err := s.startBuilding(ctx); err != nil {
		return err
	}
	if err := s.startServing(ctx); err != nil {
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
	for {
		now, changed := s.observe()
		if now.server.status != Working {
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

// SaveScenario adds a scenario to the project's file, or without one to this session alone.
func (s *Session) SaveScenario(scenario project.Scenario) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	now := s.snapshot()
	sameName := func(other project.Scenario) bool { return other.Name == scenario.Name }
	switch {
	case scenario.Name == "":
		return errors.New("a scenario needs a name")
	case slices.ContainsFunc(now.scenarios(), sameName):
		return diag.Errorf("there is already a scenario named %q", scenario.Name).WithHelp("choose another name")
	case now.project.File == "":
		s.update(func(now *snapshot) { now.unsaved = append(slices.Clip(now.unsaved), scenario) })
		return nil
	}
	return project.AddScenario(now.project.File, scenario) // the watcher takes it from there
}

func (now snapshot) scenarios() []project.Scenario {
	return slices.Concat(now.project.Scenarios, now.unsaved)
}
