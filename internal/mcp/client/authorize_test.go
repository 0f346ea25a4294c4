package client

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"mcpapp/internal/mcp/mcptest"
)

// fixedToken is an Authorizer that always has the same token.
type fixedToken struct{}

func (fixedToken) Secrets() []string    { return []string{token} }
func (fixedToken) Extensions() []string { return nil }

func (fixedToken) Authorize(request *http.Request, send func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token)
	return send(request)
}

func TestATokenGoesOnlyToItsOriginAndIsRedacted(t *testing.T) {
	var atFirst, atSecond atomic.Value
	echo := mcptest.Handler(mcptest.Script{Answers: map[string]json.RawMessage{"ping": json.RawMessage(`{"a":"` + token + `"}`)}})
	second := served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atSecond.Store(r.Header.Get("Authorization"))
		echo.ServeHTTP(w, r)
	}))
	first := served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atFirst.Store(r.Header.Get("Authorization"))
		http.Redirect(w, r, second.URL, http.StatusTemporaryRedirect)
	}))
	first.Authorizer = fixedToken{}
	got, err := connected(t, first, Options{}).Call(t.Context(), "ping", nil)
	if want := `{"a":"[redacted]"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if atFirst.Load() != "Bearer "+token || atSecond.Load() != "" {
		t.Errorf("the first origin got %q, and the second %q", atFirst.Load(), atSecond.Load())
	}
}

func TestADenialCarriesTheChallenge(t *testing.T) {
	server := served(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Bearer error_description="not `+token+`"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	server.Authorizer = fixedToken{}
	_, err := Connect(t.Context(), server, Options{})
	denial, ok := errors.AsType[*Denial](err)
	if !ok || denial.Status != http.StatusUnauthorized || !slices.Equal(denial.Challenges, []string{`Bearer error_description="not [redacted]"`}) {
		t.Errorf("got %v, with the denial %#v", err, denial)
	}
}
