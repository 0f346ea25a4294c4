// Package auth logs in to a server that OAuth protects, keeps the login, and gives
// its tokens to a connection.
//
// It puts together the parts of the official SDK and of x/oauth2, but does not use the
// SDK's whole handler. That logs in from within a request, cannot say what is wrong
// with a server's metadata, and leaves the resource out of a refresh.
package auth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"mcpapp/internal/mcp/client"
	"mcpapp/internal/web/csp"
)

// A Server is an MCP server that may be protected.
type Server struct {
	url *url.URL
	// endpoint reaches it with no token.
	endpoint client.Endpoint
}

// NewServer returns the server at address. headers go with each request for its origin, except for Authorization.
func NewServer(address string, headers map[string]string) (*Server, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("the server's address is not a URL")
	}
	s := &Server{parsed, client.Endpoint{URL: address, Headers: map[string]string{}}}
	for name, value := range headers {
		if http.CanonicalHeaderKey(name) != "Authorization" {
			s.endpoint.Headers[name] = value
		}
	}
	return s, nil
}

// String returns the server's canonical URL, which has no query and no slash at its end.
func (s *Server) String() string { return canonical(s.url) }

func canonical(u *url.URL) string { return csp.Origin(u) + strings.TrimRight(u.EscapedPath(), "/") }

// isIn reports whether a protected resource is the server or a path above it.
// Many servers name their origin, and the official TypeScript client accepts that.
func (s *Server) isIn(resource string) bool {
	u, err := url.Parse(resource)
	return err == nil && u.Host != "" && strings.HasPrefix(s.String()+"/", canonical(u)+"/")
}

// try connects and lists the tools, with a token or with none. It returns the server's denial, if there is one.
func (s *Server) try(ctx context.Context, authorizer client.Authorizer) (*client.Denial, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	endpoint := s.endpoint
	endpoint.Authorizer = authorizer
	conn, err := client.Connect(ctx, &endpoint, client.Options{})
	if err == nil {
		defer conn.Close()
		_, err = conn.Tools(ctx)
	}
	if denial, ok := errors.AsType[*client.Denial](err); ok {
		return denial, nil
	}
	return nil, err
}

// quote makes a server's words fit for one line of a message, without any of the secrets.
func quote(text string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			text = strings.NewReplacer(secret, "[redacted]", url.QueryEscape(secret), "[redacted]").Replace(text)
		}
	}
	return fmt.Sprintf("%.200s", strings.Join(strings.Fields(text), " "))
}
