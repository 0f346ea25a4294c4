package auth

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/mcptest"
)

func TestLogInUseAndLogOut(t *testing.T) {
	f := start(t, authtest.Options{})
	f.wantNeeded(f.use(nil), "needs a login", "401", "run `mcpapp login $SERVER/mcp`")
	f.mustLogIn()
	must(t, f.use(nil))
	for path, want := range map[string]os.FileMode{f.store().path: 0o600, filepath.Dir(f.store().path): 0o700} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != want {
			t.Errorf("%s: got %v, %v; want the mode %v", path, info, err, want)
		}
	}

	for _, wantRemoved := range []bool{true, false} {
		if logout, err := f.server.LogOut(t.Context()); err != nil || logout.Removed != wantRemoved || logout.NotRevoked != nil {
			t.Errorf("got %+v, %v", logout, err)
		}
	}
	f.wantLog("register", "authorization_code read", "revoke")
	f.wantNeeded(f.use(nil), "needs a login")
}

func TestALoginIsForOneServerHoweverItIsSpelled(t *testing.T) {
	f := start(t, authtest.Options{Resource: `{"resource": "$SERVER/"}`})
	f.mustLogIn()
	for suffix, want := range map[string]bool{"/": true, "?a=1#b": true, "/other": false, "2": false} {
		store, _ := serverAt(t, f.remote.URL+suffix).store()
		if got := store.path == f.store().path; got != want {
			t.Errorf("%q shares the login: %v", suffix, got)
		}
	}
}

func TestAFailedLoginSaysWhyAndLeavesWhatWasStored(t *testing.T) {
	comeBack := func(query string) http.HandlerFunc {
		parameters, _ := url.ParseQuery(query)
		return func(w http.ResponseWriter, r *http.Request) { authtest.Redirect(w, r, parameters) }
	}
	var leaked atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { leaked.Store(true) }))
	defer elsewhere.Close()
	const asJSON = "application/json"
	for _, test := range []struct {
		path   string
		answer http.HandlerFunc
		want   string
	}{
		{"/authorize", comeBack("error=access_denied&error_description=Not+today"), "refused: the authorization server answered access_denied (Not today)"},
		{"/authorize", comeBack("error=s3cret&iss=https://other.example"), `answered by "https://other.example"`},
		{"/authorize", comeBack(""), `has no "code"`},
		{"/authorize", comeBack("code=made-up"), "answered invalid_grant"},
		{"/register", reply(400, asJSON, `{"error": "invalid_redirect_uri"}`), "answered invalid_redirect_uri"},
		{"/register", reply(403, "text/html", "<h1>No</h1>"), "403 Forbidden\nhelp: register a client with the redirect URI http://127.0.0.1:27713/callback"},
		{"/register", reply(201, asJSON, `{"client_id": 1, "client_secret": "s3cret"}`), "not a client's registration"},
		{"/token", reply(500, "text/html", "s3cret"), "answered 500 Internal Server Error"},
		{"/token", reply(200, asJSON, `{"accessToken": "s3cret"}`), "missing access_token"},
		{"/token", reply(200, asJSON, `{"access_token": "s3cret", "token_type": "DPoP"}`), `of type "DPoP"`},
		{"/token", reply(200, asJSON, `{"access_token": "s3cret-of-another"}`), "does not take the token that its authorization server issued"},
		{"/token", http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP, "redirects to another origin"},
	} {
		t.Run(test.want, func(t *testing.T) {
			var broken atomic.Bool
			f := start(t, authtest.Options{Intercept: func(w http.ResponseWriter, r *http.Request) bool {
				return broken.Load() && at(test.path, test.answer)(w, r)
			}})
			f.mustLogIn()
			before := f.stored()
			broken.Store(true)
			_, err := f.logIn(LoginOptions{})
			f.wantError(err, test.want)
			if !reflect.DeepEqual(f.stored(), before) || leaked.Load() {
				t.Errorf("the store went from %+v to %+v; another origin was reached: %v", before, f.stored(), leaked.Load())
			}
		})
	}
}

func TestAnInterruptedLoginStoresNothingAndStopsListening(t *testing.T) {
	f := start(t, authtest.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	var page *url.URL
	_, err := f.server.LogIn(ctx, LoginOptions{Visit: func(address string) {
		page, _ = url.Parse(address)
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || f.stored() != nil {
		t.Errorf("got %v, and stored %+v", err, f.stored())
	}
	if response, err := http.Get(page.Query().Get("redirect_uri")); err == nil {
		response.Body.Close()
		t.Error("it still listens")
	}
}

func TestAnAbandonedLoginEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &returnListener{state: "ours"}
		l.receive(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/callback?code=c&state=theirs", nil))
		_, err := l.code(t.Context(), nil)
		if d := diag.From(err)[0]; d.Message != "the login was not finished in 5 minutes" || !strings.Contains(d.Help, `wrong "state"`) {
			t.Errorf("got %+v", d)
		}
	})
}

func TestTheBrowserIsToldTheOutcomeAsText(t *testing.T) {
	f := start(t, authtest.Options{Intercept: at("/authorize", func(w http.ResponseWriter, r *http.Request) {
		authtest.Redirect(w, r, url.Values{"error": {"<b>no</b>"}})
	})})
	pages := make(chan string, 2)
	read := func(address string) {
		var body []byte
		if response, err := http.Get(address); err == nil {
			body, _ = io.ReadAll(response.Body)
			response.Body.Close()
		}
		pages <- string(body)
	}
	_, err := f.server.LogIn(t.Context(), LoginOptions{Visit: func(address string) {
		page, _ := url.Parse(address)
		read(page.Query().Get("redirect_uri") + "?code=c&state=stale")
		go read(address)
	}})
	f.wantError(err, "refused")
	for _, want := range []string{"not for the login that mcpapp is waiting for", "&lt;b&gt;no&lt;/b&gt;"} {
		if page := <-pages; !strings.Contains(page, want) {
			t.Errorf("no %q in %s", want, page)
		}
	}
}

func TestWhomALoginIsAs(t *testing.T) {
	const document = "https://example.com/mcpapp.json"
	registered := Client{ID: authtest.ClientID, Secret: authtest.ClientSecret}
	both := Client{registered.ID, registered.Secret, document}
	const takesDocuments = `{"client_id_metadata_document_supported": true}`
	for name, test := range map[string]struct {
		issuer          string
		given           Client
		wantID, wantErr string
	}{
		"a registered client":     {`{"registration_endpoint": null}`, registered, registered.ID, ""},
		"its secret in the form":  {`{"token_endpoint_auth_methods_supported": ["client_secret_post"]}`, registered, registered.ID, ""},
		"a document":              {takesDocuments, Client{MetadataURL: document}, document, ""},
		"an ID before a document": {takesDocuments, both, registered.ID, ""},
		"no way":                  {`{"registration_endpoint": null}`, Client{MetadataURL: document}, "", "pass `mcpapp login` its --client-id"},
		"a wrong secret":          {"", Client{ID: registered.ID, Secret: "s3cret-not"}, "", "invalid_client"},
		"a secret alone":          {"", Client{Secret: "s3cret"}, "", "needs --client-id"},
		"a document over http":    {"", Client{MetadataURL: "http://example.com/a"}, "", "not an https URL"},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, authtest.Options{Issuer: test.issuer})
			_, err := f.logIn(LoginOptions{Client: test.given})
			if test.wantErr != "" {
				f.wantError(err, test.wantErr)
				return
			}
			must(t, err)
			f.mustLogIn() // which remembers the client
			f.expire()
			must(t, f.use(nil))
			if got := f.stored().Client.ID; got != test.wantID {
				t.Errorf("logged in as %q, want %q", got, test.wantID)
			}
			if logout, err := f.server.LogOut(t.Context()); err != nil || logout.NotRevoked != nil {
				t.Errorf("got %+v, %v", logout, err)
			}
		})
	}
}

func TestAGivenClientIsNotShownToAnotherIssuer(t *testing.T) {
	f := start(t, authtest.Options{})
	_, err := f.logIn(LoginOptions{Client: Client{ID: authtest.ClientID, Secret: authtest.ClientSecret}})
	must(t, err)
	f.alter(func(r *record) { r.Issuer, r.Token = "https://old.example", token{Access: "old"} })
	_, err = f.needed(f.use(nil), "now takes logins from $ISSUER").LogIn(t.Context(), authtest.Browse)
	f.wantError(err, `"ci" is registered with https://old.example`, "--client-id")
	f.wantLog("authorization_code read")
}

func TestWhichScopesAreAskedFor(t *testing.T) {
	for want, test := range map[string]struct {
		options authtest.Options
		named   []string
	}{
		" read":                {},
		"":                     {options: authtest.Options{Resource: `{"scopes_supported": null}`}},
		" a b":                 {options: authtest.Options{Challenge: `Bearer scope="a b"`}},
		" x y z":               {named: []string{"x y", "z", "x"}},
		" read offline_access": {options: authtest.Options{Issuer: `{"scopes_supported": ["offline_access", "admin"]}`}},
	} {
		f := start(t, test.options)
		_, err := f.logIn(LoginOptions{Scopes: test.named})
		must(t, err)
		f.wantLog("register", "authorization_code"+want)
	}
}

func TestAServerWithoutOAuth(t *testing.T) {
	f := start(t, authtest.Options{Resource: "none", Challenge: "none"})
	err := f.use(nil)
	f.wantError(err, "401", "publishes no OAuth metadata", "--header")
	if _, offered := errors.AsType[*Needed](err); offered {
		t.Error("a login is offered")
	}
	_, err = f.logIn(LoginOptions{})
	f.wantError(err, "publishes no OAuth metadata", "--header")

	open := httptest.NewServer(mcptest.Handler(mcptest.Script{}))
	defer open.Close()
	_, err = serverAt(t, open.URL).LogIn(t.Context(), LoginOptions{})
	f.wantError(err, "asks for no login")
}

func TestALogoutThatCannotRevokeStillRemoves(t *testing.T) {
	f := start(t, authtest.Options{Intercept: at("/revoke", reply(503, "text/plain", ""))})
	f.mustLogIn()
	logout, err := f.server.LogOut(t.Context())
	must(t, err)
	if f.wantError(logout.NotRevoked, "503"); f.stored() != nil {
		t.Error("the login is still stored")
	}
}
