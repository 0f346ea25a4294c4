package lint

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"mcpapp/internal/facts"
	"mcpapp/internal/mcpclient"
	"mcpapp/internal/project"
)

// slowStart is the default time to start for a command that may first compile or download.
const slowStart = 3 * time.Minute

var slowLaunchers = strings.Fields("bunx cargo docker dotnet go gradle gradlew mvn npx pipx uv uvx")

// A server makes the connections of one run, and keeps what they overhear.
type server struct {
	*project.Server
	startTimeout time.Duration

	mu         sync.Mutex
	noise      string
	noiseLines int
}

func newServer(described *project.Server, timeout time.Duration) *server {
	s := &server{Server: described, startTimeout: cmp.Or(timeout, DefaultTimeout)}
	if timeout == 0 && described != nil && len(described.Command) > 0 {
		if slices.Contains(slowLaunchers, strings.TrimSuffix(filepath.Base(described.Command[0]), ".exe")) {
			s.startTimeout = slowStart
		}
	}
	return s
}

func (s *server) connect(ctx context.Context) (*mcpclient.Client, error) {
	return s.dial(ctx, mcpclient.Options{OnNoise: s.hear})
}

func (s *server) connectPlain(ctx context.Context) (*mcpclient.Client, error) {
	return s.dial(ctx, mcpclient.Options{WithoutUI: true})
}

func (s *server) dial(ctx context.Context, options mcpclient.Options) (*mcpclient.Client, error) {
	ctx, cancel := context.WithTimeout(ctx, s.startTimeout)
	defer cancel()
	return mcpclient.Connect(ctx, s.Server, options)
}

func (s *server) hear(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noise, s.noiseLines = cmp.Or(s.noise, line), s.noiseLines+1
}

func (s *server) addNoise(app *facts.App) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if app.Server != nil {
		app.Server.Noise, app.Server.NoiseLines = s.noise, s.noiseLines
	}
}
