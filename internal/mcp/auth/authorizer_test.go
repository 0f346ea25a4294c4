package auth

import (
	"context"
	"errors"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/oauth2"

	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/client"
)

func TestATokenIsRenewedWhenDueOrDenied(t *testing.T) {
	for _, options := range []authtest.Options{{}, {NoRotation: true}} {
		f := start(t, options)
		f.mustLogIn()
		for _, spoil := range []func(){
			func() { f.alter(func(r *record) { r.Token.RenewAt = time.Unix(1, 0) }) },
			f.remote.ForgetAccess,
		} {
			spoil()
			must(t, f.use(nil))
			must(t, f.use(nil))
		}
		f.wantLog("register", "authorization_code read", "refresh_token read", "refresh_token read")
	}
}

func TestTheMarginFitsTheLifetime(t *testing.T) {
	for life, want := range map[time.Duration]time.Duration{time.Hour: 30 * time.Second, 8 * time.Second: 2 * time.Second} {
		issued := tokenOf(&oauth2.Token{Expiry: time.Now().Add(life)})
		if got := issued.Expiry.Sub(issued.RenewAt).Round(time.Second); got != want {
			t.Errorf("a token for %v is renewed %v early, want %v", life, got, want)
		}
	}
}

func TestCommandsAtOnceRenewOnce(t *testing.T) {
	f := start(t, authtest.Options{Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/token" {
			time.Sleep(50 * time.Millisecond) // for the others to arrive
		}
		return false
	}})
	f.mustLogIn()
	for _, spoil := range []func(){f.expire, f.remote.ForgetAccess} {
		spoil()
		var commands sync.WaitGroup
		for range 8 {
			commands.Go(func() {
				if err := f.use(nil); err != nil {
					t.Error(err)
				}
			})
		}
		commands.Wait()
	}
	f.wantLog("register", "authorization_code read", "refresh_token read", "refresh_token read")
}

func TestAnInterruptLosesNoRefreshToken(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	f := start(t, authtest.Options{Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/token" && r.FormValue("grant_type") == "refresh_token" {
			interrupt()
			time.Sleep(100 * time.Millisecond) // for the command to reach its end
		}
		return false
	}})
	f.mustLogIn()
	f.expire()
	authorizer := f.server.Authorizer(nil)
	_, err := client.Connect(ctx, &client.Endpoint{URL: f.remote.URL, Authorizer: authorizer}, client.Options{})
	authorizer.Close()
	if issued := f.remote.Tokens(); !errors.Is(err, context.Canceled) || len(issued) != 4 || f.stored().Token.Refresh != issued[3] {
		t.Errorf("got %v; of %q, stored %q", err, issued, f.stored().Token.Refresh)
	}
}

func TestALoginThatEnds(t *testing.T) {
	t.Run("its refresh token is refused", func(t *testing.T) {
		f := start(t, authtest.Options{})
		f.mustLogIn()
		f.expire()
		f.remote.ForgetRefresh()
		f.wantNeeded(f.use(nil), "could not be renewed", "invalid_grant")
		asked := f.remote.Log()
		needed := f.needed(f.use(nil), "could not be renewed", "invalid_grant")
		f.wantLog(asked...)
		_, err := needed.LogIn(t.Context(), authtest.Browse)
		must(t, errors.Join(err, f.use(nil)))
	})
	t.Run("it has none", func(t *testing.T) {
		f := start(t, authtest.Options{NoRefresh: true})
		if login, err := f.logIn(LoginOptions{}); err != nil || login.Ends.IsZero() {
			t.Fatalf("got %+v, %v", login, err)
		}
		f.remote.ForgetAccess()
		f.wantNeeded(f.use(nil), "no longer takes the stored login")
		f.expire()
		f.wantNeeded(f.use(nil), "has expired")
	})
}

func TestAnIssuerThatIsDownEndsNoLogin(t *testing.T) {
	var down atomic.Bool
	f := start(t, authtest.Options{Intercept: func(w http.ResponseWriter, r *http.Request) bool {
		return down.Load() && at("/token", reply(503, "text/html", "later"))(w, r)
	}})
	f.mustLogIn()
	down.Store(true)
	f.alter(func(r *record) { r.Token.RenewAt = time.Unix(1, 0) })
	must(t, f.use(nil)) // the token is still good
	f.expire()
	f.wantError(f.use(nil), "could not be renewed", "503")
	down.Store(false)
	must(t, f.use(nil))
}

func TestAnIssuerThatHangsIsNoSlowServer(t *testing.T) {
	answer := make(chan struct{})
	f := start(t, authtest.Options{Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/token" && r.FormValue("grant_type") == "refresh_token" {
			<-answer
		}
		return false
	}})
	f.mustLogIn()
	f.expire()
	authorizer := f.server.Authorizer(nil)
	defer authorizer.Close()
	defer close(answer)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	_, err := client.Connect(ctx, &client.Endpoint{URL: f.remote.URL, Authorizer: authorizer}, client.Options{})
	f.wantError(err, "no OAuth token", "check that the authorization server answers")
}

func TestTheAdviceToLogInRecallsHeaders(t *testing.T) {
	f := start(t, authtest.Options{})
	f.server.endpoint.Headers = map[string]string{"X-Gate": "s3cret"}
	f.wantNeeded(f.use(nil), "`, with the same headers")
}

func TestStepUp(t *testing.T) {
	f := start(t, authtest.Options{Scopes: map[string]string{"edit": "write;$(x)"}})
	f.mustLogIn()
	needed := f.needed(f.use(nil), "lacks the scope", "run `mcpapp login $SERVER/mcp --scope read --scope 'write;$(x)'`")
	_, err := needed.LogIn(t.Context(), authtest.Browse)
	must(t, errors.Join(err, f.use(nil)))
	f.wantLog("register", "authorization_code read", "register", "authorization_code read write;$(x)")
}

func TestAScopeThatWasAskedForIsNotAskedForAgain(t *testing.T) {
	f := start(t, authtest.Options{Scopes: map[string]string{"edit": "write"}})
	f.mustLogIn()
	f.alter(func(r *record) { r.Scopes = []string{"read", "write"} })
	err := f.use(nil)
	f.wantError(err, "wants more than the login was granted")
	if _, offered := errors.AsType[*Needed](err); offered {
		t.Error("a login is offered")
	}
}

func TestAStoreThatCannotBeRead(t *testing.T) {
	for content, want := range map[string]string{`{"token": "s3cret`: "is damaged", "": "is damaged", `{"version": 2, "token": []}`: "newer mcpapp"} {
		f := start(t, authtest.Options{})
		f.mustLogIn()
		must(t, os.WriteFile(f.store().path, []byte(content), 0o600))
		f.wantNeeded(f.use(nil), f.store().path, want)
		f.mustLogIn()
		must(t, f.use(nil))
	}
}

func TestAStoreThatCannotBeWrittenSpendsNoToken(t *testing.T) {
	f := start(t, authtest.Options{})
	f.mustLogIn()
	f.expire()
	must(t, os.Chmod(f.store().path, 0o400))
	f.wantError(f.use(nil), "cannot write")
	f.wantLog("register", "authorization_code read")
	must(t, os.Chmod(f.store().path, 0o600))
}

func TestClientCredentials(t *testing.T) {
	good := Credentials{ClientID: authtest.ClientID, ClientSecret: authtest.ClientSecret}
	t.Run("need no PKCE, renew, and store nothing", func(t *testing.T) {
		f := start(t, authtest.Options{Issuer: `{"code_challenge_methods_supported": null, "authorization_endpoint": null}`})
		authorizer := f.server.Authorizer(&good)
		defer authorizer.Close()
		conn, err := client.Connect(t.Context(), &client.Endpoint{URL: f.remote.URL, Authorizer: authorizer}, client.Options{})
		must(t, err)
		defer conn.Close()
		f.remote.ForgetAccess()
		_, err = conn.Tools(t.Context())
		must(t, err)
		if f.wantLog("client_credentials read", "client_credentials read"); f.stored() != nil {
			t.Error("something is stored")
		}
	})
	t.Run("with scopes", func(t *testing.T) {
		f := start(t, authtest.Options{Scopes: map[string]string{"edit": "write"}})
		f.wantError(f.use(&good), `the server wants "write"`, `"scopes"`)
		must(t, f.use(&Credentials{good.ClientID, good.ClientSecret, []string{"write"}}))
	})
	t.Run("that are wrong", func(t *testing.T) {
		f := start(t, authtest.Options{})
		f.wantError(f.use(&Credentials{ClientID: "ci", ClientSecret: "s3cret not"}), `the client "ci" got no token`, "invalid_client")
	})
	t.Run("with no metadata", func(t *testing.T) {
		f := start(t, authtest.Options{Resource: "none", Challenge: "Bearer"})
		f.wantError(f.use(&good), "publishes no OAuth metadata")
	})
}
