package app

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"mcpapp/internal/mcp/auth"
	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/project"
)

// A user takes each offer to log in.
type user struct {
	reasons []string
	// think runs before the answer.
	think func()
}

func (u *user) offer(ctx context.Context, needed *auth.Needed) (bool, error) {
	if u.reasons = append(u.reasons, needed.Reason); u.think != nil {
		u.think()
	}
	_, err := needed.LogIn(ctx, authtest.Browse)
	return err == nil, err
}

// guardedHotel connects to a hotel whose tools need scopes that the first login does not ask for.
func guardedHotel(t *testing.T, u *user) (*Server, mcptest.Script) {
	authtest.TempStore(t)
	script := hotel(t)
	remote := authtest.Start(t, mcptest.Handler(script), authtest.Options{Scopes: map[string]string{"find": "rooms", "book": "write"}})
	s, err := Connect(WithLoginOffer(t.Context(), u.offer), &project.Server{URL: remote.URL}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s, script
}

func TestAStepUpOutlastsTheTimeoutAndWritesOnce(t *testing.T) {
	u := new(user)
	s, script := guardedHotel(t, u)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	u.think = cancel
	defer cancel()
	if _, err := s.Call(ctx, Call{Tool: "book", From: Named}); err != nil || callsIn(script) != 1 {
		t.Errorf("got %v after %d calls", err, callsIn(script))
	}
	if got, want := strings.Join(u.reasons, "; "), `the server needs a login; the login lacks the scope "write"`; got != want {
		t.Errorf("the user was told %q, want %q", got, want)
	}
}

func TestOneLoginDoesForCallsThatAreDeniedTogether(t *testing.T) {
	u := new(user)
	s, _ := guardedHotel(t, u)
	u.reasons = nil
	var calls sync.WaitGroup
	for range 6 {
		calls.Go(func() {
			if _, err := s.Call(t.Context(), Call{Tool: "find"}); err != nil {
				t.Error(err)
			}
		})
	}
	if calls.Wait(); len(u.reasons) != 1 {
		t.Errorf("the user was told %q", u.reasons)
	}
}

func TestAViewsCallThatNeedsALoginIsWithheld(t *testing.T) {
	u := new(user)
	s, _ := guardedHotel(t, u)
	for _, from := range []Caller{View, LoadingView} {
		_, err := s.Call(t.Context(), Call{Tool: "find", From: from})
		if withheld, _ := errors.AsType[Withheld](err); !strings.HasSuffix(withheld.Reason, "--scope read --scope rooms`") || len(u.reasons) != 1 {
			t.Errorf("got %v, and the user was told %q", err, u.reasons)
		}
	}
}

func TestAnAuthorizationHeaderComesBeforeALogin(t *testing.T) {
	u := new(user)
	s, _ := guardedHotel(t, u)
	described := &project.Server{URL: s.described.URL, Headers: map[string]string{"authorization": "Bearer wrong"}}
	if _, err := Connect(WithLoginOffer(t.Context(), u.offer), described, Options{}); err == nil || !strings.Contains(err.Error(), "401") || len(u.reasons) != 1 {
		t.Errorf("got %v, and the user was told %q", err, u.reasons)
	}
}
