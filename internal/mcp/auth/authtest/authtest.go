// Package authtest puts a server behind OAuth for a test, with an authorization server
// that lets everyone in. That is as strict as a real one may be: it wants PKCE and the
// resource, honours a refresh token once, and ends a login whose refresh token comes twice.
package authtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Options are a server's departures from a faultless one. In their texts,
// $SERVER stands for the origin of the MCP server, and $ISSUER for the issuer.
type Options struct {
	// Resource and Issuer are JSON that replaces keys of those metadata documents, or with null removes them.
	// A whole text of "none" leaves the document unpublished.
	Resource, Issuer string
	// Challenge replaces the WWW-Authenticate header, or with "none" leaves it out.
	Challenge string
	// Status is the answer to a request without a good token, if not 401.
	Status int
	// Scopes holds the scope that a tool needs.
	Scopes map[string]string
	// Lifetime is the expires_in of each token, if not an hour.
	Lifetime int
	// NoRefresh has it issue no refresh tokens.
	NoRefresh bool
	// NoRotation has it issue one refresh token for each login, and leave that out when it renews.
	NoRotation bool
	// Intercept sees each request to either server first, and reports whether it has answered.
	Intercept func(http.ResponseWriter, *http.Request) bool
}

// A Server is a protected MCP server and its authorization server.
type Server struct {
	// URL is the MCP endpoint.
	URL, Issuer string

	options Options
	origin  string

	mu      sync.Mutex
	clients map[string]string // secrets by ID
	codes   map[string]*grant
	access  map[string]*grant
	refresh map[string]*grant
	issued  []string
	log     []string
}

// The client that is registered from the start.
const (
	ClientID     = "ci"
	ClientSecret = "s3cret/of+ci"
)

// Start serves mcp behind OAuth for the length of a test.
func Start(t *testing.T, mcp http.Handler, options Options) *Server {
	s := &Server{
		options: options, clients: map[string]string{ClientID: ClientSecret},
		codes: map[string]*grant{}, access: map[string]*grant{}, refresh: map[string]*grant{},
	}
	resource := http.NewServeMux()
	resource.Handle("/mcp", s.guard(mcp))
	resource.Handle("/.well-known/oauth-protected-resource/mcp", s.document(t, options.Resource,
		`{"resource": "$SERVER/mcp", "authorization_servers": ["$ISSUER"], "scopes_supported": ["read"]}`))
	issuer := s.issuerRoutes()
	issuer.Handle("/.well-known/oauth-authorization-server", s.document(t, options.Issuer, `{
		"issuer": "$ISSUER", "authorization_endpoint": "$ISSUER/authorize", "token_endpoint": "$ISSUER/token",
		"registration_endpoint": "$ISSUER/register", "revocation_endpoint": "$ISSUER/revoke",
		"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}`))
	s.origin, s.Issuer = s.serve(t, resource), s.serve(t, issuer)
	s.URL = s.origin + "/mcp"
	return s
}

func (s *Server) serve(t *testing.T, handler http.Handler) string {
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.options.Intercept == nil || !s.options.Intercept(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(listener.Close)
	return listener.URL
}

// Expand replaces $SERVER and $ISSUER in text.
func (s *Server) Expand(text string) string {
	return strings.NewReplacer("$SERVER", s.origin, "$ISSUER", s.Issuer).Replace(text)
}

func (s *Server) document(t *testing.T, patch, base string) http.HandlerFunc {
	if patch == "none" {
		return http.NotFound
	}
	return func(w http.ResponseWriter, _ *http.Request) {
		object := map[string]any{}
		for _, text := range []string{base, patch} {
			if err := json.Unmarshal([]byte(s.Expand(text)), &object); err != nil && text != "" {
				t.Errorf("%v in %s", err, text)
			}
		}
		maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
		answer(w, http.StatusOK, object)
	}
}

func (s *Server) guard(mcp http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		var call struct{ Params struct{ Name string } }
		_ = json.Unmarshal(body, &call) // what is no call needs no scope

		s.mu.Lock()
		granted := s.access[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
		s.mu.Unlock()
		switch scope := s.options.Scopes[call.Params.Name]; {
		case granted == nil:
			challenge := `Bearer resource_metadata="$SERVER/.well-known/oauth-protected-resource/mcp"`
			if challenge = cmp.Or(s.options.Challenge, challenge); challenge != "none" {
				w.Header().Set("WWW-Authenticate", s.Expand(challenge))
			}
			// Careless servers do quote the token.
			http.Error(w, "not a good token: "+r.Header.Get("Authorization"), cmp.Or(s.options.Status, http.StatusUnauthorized))
		case scope != "" && !slices.Contains(granted.scopes, scope):
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer error="insufficient_scope", scope=%q`, scope))
			w.WriteHeader(http.StatusForbidden)
		default:
			mcp.ServeHTTP(w, r)
		}
	}
}

// ForgetAccess ends every access token.
func (s *Server) ForgetAccess() { s.locked(func() { clear(s.access) }) }

// ForgetRefresh ends every refresh token.
func (s *Server) ForgetRefresh() { s.locked(func() { clear(s.refresh) }) }

// Log returns what the authorization server has done so far, such as "register" or "refresh_token read".
func (s *Server) Log() (log []string) {
	s.locked(func() { log = slices.Clone(s.log) })
	return log
}

// Tokens returns every token that was issued.
func (s *Server) Tokens() (tokens []string) {
	s.locked(func() { tokens = slices.Clone(s.issued) })
	return tokens
}

func (s *Server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// TempStore gives a test, and the programs that it starts, an empty configuration folder.
func TempStore(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, dir)
	}
}

// Browse is a user who opens the login page and is let in. It does not block.
func Browse(address string) {
	go func() {
		if response, err := http.Get(address); err == nil { // the login reports what went wrong
			response.Body.Close()
		}
	}()
}
