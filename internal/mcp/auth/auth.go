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
	"maps"
	"net/url"
	"strings"

	"mcpapp/internal/mcp/client"
	"mcpapp/internal/web/csp"
)

// A Server is an MCP server that may be protected.
type Server struct {
	url *url.URL
	// id is the canonical URL, which has no query and no slash at its end. Its path may hold a key.
	id      string
	secrets *client.Secrets
	// endpoint reaches it with no token.
	endpoint client.Endpoint
}

// NewServer returns the server at an endpoint's URL. Its headers go with each request for that origin, except for Authorization.
func NewServer(endpoint *client.Endpoint) (*Server, error) {
	parsed, err := url.Parse(endpoint.URL)
	if err != nil {
		return nil, errors.New("the server's address is not a URL")
	}
	s := &Server{url: parsed, id: canonical(parsed), secrets: client.SecretsOf(endpoint), endpoint: *endpoint}
	s.endpoint.Headers = maps.Clone(endpoint.Headers)
	maps.DeleteFunc(s.endpoint.Headers, func(name, _ string) bool { return strings.EqualFold(name, "Authorization") })
	return s, nil
}

// String names the server in a message.
func (s *Server) String() string { return s.secrets.Redact(s.id) }

func canonical(u *url.URL) string { return csp.Origin(u) + strings.TrimRight(u.EscapedPath(), "/") }

// isIn reports whether a protected resource is the server or a path above it.
// Many servers name their origin, and the official TypeScript client accepts that.
func (s *Server) isIn(resource string) bool {
	u, err := url.Parse(resource)
	return err == nil && u.Host != "" && strings.HasPrefix(s.id+"/", canonical(u)+"/")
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
