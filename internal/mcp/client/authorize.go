package client

import (
	"errors"
	"net/http"
	"sync/atomic"

	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
)

// An Authorizer gives tokens to the requests for a protected server. It is
// handed only those for the server's own origin, and must be safe for concurrent use.
type Authorizer interface {
	// Authorize passes send a copy of request that has a token. It may try again after a [*Denial].
	Authorize(request *http.Request, send func(*http.Request) (*http.Response, error)) (*http.Response, error)
	// Secrets returns every credential that it has held so far. The list only grows.
	Secrets() []string
	// Extensions names the extensions of the protocol that its way of logging in must announce.
	Extensions() []string
}

// A Denial is the error of a request that was answered with 401 or 403.
type Denial struct {
	error
	Status int
	// Challenges are the values of the WWW-Authenticate header.
	Challenges []string
}

func (d *Denial) Unwrap() error { return d.error }

// lacksTokenKey is for an *atomic.Bool in a request's context, which is set while the request waits for its [Authorizer].
type lacksTokenKey struct{}

func (l *httpLink) RoundTrip(request *http.Request) (*http.Response, error) {
	authorizer := l.server.Authorizer
	if authorizer == nil || csp.Origin(request.URL) != l.origin {
		return l.exchange(request)
	}
	lacksToken, ok := request.Context().Value(lacksTokenKey{}).(*atomic.Bool)
	if !ok {
		lacksToken = new(atomic.Bool)
	}
	lacksToken.Store(true)
	return authorizer.Authorize(request, func(request *http.Request) (*http.Response, error) {
		lacksToken.Store(false)
		l.secrets.learn(authorizer.Secrets())
		response, err := l.exchange(request)
		_, denied := errors.AsType[*Denial](err)
		lacksToken.Store(denied)
		return response, err
	})
}

func (l *httpLink) denial(response *http.Response, failure *diag.Failure) *Denial {
	d := &Denial{
		error:  failure.WithHelp("pass valid credentials with --header 'Authorization: Bearer TOKEN', or leave that header out to log in with OAuth"),
		Status: response.StatusCode,
	}
	for _, challenge := range response.Header.Values("WWW-Authenticate") {
		d.Challenges = append(d.Challenges, l.secrets.redactCredentials(challenge))
	}
	return d
}
