package apps

import (
	"context"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStdio serves one client until it hangs up. Standard output then belongs
// to the protocol: print with package log, which writes to standard error.
func ServeStdio(server *mcp.Server) error {
	return server.Run(context.Background(), &mcp.StdioTransport{})
}

// ServeHTTP serves Streamable HTTP at /mcp until the process is told to stop,
// and then lets the calls in progress finish.
func ServeHTTP(server *mcp.Server, address string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	// Only a stateless handler speaks the 2026 revision as well as the earlier ones.
	options := &mcp.StreamableHTTPOptions{Stateless: true}
	mux := http.NewServeMux()
	mux.Handle("/mcp", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
	web := &http.Server{Handler: http.NewCrossOriginProtection().Handler(mux), ReadHeaderTimeout: 10 * time.Second}

	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	log.Printf("listening on http://%s/mcp", listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		if web.Shutdown(grace) != nil {
			return web.Close() // a client that listens for notifications never finishes
		}
		return nil
	}
}
