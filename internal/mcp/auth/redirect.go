package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"mcpapp/internal/diag"
)

// A client that is set up by hand needs a redirect URI that is known beforehand.
const (
	fixedAddress     = "127.0.0.1:27713"
	redirectPath     = "/callback"
	fixedRedirectURL = "http://" + fixedAddress + redirectPath
)

// A returnListener waits on loopback for the browser to come back from the issuer.
type returnListener struct {
	url, state string
	server     *http.Server
	returned   chan url.Values
	// strayed is set if a browser came with another state. That ends nothing, since any page or old tab can do it.
	strayed atomic.Bool
	// outcome is set before finished is closed.
	outcome  error
	finished chan struct{}
}

// listenForReturn starts a listener, which the caller must close. If the fixed port
// is taken it uses any other, which RFC 8252 tells an issuer to accept.
func listenForReturn(atFixedPort bool) (*returnListener, error) {
	address := "127.0.0.1:0"
	if atFixedPort {
		address = fixedAddress
	}
	listener, err := net.Listen("tcp", address)
	if err != nil && atFixedPort {
		return listenForReturn(false)
	} else if err != nil {
		return nil, fmt.Errorf("cannot listen for the browser's return: %w", err)
	}
	l := &returnListener{
		url: "http://" + listener.Addr().String() + redirectPath, state: rand.Text(),
		returned: make(chan url.Values, 1), finished: make(chan struct{}),
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+redirectPath, l.receive)
	l.server = &http.Server{Handler: routes, ReadHeaderTimeout: requestTimeout}
	go l.server.Serve(listener) //nolint:errcheck // It ends when it is closed.
	return l, nil
}

var outcomePage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>mcpapp</title>
<body style="font: 16px/1.5 system-ui; max-width: 36em; margin: 20vh auto; padding: 0 1em">
{{if .}}<h1>mcpapp is not logged in</h1><p style="white-space: pre-wrap">{{.}}</p>
{{else}}<h1>mcpapp is logged in</h1><p>You can close this tab.</p>{{end}}
`))

// receive holds the browser until the login has ended, so that the page can say how.
func (l *returnListener) receive(w http.ResponseWriter, request *http.Request) {
	outcome := errors.New("this address is not for the login that mcpapp is waiting for")
	if query := request.URL.Query(); query.Get("state") == l.state {
		select {
		case l.returned <- query:
		default: // the page was reloaded
		}
		<-l.finished
		outcome = l.outcome
	} else {
		l.strayed.Store(true)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if outcome != nil {
		w.WriteHeader(http.StatusBadRequest)
	}
	_ = outcomePage.Execute(w, outcome) // the tab may be closed
}

// code waits for the browser, and returns the authorization code that it brings from issuer.
func (l *returnListener) code(ctx context.Context, issuer *oauthex.AuthServerMeta) (string, error) {
	select {
	case query := <-l.returned:
		return codeIn(query, issuer)
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case <-time.After(LoginTimeout):
	}
	failure := diag.Errorf("the login was not finished in %.0f minutes", LoginTimeout.Minutes())
	if l.strayed.Load() {
		return "", failure.WithHelp(`a browser came back with the wrong "state": the authorization server must return it unchanged`)
	}
	return "", failure.WithHelp("try again; if the browser shows an error, check that the client may redirect to %s", l.url)
}

// codeIn checks who answered (RFC 9207) before it believes anything else, an error included.
func codeIn(query url.Values, issuer *oauthex.AuthServerMeta) (string, error) {
	const issHelp = `the authorization server must send "iss" exactly as its metadata gives "issuer"`
	switch {
	case query.Has("iss") && query.Get("iss") != issuer.Issuer:
		return "", diag.Errorf("the login was answered by %q, and not by %q", quote(query.Get("iss")), quote(issuer.Issuer)).WithHelp(issHelp)
	case !query.Has("iss") && issuer.AuthorizationResponseIssParameterSupported:
		return "", diag.Errorf(`the login's answer has no "iss", although the authorization server's metadata promises it`).WithHelp(issHelp)
	case query.Has("error"):
		return "", diag.Errorf("the login was refused: %w", refusal{quote(query.Get("error")), quote(query.Get("error_description"))}).
			WithHelp("try again and allow access, with another account or --scope if need be")
	case query.Get("code") == "":
		return "", diag.Errorf(`the login's answer has no "code"`).WithHelp("see the authorization server's log")
	}
	return query.Get("code"), nil
}

// close tells a waiting browser the outcome, and stops listening.
func (l *returnListener) close(outcome error) {
	l.outcome = outcome
	close(l.finished)
	// Browsers open spare connections, which a shutdown would wait for.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = l.server.Shutdown(ctx)
	_ = l.server.Close()
}
