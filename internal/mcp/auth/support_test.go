package auth

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/mcptest"
)

// A fixture is a protected server with the tool "edit", and an empty store.
type fixture struct {
	*testing.T
	remote *authtest.Server
	server *Server
}

func start(t *testing.T, options authtest.Options) fixture {
	authtest.TempStore(t)
	script := mcptest.Script{Results: map[string]json.RawMessage{"edit": json.RawMessage(`{"content": []}`)}}
	remote := authtest.Start(t, mcptest.Handler(script), options)
	return fixture{t, remote, serverAt(t, remote.URL)}
}

func serverAt(t *testing.T, address string) *Server {
	server, err := NewServer(&client.Endpoint{URL: address})
	must(t, err)
	return server
}

func (f fixture) logIn(options LoginOptions) (*Login, error) {
	options.Visit = authtest.Browse
	return f.server.LogIn(f.Context(), options)
}

func (f fixture) mustLogIn() {
	f.Helper()
	_, err := f.logIn(LoginOptions{})
	must(f.T, err)
}

// use does what one command would: it connects, and calls the tool.
func (f fixture) use(credentials *Credentials) error {
	authorizer := f.server.Authorizer(credentials)
	defer authorizer.Close()
	conn, err := client.Connect(f.Context(), &client.Endpoint{URL: f.remote.URL, Authorizer: authorizer}, client.Options{})
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.CallTool(f.Context(), "edit", nil)
	return err
}

func (f fixture) store() store {
	store, err := f.server.store()
	must(f.T, err)
	return store
}

func (f fixture) stored() *record {
	r, err := f.store().read()
	must(f.T, err)
	return r
}

func (f fixture) alter(change func(*record)) {
	r := f.stored()
	change(r)
	must(f.T, f.store().write(r))
}

// expire lets the stored token's time run out.
func (f fixture) expire() {
	f.alter(func(r *record) { r.Token.RenewAt, r.Token.Expiry = time.Unix(1, 0), time.Unix(2, 0) })
	f.remote.ForgetAccess()
}

func (f fixture) wantLog(want ...string) {
	f.Helper()
	if got := f.remote.Log(); !slices.Equal(got, want) {
		f.Errorf("the authorization server did %q, want %q", got, want)
	}
}

// wantError checks what the user would read, which must hold no secret.
func (f fixture) wantError(err error, want ...string) {
	f.Helper()
	if err == nil {
		f.Fatalf("no error, want one with %q", want)
	}
	d := diag.From(err)[0]
	said := d.Message + "\nhelp: " + d.Help
	for _, part := range want {
		if !strings.Contains(said, f.remote.Expand(part)) {
			f.Errorf("no %q in:\n%s", part, said)
		}
	}
	for _, secret := range append(f.remote.Tokens(), "s3cret") {
		if strings.Contains(said, secret) {
			f.Errorf("a secret shows in:\n%s", said)
		}
	}
}

func (f fixture) wantNeeded(err error, want ...string) {
	f.Helper()
	_ = f.needed(err, want...)
}

// needed is as wantError, for an error that offers a login.
func (f fixture) needed(err error, want ...string) *Needed {
	f.Helper()
	f.wantError(err, want...)
	needed, ok := errors.AsType[*Needed](err)
	if !ok {
		f.Fatalf("no login is offered for: %v", err)
	}
	return needed
}

// at returns an Intercept that has handle answer the requests for one path.
func at(path string, handle http.HandlerFunc) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == path {
			handle(w, r)
		}
		return r.URL.Path == path
	}
}

func reply(status int, contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
