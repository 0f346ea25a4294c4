package client

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An Endpoint is a way to a server: a Command to start, a URL to reach, or one in this process.
type Endpoint struct {
	Command []string
	Dir     string
	Env     map[string]string

	URL     string
	Headers map[string]string
	// Authorizer, if set, adds a token to each request.
	Authorizer Authorizer

	InProcess *mcp.Server

	// Variables are those of the environment that went into the other fields. Some are secret.
	Variables map[string]string
}

// String names the server in a message, leaving out any credentials in its URL.
func (e *Endpoint) String() string {
	if u, err := url.Parse(e.URL); err == nil && e.URL != "" {
		path := SecretsOf(&Endpoint{URL: e.URL, Variables: e.Variables}).Redact(u.EscapedPath())
		return u.Scheme + "://" + u.Host + path
	}
	return strings.Join(e.Command, " ")
}

// AddHeaders gives a request the server's Headers. The caller must know it to be for the server's origin.
func (e *Endpoint) AddHeaders(request *http.Request) {
	for name, value := range e.Headers {
		request.Header.Set(name, value)
	}
	// net/http sends this one from a field of its own.
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
}
