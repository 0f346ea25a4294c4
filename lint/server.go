package lint

import (
	"cmp"
	"context"
	"sync"
	"time"

	"mcpapp/internal/facts"
	"mcpapp/internal/mcpclient"
	"mcpapp/internal/project"
)

// A server makes the connections of one run, and keeps what they overhear.
type server struct {
	*project.Server
	timeout time.Duration // zero for the server's default

	mu         sync.Mutex
	noise      string
	noiseLines int
}

func (s *server) connect(ctx context.Context) (*mcpclient.Client, error) {
	return s.dial(ctx, mcpclient.Options{OnNoise: s.hear})
}

func (s *server) connectPlain(ctx context.Context) (*mcpclient.Client, error) {
	return s.dial(ctx, mcpclient.Options{WithoutUI: true})
}

func (s *server) dial(ctx context.Context, options mcpclient.Options) (*mcpclient.Client, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(s.timeout, s.StartTimeout()))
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
