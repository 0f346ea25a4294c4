package lint

import (
	"cmp"
	"context"
	"sync"
	"time"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/client"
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

func (s *server) connect(ctx context.Context) (*client.Conn, error) {
	return s.dial(ctx, client.Options{OnNoise: s.hear})
}

func (s *server) connectPlain(ctx context.Context) (*client.Conn, error) {
	return s.dial(ctx, client.Options{WithoutUI: true})
}

func (s *server) dial(ctx context.Context, options client.Options) (*client.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(s.timeout, s.StartTimeout()))
	defer cancel()
	return client.Connect(ctx, s.Endpoint(), options)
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
