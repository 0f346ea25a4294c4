package auth

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"
)

// retryPause is how long a renewal that failed is not tried again, so that
// an issuer which is down costs one wait and not one for each request.
const retryPause = 10 * time.Second

// A storedLogin is the source of the tokens that [Server.LogIn] stored. It reads the
// store for each request, and so follows other commands' logins, renewals and logouts.
type storedLogin struct {
	server   *Server
	failure  error
	failedAt time.Time
}

func (*storedLogin) extensions() []string { return nil }

func (l *storedLogin) token(ctx context.Context, refused *attempt) (token, error) {
	store, r, err := l.read()
	if r == nil {
		return token{}, err
	}
	isRefused := refused != nil && refused.token.Access == r.Token.Access
	if r.Token.Refresh != "" && (r.Token.isDue() || isRefused) {
		if time.Since(l.failedAt) < retryPause {
			err = l.failure
		} else if r, err = l.renew(ctx, store, r); err != nil {
			l.failure, l.failedAt = err, time.Now()
		}
	}
	switch {
	case r.Ended != "":
		return token{}, fmt.Errorf("the login could not be renewed: %s", r.Ended)
	case err != nil:
		err = fmt.Errorf("the login could not be renewed: %w", err)
	case r.Token.isExpired():
		err = errors.New("the login has expired")
	}
	if r.Token.isExpired() {
		return token{}, err
	}
	r.Token.scopes = r.Scopes
	return r.Token, err
}

func (l *storedLogin) read() (store, *record, error) {
	store, err := l.server.store()
	if err != nil {
		return store, nil, err
	}
	r, err := store.read()
	return store, r, err
}

// renew returns what takes the place of old, or old itself if that fails. An issuer may honour a refresh token
// only once, and end the login if it sees one twice. So the store is locked from reading that token to writing the next.
func (l *storedLogin) renew(ctx context.Context, store store, old *record) (*record, error) {
	latest := old
	err := store.locked(ctx, func() error {
		r, err := store.read()
		switch {
		case err != nil:
			return err
		case r == nil:
			latest = new(record)
			return nil
		case r.Token.Access != old.Token.Access || r.Token.Refresh != old.Token.Refresh: // another command came first
			latest = r
			return nil
		}
		// A store that cannot be written should show before the token is spent.
		if err := store.write(r); err != nil {
			return err
		}
		renewed, err := l.server.grant(context.WithoutCancel(ctx), r.TokenEndpoint, r.Client, url.Values{
			"grant_type": {"refresh_token"}, "refresh_token": {r.Token.Refresh}, "resource": {r.Resource},
		})
		if refused, ok := errors.AsType[refusal](err); ok && refused.isFinal() {
			r.Ended = refused.Error()
		} else if err != nil {
			return err
		}
		r.Token, latest = renewed, r
		return store.write(r)
	})
	return latest, err
}
