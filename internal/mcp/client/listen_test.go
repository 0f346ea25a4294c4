package client

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/mcp/mcptest"
)

func TestAServerWithSessionsIsHeardAndMissed(t *testing.T) {
	server := sdkServer()
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	streaming := make(chan struct{}, 1)
	httpServer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			w = flushWatcher{w, streaming}
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(httpServer.Close)
	heard := make(chan string, 10)
	c := connected(t, &Endpoint{URL: httpServer.URL}, Options{OnNotification: func(method string, _ json.RawMessage) { heard <- method }})

	<-streaming
	server.RemoveTools("echo")
	if method := <-heard; method != "notifications/tools/list_changed" {
		t.Errorf("heard %s", method)
	}
	httpServer.Listener.Close()
	httpServer.CloseClientConnections()
	<-c.Done()
	explains(t, c.Err(), "cannot reach")
}

// A flushWatcher tells when a stream has begun.
type flushWatcher struct {
	http.ResponseWriter
	flushed chan<- struct{}
}

func (w flushWatcher) Flush() {
	w.ResponseWriter.(http.Flusher).Flush()
	select {
	case w.flushed <- struct{}{}:
	default:
	}
}

// withSession serves a script as if in a session, unless refuse has answered.
func withSession(t *testing.T, refuse func(http.ResponseWriter, *http.Request) bool) *Endpoint {
	handler := mcptest.Handler(mcptest.Script{})
	return served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set(sessionHeader, "one"); !refuse(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
}

func TestAServerWithNoRouteForGETStaysConnected(t *testing.T) {
	c := connected(t, withSession(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodGet {
			http.NotFound(w, r)
		}
		return r.Method == http.MethodGet
	}), Options{})
	if c.listen(); c.Err() != nil {
		t.Error(c.Err())
	}
}

func TestASessionLostWithA400(t *testing.T) {
	var restarted atomic.Bool
	c := connected(t, withSession(t, func(w http.ResponseWriter, _ *http.Request) bool {
		if !restarted.Load() {
			return false
		}
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, `{"jsonrpc":"2.0","error":{"code":-32000,"message":"Bad Request: No valid session ID provided"},"id":null}`)
		return true
	}), Options{})
	restarted.Store(true)
	if _, err := c.Tools(t.Context()); err == nil || c.Err() == nil {
		t.Fatalf("the call got %v, and the connection %v", err, c.Err())
	}
	explains(t, c.Err(), "lost this session")
}
