package project

import (
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpguts"

	"mcpapp/internal/diag"
)

// A Server is an MCP server: a Command to start, or a URL to reach.
type Server struct {
	Command []string          `json:"command"`
	Dir     string            `json:"dir"`
	Env     map[string]string `json:"env"`
	Watch   []string          `json:"watch"` // globs, relative to the project's Dir

	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`
	OAuth   *OAuth            `json:"oauth"`

	// Variables holds the value of each ${NAME} that was replaced, since some are secret.
	Variables map[string]string `json:"-"`
}

// OAuth holds the credentials of a client that logs in with no user, as in CI.
type OAuth struct {
	Grant        string   `json:"grant"` // "client_credentials"
	ClientID     string   `json:"clientId"`
	ClientSecret string   `json:"clientSecret"`
	Scopes       []string `json:"scopes"`
}

// HasAuthorization reports whether the user has given the server an Authorization header.
func (s *Server) HasAuthorization() bool {
	for name := range s.Headers {
		if strings.EqualFold(name, "Authorization") {
			return true
		}
	}
	return false
}

// Only the braced form is expanded, so that a lone dollar sign stays as it is.
var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// expandVariables replaces each ${NAME} in the server's URL, headers, client
// credentials and environment. It is apart from loading because bundling needs no secrets.
func (p *Project) expandVariables() (err error) {
	expand := func(text string, path ...any) string {
		return variable.ReplaceAllStringFunc(text, func(reference string) string {
			name := reference[len("${") : len(reference)-len("}")]
			value, ok := os.LookupEnv(name)
			if !ok && err == nil {
				err = diag.Errorf("the environment variable %s is not set", name).At(p.Place(path...)).
					WithHelp("set %s before running mcpapp", name)
			}
			p.Server.Variables[name] = value
			return value
		})
	}
	s := p.Server
	s.Variables = map[string]string{}
	s.URL = expand(s.URL, "server", "url")
	for name, value := range s.Headers {
		s.Headers[name] = expand(value, "server", "headers", name)
	}
	if o := s.OAuth; o != nil {
		o.ClientID, o.ClientSecret = expand(o.ClientID, "server", "oauth", "clientId"), expand(o.ClientSecret, "server", "oauth", "clientSecret")
	}
	for name, value := range s.Env {
		s.Env[name] = expand(value, "server", "env", name)
	}
	return err
}

// parseHeaders reads --header flags. No message quotes one, since it may be a secret.
func parseHeaders(lines []string) (map[string]string, error) {
	headers := map[string]string{}
	for i, line := range lines {
		name, value, ok := strings.Cut(line, ":")
		if name = strings.TrimSpace(name); !ok || !httpguts.ValidHeaderFieldName(name) {
			return nil, diag.Errorf("--header number %d is not a name, a colon and a value", i+1).
				WithHelp("write it as --header 'Authorization: Bearer TOKEN'")
		}
		headers[http.CanonicalHeaderKey(name)] = value
	}
	return headers, nil
}

// checkHTTP tidies and checks a server that is reached by URL.
func (p *Project) checkHTTP() error {
	s := p.Server
	if u, err := url.Parse(s.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return diag.Errorf("the server's address is not an http or https URL").At(p.Place("server", "url")).
			WithHelp("give its Streamable HTTP endpoint, such as http://127.0.0.1:3000/mcp")
	}
	for name, value := range s.Headers {
		s.Headers[name] = strings.TrimSpace(value)
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(s.Headers[name]) {
			return diag.Errorf("the header %q has a character that HTTP forbids", name).
				WithHelp("remove any line break from its value, and any space from its name")
		}
	}
	if o := s.OAuth; o != nil {
		o.ClientID, o.ClientSecret = strings.TrimSpace(o.ClientID), strings.TrimSpace(o.ClientSecret)
		if o.ClientID == "" || o.ClientSecret == "" {
			return diag.Errorf(`the "clientId" or the "clientSecret" is empty`).At(p.Place("server", "oauth")).
				WithHelp("check the variable that it comes from: a CI system may keep secrets from a fork's pull request")
		}
	}
	return nil
}
