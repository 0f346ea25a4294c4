package app

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth"
	"mcpapp/internal/project"
)

// A LoginOffer asks the user whether to log in, and if so does it. It reports whether it did.
// It is made again for each request that is denied.
type LoginOffer func(ctx context.Context, needed *auth.Needed) (bool, error)

type offerKey struct{}

// WithLoginOffer returns a context under which [Connect]'s server makes offer when it needs a login, and then
// goes on. Whether someone is there to ask is a fact about the whole process, so no command has to pass it along.
func WithLoginOffer(ctx context.Context, offer LoginOffer) context.Context {
	return context.WithValue(ctx, offerKey{}, offer)
}

// logins is how a run of a server gets its tokens. It is zero for one that cannot use any.
type logins struct {
	server     *auth.Server
	authorizer *auth.Authorizer

	offer LoginOffer

	offering sync.Mutex
	last     time.Time // of the latest login

	inspecting sync.Once
	faults     []auth.Fault
	inspectErr error
}

// maxLogins bounds the logins for one request, against a server that always wants one more scope.
const maxLogins = 3

// prepare leaves a server with an Authorization header of the user's own to that.
func (l *logins) prepare(ctx context.Context, described *project.Server) (err error) {
	if described.URL == "" {
		return nil
	}
	if l.server, err = auth.NewServer(endpointOf(described)); err != nil || described.HasAuthorization() {
		return err
	}
	var credentials *auth.Credentials
	if o := described.OAuth; o != nil {
		credentials = &auth.Credentials{ClientID: o.ClientID, ClientSecret: o.ClientSecret, Scopes: o.Scopes}
	}
	l.authorizer = l.server.Authorizer(credentials)
	l.offer, _ = ctx.Value(offerKey{}).(LoginOffer)
	return nil
}

func (l *logins) close() {
	if l.authorizer != nil {
		l.authorizer.Close()
	}
}

// withLogin makes a request, and if that needs a login which the user then gives, makes it
// again with as much time as it first had. The server acted on no request that it denied.
func withLogin[T any](ctx context.Context, s *Server, request func(context.Context) (T, error)) (T, error) {
	started := time.Now()
	deadline, isTimed := ctx.Deadline()
	patience := deadline.Sub(started)
	result, err := request(ctx)
	for range maxLogins {
		needed, ok := errors.AsType[*auth.Needed](err)
		if !ok {
			break
		}
		if loggedIn, offerErr := s.logins.ask(s.life, needed, started); !loggedIn {
			return result, cmp.Or(offerErr, err)
		}
		again, cancel := s.life, func() {}
		if isTimed {
			again, cancel = context.WithTimeout(s.life, patience)
		}
		started = time.Now()
		result, err = request(again)
		cancel()
	}
	return result, err
}

// onBehalfOf is as withLogin, except for a view. That cannot be kept waiting for a person, and is not at fault for the user's login.
func onBehalfOf[T any](ctx context.Context, s *Server, from Caller, what string, request func(context.Context) (T, error)) (T, error) {
	if !from.isUnusedView() {
		return withLogin(ctx, s, request)
	}
	result, err := request(ctx)
	if needed, ok := errors.AsType[*auth.Needed](err); ok {
		err = Withheld{Reason: "the view's " + what + " was denied: " + needed.Advice()}
	}
	return result, err
}

// ask reports whether there has been a login since a request was sent. So one
// login does for all the requests that are denied together.
func (l *logins) ask(ctx context.Context, needed *auth.Needed, sent time.Time) (loggedIn bool, err error) {
	l.offering.Lock()
	defer l.offering.Unlock()
	switch {
	case l.last.After(sent):
		return true, nil
	case l.offer == nil:
		return false, nil
	}
	if loggedIn, err = l.offer(ctx, needed); loggedIn {
		l.last = time.Now()
	}
	return loggedIn, err
}

// LoginFaults returns what would stop a host from logging in to the server. There is nothing if it was reached without a token.
func (s *Server) LoginFaults() ([]auth.Fault, error) {
	l := &s.logins
	usesOAuth := l.authorizer != nil && l.authorizer.HasHadToken()
	if !usesOAuth && !s.described.HasAuthorization() {
		return nil, nil
	}
	l.inspecting.Do(func() { l.faults, l.inspectErr = l.server.Inspect(s.life, usesOAuth) })
	return l.faults, l.inspectErr
}

// LogIn logs in to a target's server, and stores the login for every command to use.
func LogIn(ctx context.Context, target project.Target, options auth.LoginOptions) (*auth.Login, error) {
	server, p, err := protectedServer(target)
	switch {
	case err != nil:
		return nil, err
	case p.Server.OAuth != nil:
		return nil, diag.Errorf("this project uses client credentials, so it needs no login").At(p.Place("server", "oauth")).
			WithHelp("to log in as yourself, give the server's URL to `mcpapp login` and to the commands after it")
	case p.Server.HasAuthorization():
		return nil, diag.Errorf("the server is sent an Authorization header of your own, so a login would not be used").At(p.Place("server", "headers")).
			WithHelp("remove that header")
	}
	return server.LogIn(ctx, options)
}

// LogOut removes the login to a target's server.
func LogOut(ctx context.Context, target project.Target) (*auth.Logout, error) {
	server, _, err := protectedServer(target)
	if err != nil {
		return nil, err
	}
	return server.LogOut(ctx)
}

func protectedServer(target project.Target) (*auth.Server, *project.Project, error) {
	const help = "give the server's URL, such as https://example.com/mcp"
	p, err := project.Resolve(target)
	switch {
	case errors.Is(err, project.ErrNotFound):
		return nil, nil, diag.Errorf("%w", err).WithHelp(help)
	case err != nil:
		return nil, nil, err
	case p.Server == nil || p.Server.URL == "":
		return nil, nil, diag.Errorf("the project has no server that is reached by URL").At(p.Place("server")).
			WithHelp("%s; a stdio server takes its credentials from the environment", help)
	}
	server, err := auth.NewServer(endpointOf(p.Server))
	return server, p, err
}
