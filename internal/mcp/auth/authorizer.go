package auth

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"

	"mcpapp/internal/mcp/client"
)

// An Authorizer gives tokens to all the connections to one server, and renews them.
// It never asks the user for anything: when it must, a request fails with a [*Needed].
type Authorizer struct {
	// life ends any wait for a token, but no renewal that has begun.
	life context.Context
	end  context.CancelFunc

	using  sync.Mutex
	source source

	mu      sync.Mutex
	secrets []string
}

// A source is where tokens come from. It is used by one request at a time.
type source interface {
	// token returns the token for a request, which is zero if there is none. After a denial it is told
	// which token was refused, and returns another if it can. An error says why it has none better.
	token(ctx context.Context, refused *attempt) (token, error)
	// explain returns the error for a denial that no token has overcome.
	explain(ctx context.Context, refused *attempt) error
	extensions() []string
}

// An attempt is a request that was denied.
type attempt struct {
	token     token
	denial    *client.Denial
	challenge challenge
	// trouble is why there was no better token, if the source said.
	trouble error
}

// Authorizer returns one that uses the stored login, or credentials if they are not nil. The caller must close it.
func (s *Server) Authorizer(credentials *Credentials) *Authorizer {
	a := &Authorizer{source: &storedLogin{server: s}}
	if credentials != nil {
		a.source = &credentialsGrant{server: s, Credentials: *credentials}
	}
	a.life, a.end = context.WithCancel(context.Background())
	return a
}

// maxAttempts lets a request be sent with its token, with one that another command
// has stored meanwhile, and with a renewed one.
const maxAttempts = 3

// Authorize implements [client.Authorizer]. Sending a request again is safe, since a server acts on none that it denies.
func (a *Authorizer) Authorize(request *http.Request, send func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	current, trouble := a.token(nil)
	for attempts := 1; ; attempts++ {
		authorized, err := withToken(request, current.Access)
		if err != nil {
			return nil, err
		}
		response, err := send(authorized)
		denial, denied := errors.AsType[*client.Denial](err)
		// Only a message is worth a token: some servers deny whatever method they do not offer.
		if !denied || request.Method != http.MethodPost {
			return response, err
		}
		refused := &attempt{current, denial, challengeOf(denial), trouble}
		if attempts < maxAttempts && (denial.Status == http.StatusUnauthorized || current.Access == "") {
			if current, trouble = a.token(refused); current.Access != "" && current.Access != refused.token.Access {
				continue
			}
			refused.trouble = trouble
		}
		return nil, a.source.explain(request.Context(), refused)
	}
}

func (a *Authorizer) token(refused *attempt) (token, error) {
	a.using.Lock()
	t, err := a.source.token(a.life, refused)
	a.using.Unlock()

	a.mu.Lock()
	defer a.mu.Unlock()
	for _, secret := range []string{t.Access, t.Refresh} {
		if secret != "" && !slices.Contains(a.secrets, secret) {
			a.secrets = append(a.secrets, secret)
		}
	}
	return t, err
}

func withToken(request *http.Request, access string) (_ *http.Request, err error) {
	request = request.Clone(request.Context())
	if access != "" {
		request.Header.Set("Authorization", "Bearer "+access)
	}
	if request.GetBody != nil {
		request.Body, err = request.GetBody()
	}
	return request, err
}

// HasHadToken reports whether any request was given a token.
func (a *Authorizer) HasHadToken() bool { return len(a.Secrets()) > 0 }

// Secrets implements [client.Authorizer].
func (a *Authorizer) Secrets() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clip(a.secrets)
}

// Extensions implements [client.Authorizer].
func (a *Authorizer) Extensions() []string { return a.source.extensions() }

// Close waits for a renewal that is under way, whose answer holds the only copy of the next refresh token.
func (a *Authorizer) Close() {
	a.end()
	a.using.Lock()
	defer a.using.Unlock()
}
