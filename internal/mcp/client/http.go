package client

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/web/csp"
)

const (
	revisionHeader = "Mcp-Protocol-Version"
	sessionHeader  = "Mcp-Session-Id"
)

// An httpLink is a Streamable HTTP server. The SDK's transport sends its requests
// through RoundTrip, which adds headers and says what is wrong with a response.
type httpLink struct {
	mcp.Connection
	server    *Endpoint
	origin    string
	secrets   *Secrets
	conn      *Conn
	transport *http.Transport
	revision  atomic.Pointer[string] // set by a handshake
	// reached is set once a connection has been made, with its TLS if it has any.
	reached atomic.Bool
}

func linkHTTP(ctx context.Context, server *Endpoint, c *Conn) (link, error) {
	endpoint, err := url.Parse(server.URL)
	if err != nil {
		return nil, errors.New("the server's address is not a URL")
	}
	l := &httpLink{
		server:    server,
		origin:    csp.Origin(endpoint),
		secrets:   c.secrets,
		conn:      c,
		transport: &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true},
	}
	transport := &mcp.StreamableClientTransport{Endpoint: server.URL, HTTPClient: &http.Client{Transport: l, CheckRedirect: l.followRedirect}}
	l.Connection, err = transport.Connect(ctx)
	return l, err
}

// followRedirect lets a request go to another origin. The SDK would refuse
// for the sake of credentials, but here those are added for one origin alone.
func (l *httpLink) followRedirect(request *http.Request, via []*http.Request) error {
	const maxRedirects = 10
	if len(via) >= maxRedirects {
		return diag.Errorf("%s redirects more than %d times", l.server, maxRedirects).WithHelp(endpointHelp)
	}
	from, to := via[0].URL, request.URL
	if upgraded := to.Scheme == "https" && to.Host == from.Host; csp.Origin(to) != l.origin && !upgraded {
		l.conn.note(conform.Fault{
			Cause: "redirect", Partial: true,
			Message: fmt.Sprintf("the server redirects to %s, and the official client follows no redirect to another origin", l.name(to)),
			Help:    "give hosts that URL, or serve MCP at the first",
		})
	}
	return nil
}

func (l *httpLink) exchange(request *http.Request) (*http.Response, error) {
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { l.reached.Store(true) }}
	response, err := l.send(l.withHeaders(request).WithContext(httptrace.WithClientTrace(request.Context(), trace)))
	switch {
	case err != nil && request.Context().Err() != nil:
		return nil, err
	case err != nil:
		return nil, l.unreachable(err)
	}
	if err := l.check(request, response); err != nil {
		response.Body.Close()
		return nil, err
	}
	response.Body = vetted(response, l.conn.vet)
	return response, nil
}

type (
	methodKey    struct{}
	userAgentKey struct{}
)

// WithUserAgent has a request over HTTP name another agent, unless that is "" or the server's headers name one.
func WithUserAgent(ctx context.Context, agent string) context.Context {
	return context.WithValue(ctx, userAgentKey{}, agent)
}

// Write has every request name its method in a header. The SDK does that only under the
// newer revision, whose servers may expect it of a handshake too.
func (l *httpLink) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok {
		ctx = context.WithValue(ctx, methodKey{}, request.Method)
	}
	return l.Connection.Write(ctx, message)
}

func (l *httpLink) withHeaders(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	if revision := l.revision.Load(); revision != nil {
		request.Header.Set(revisionHeader, *revision)
	}
	if method, ok := request.Context().Value(methodKey{}).(string); ok && request.Method == http.MethodPost {
		request.Header.Set("Mcp-Method", method)
	}
	maps.Copy(request.Header, argumentHeaders(request.Context()))
	if agent, _ := request.Context().Value(userAgentKey{}).(string); agent != "" {
		request.Header.Set("User-Agent", agent)
	}
	// A redirect to another origin must not take the credentials along.
	if csp.Origin(request.URL) == l.origin {
		l.server.AddHeaders(request)
	}
	return request
}

func (l *httpLink) Close() error {
	defer l.transport.CloseIdleConnections()
	return l.Connection.Close()
}
