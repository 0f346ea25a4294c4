package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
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
	transport *http.Transport
	revision  atomic.Pointer[string] // set by a handshake
}

func linkHTTP(ctx context.Context, server *Endpoint, secrets *Secrets) (link, error) {
	endpoint, err := url.Parse(server.URL)
	if err != nil {
		return nil, errors.New("the server's address is not a URL")
	}
	l := &httpLink{
		server:    server,
		origin:    csp.Origin(endpoint),
		secrets:   secrets,
		transport: &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true},
	}
	transport := &mcp.StreamableClientTransport{Endpoint: server.URL, HTTPClient: &http.Client{Transport: l, CheckRedirect: followRedirect}}
	l.Connection, err = transport.Connect(ctx)
	return l, err
}

// followRedirect lets a request go to another origin. The SDK would refuse
// for the sake of credentials, but here those are added for one origin alone.
func followRedirect(_ *http.Request, via []*http.Request) error {
	const maxRedirects = 10
	if len(via) >= maxRedirects {
		return fmt.Errorf("stopped after %d redirects", maxRedirects)
	}
	return nil
}

func (l *httpLink) exchange(request *http.Request) (*http.Response, error) {
	response, err := l.transport.RoundTrip(l.withHeaders(request))
	switch {
	case err != nil && request.Context().Err() != nil:
		return nil, err
	case err != nil:
		return nil, lostError{diag.Errorf("cannot reach %s: %w", l.server, err).
			WithHelp("start the server, or correct its URL")}
	}
	if err := l.check(request, response); err != nil {
		response.Body.Close()
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, MaxMessageBytes)
	return response, nil
}

func (l *httpLink) withHeaders(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	if revision := l.revision.Load(); revision != nil {
		request.Header.Set(revisionHeader, *revision)
	}
	maps.Copy(request.Header, argumentHeaders(request.Context()))
	// A redirect to another origin must not take the credentials along.
	if csp.Origin(request.URL) == l.origin {
		for name, value := range l.server.Headers {
			request.Header.Set(name, value)
		}
	}
	return request
}

// check returns an error for a response that cannot be MCP.
func (l *httpLink) check(request *http.Request, response *http.Response) error {
	const endpointHelp = "give the URL of the server's Streamable HTTP endpoint, which often ends in /mcp"
	status := response.StatusCode
	if status < http.StatusBadRequest {
		mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
		if status == http.StatusOK && mediaType == "text/html" {
			return diag.Errorf("%s answered with a web page, not with MCP", l.server).WithHelp(endpointHelp)
		}
		return nil
	}

	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // only to be quoted
	failure := diag.Errorf("%s answered %d %s%s", l.server, status, http.StatusText(status), l.quote(body))
	refusal := protocol.As[*RPCError](protocol.As[protocol.Object](body)["error"])
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return l.denial(response, failure)
	case request.Header.Get(sessionHeader) != "" && disownsSession(status, body):
		return lostError{failure.WithHelp("the server has lost this session, perhaps by restarting: connect again")}
	case status >= http.StatusInternalServerError:
		return failure.WithHelp("see the server's log for the cause")
	case refusal != nil && refusal.Code != 0:
		return l.secrets.redactRefusal(refusal)
	}
	return failure.WithHelp(endpointHelp)
}

// disownsSession reports whether a response says that the server does not know our
// session. That should be a 404, but servers built on the TypeScript SDK mostly send a 400.
func disownsSession(status int, body []byte) bool {
	return status == http.StatusNotFound || status == http.StatusBadRequest && noSession.Match(body)
}

var noSession = regexp.MustCompile(`(?i)(valid|missing|unknown) session|server not initialized`)

// quote returns the start of an error page, unless it is markup.
func (l *httpLink) quote(body []byte) string {
	text := strings.Join(strings.Fields(l.secrets.Redact(string(body))), " ")
	if text == "" || text[0] == '<' {
		return ""
	}
	return fmt.Sprintf("\n%.200s", text)
}

// explain strips the SDK's and net/http's wrapping, which repeats the whole URL.
func (l *httpLink) explain(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	// The SDK keeps only the text of an error met while reading.
	if strings.Contains(err.Error(), new(http.MaxBytesError).Error()) {
		return errTooLarge()
	}
	if _, explained := errors.AsType[*diag.Failure](err); explained {
		return err
	}
	return diag.Errorf("%s did not answer with MCP: %s", l.server, l.secrets.Redact(err.Error())).
		WithHelp("check that the URL is the server's Streamable HTTP endpoint, and see its log")
}

func (l *httpLink) Close() error {
	defer l.transport.CloseIdleConnections()
	return l.Connection.Close()
}
