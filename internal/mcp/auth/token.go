package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// A token is an issuer's answer to a grant.
type token struct {
	Access  string `json:"access,omitempty"`
	Refresh string `json:"refresh,omitempty"`
	// RenewAt is a little before Expiry. Both are zero if the issuer gave no lifetime.
	RenewAt time.Time `json:"renewAt,omitzero"`
	Expiry  time.Time `json:"expiry,omitzero"`

	// scopes are those that its login asked for. By the time that it is denied, another login may be stored.
	scopes []string
}

// renewalMargin is how long before its expiry a token is renewed, unless that is over a quarter of its life.
const renewalMargin = 30 * time.Second

func tokenOf(issued *oauth2.Token) token {
	t := token{Access: issued.AccessToken, Refresh: issued.RefreshToken, Expiry: issued.Expiry}
	if !t.Expiry.IsZero() {
		t.RenewAt = t.Expiry.Add(-min(renewalMargin, time.Until(t.Expiry)/4))
	}
	return t
}

func (t token) isDue() bool     { return hasPassed(t.RenewAt) }
func (t token) isExpired() bool { return hasPassed(t.Expiry) }

// hasPassed goes by the wall clock, since the monotonic one may stand still while a laptop sleeps.
func hasPassed(moment time.Time) bool { return !moment.IsZero() && time.Now().After(moment.Round(0)) }

// The ways in which a client proves who it is.
const (
	noSecret       = "none"
	secretInForm   = "client_secret_post"
	secretInHeader = "client_secret_basic"
)

// An identity is what an issuer knows mcpapp as.
type identity struct {
	ID     string `json:"id"`
	Secret string `json:"secret,omitempty"`
	// Method is empty until it is known, and then both ways of sending Secret are tried.
	Method string `json:"method,omitempty"`
}

// givenIdentity is that of a client which was registered by hand, with an issuer that takes these methods.
func givenIdentity(id, secret string, methods []string) identity {
	given := identity{ID: id, Secret: secret}
	switch inForm, inHeader := slices.Contains(methods, secretInForm), slices.Contains(methods, secretInHeader); {
	case inForm && !inHeader:
		given.Method = secretInForm
	case inHeader && !inForm:
		given.Method = secretInHeader
	}
	return given
}

func (i identity) style() oauth2.AuthStyle {
	switch {
	case i.Secret == "" || i.Method == secretInForm || i.Method == noSecret:
		return oauth2.AuthStyleInParams
	case i.Method == secretInHeader:
		return oauth2.AuthStyleInHeader
	}
	return oauth2.AuthStyleAutoDetect
}

// A refusal is an issuer's reason for giving no code or token.
type refusal struct{ code, description string }

func (r refusal) Error() string {
	message := "the authorization server answered " + r.code
	if r.description != "" {
		message += " (" + r.description + ")"
	}
	return message
}

// isFinal reports whether asking again with the same grant is of no use.
func (r refusal) isFinal() bool {
	return slices.Contains([]string{"invalid_grant", "invalid_client", "unauthorized_client"}, r.code)
}

// askForToken runs one request of x/oauth2. Its errors, which could quote a token, are told without secrets.
// It notes the method that worked, since trying both would send a refresh token twice.
func (s *Server) askForToken(ctx context.Context, as *identity, ask func(context.Context) (*oauth2.Token, error), secrets ...string) (token, error) {
	w, secrets := &web{server: s}, append(secrets, as.Secret)
	issued, err := ask(context.WithValue(ctx, oauth2.HTTPClient, w.client()))
	refused, _ := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case w.last.unreachable != nil:
		return token{}, w.last.unreachable
	case refused != nil:
		code := cmp.Or(refused.ErrorCode, fmt.Sprint(w.last.status, " ", http.StatusText(w.last.status)))
		return token{}, refusal{quote(code, secrets...), quote(refused.ErrorDescription, secrets...)}
	case err != nil:
		return token{}, fmt.Errorf("the token endpoint gave no token: %s", quote(w.explain(err), secrets...))
	case issued.Type() != "Bearer":
		return token{}, fmt.Errorf("the token is of type %q, and mcpapp can use only Bearer tokens", quote(issued.TokenType))
	}
	if w.last.sentBasicAuth {
		as.Method = secretInHeader
	} else if as.Secret != "" {
		as.Method = secretInForm
	}
	return tokenOf(issued), nil
}

// grant asks for a token with no user at hand. form may name a grant other than client credentials:
// that is how a refresh gets to name its resource, which [oauth2.Config] has no way to send.
func (s *Server) grant(ctx context.Context, endpoint string, as identity, form url.Values) (token, error) {
	config := &clientcredentials.Config{ClientID: as.ID, ClientSecret: as.Secret, AuthStyle: as.style(), TokenURL: endpoint, EndpointParams: form}
	return s.askForToken(ctx, &as, config.Token, form.Get("refresh_token"))
}

// union returns the scopes of all the lists, each once and in order. An item may hold several, with spaces between.
func union(lists ...[]string) []string {
	var all []string
	for scope := range strings.FieldsSeq(strings.Join(slices.Concat(lists...), " ")) {
		if !slices.Contains(all, scope) {
			all = append(all, scope)
		}
	}
	return all
}
