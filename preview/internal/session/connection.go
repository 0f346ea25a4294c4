package session

import (
	"sync"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/mcp/protocol"
)

// answerTimeout bounds each listing and read. A tool call has no bound, since the user can cancel it.
const answerTimeout = 30 * time.Second

// A connection is one run of the server, with the views that it gave. The page can still show those once it has stopped.
type connection struct {
	*app.Server

	mu     sync.Mutex
	served map[reading]protocol.Resource
}

// A reading is of one view, with one User-Agent. A server may answer each host in its own way.
type reading struct{ uri, agent string }

// lastRead returns a view as the server last gave it. c may be nil.
func (c *connection) lastRead(of reading) (resource protocol.Resource, ok bool) {
	if c == nil {
		return resource, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	resource, ok = c.served[of]
	return resource, ok
}

func (c *connection) remember(of reading, resource protocol.Resource) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.served[of] = resource
}

// lastServer returns the last run of the server, even if it has ended, or nil.
func (now snapshot) lastServer() *app.Server {
	if now.connection == nil {
		return nil
	}
	return now.connection.Server
}

// runningServer returns the server, or says why there is none to ask.
func (now snapshot) runningServer() (*app.Server, error) {
	switch {
	case now.project.Server == nil:
		return nil, errNoServer
	case now.server.status == Failed && now.login.needed != nil:
		return nil, errNotLoggedIn
	case now.server.status != Ready || now.connection == nil:
		return nil, app.ErrStopped
	}
	return now.connection.Server, nil
}
