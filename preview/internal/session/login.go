package session

import (
	"context"
	"errors"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth"
)

var errNotLoggedIn = errors.New("the server needs a login")

// login is how the want of a login stands.
type login struct {
	// needed is set from a request's denial until the server is reached anew.
	needed *auth.Needed
	// address and cancel are those of the attempt that is under way, and err says why the last one failed.
	address string
	cancel  context.CancelFunc
	err     error
}

// A Login is the page's offer to log in.
type Login struct {
	Reason string `json:"reason"`
	// Address is that of the login page, while the user is awaited there.
	Address  string    `json:"address,omitempty"`
	Problems []Problem `json:"problems"`
}

func (now snapshot) loginOffer() *Login {
	if now.login.needed == nil {
		return nil
	}
	return &Login{now.redact(now.login.needed.Reason), now.login.address, now.part(progress{err: now.login.err}).Problems}
}

// offerLogin is an [app.LoginOffer] that puts the question on the page, and lets the request fail meanwhile.
func (s *Session) offerLogin(run context.Context, needed *auth.Needed) (bool, error) {
	s.report(run, func(now *snapshot) { now.login.needed = needed })
	return false, nil
}

func needsLogin(err error) bool {
	_, ok := errors.AsType[*auth.Needed](err)
	return ok
}

// awaitsFirstLogin reports whether nothing is known of the server, for want of a login.
func (now snapshot) awaitsFirstLogin() bool {
	return now.server.revision == 0 && now.login.needed != nil
}

// LogIn begins a login in place of any that is under way. It returns the address
// that the user must open, or "" if it failed before that, which the state then tells.
func (s *Session) LogIn(context.Context, struct{}) (string, error) {
	ctx, cancel := context.WithCancel(s.life)
	var needed *auth.Needed
	s.update(func(now *snapshot) {
		if now.login.cancel != nil {
			now.login.cancel()
		}
		needed = now.login.needed
		now.login = login{needed: needed, cancel: cancel}
	})
	if needed == nil {
		return "", diag.Errorf("the server has asked for no login")
	}
	addresses := make(chan string, 1)
	go func() {
		defer close(addresses)
		s.loggingIn.Lock() // the attempt before may hold the port
		defer s.loggingIn.Unlock()
		_, err := needed.LogIn(ctx, func(address string) {
			s.report(ctx, func(now *snapshot) { now.login.address = address })
			addresses <- address
		})
		s.report(ctx, func(now *snapshot) { now.login.address, now.login.err = "", err })
		if err == nil {
			s.tell("logged in", nil)
			s.Restart()
		}
	}()
	return <-addresses, nil
}
