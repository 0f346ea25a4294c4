package auth

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// A Logout says what [Server.LogOut] did.
type Logout struct {
	Server string
	// Removed is false if nothing was stored.
	Removed bool
	// NotRevoked is set if the issuer offers to revoke tokens, and did not.
	NotRevoked error
}

// LogOut removes the stored login, and then asks its issuer to revoke the tokens.
func (s *Server) LogOut(ctx context.Context) (*Logout, error) {
	store, err := s.store()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(store.path); errors.Is(err, fs.ErrNotExist) {
		return &Logout{Server: s.String()}, nil
	}
	var r *record
	err = store.locked(ctx, func() error {
		r, _ = store.read() // one that cannot be read is removed all the same
		return robustio.RemoveAll(store.path)
	})
	if err != nil {
		return nil, err
	}
	logout := &Logout{Server: s.String(), Removed: true}
	if r != nil && r.RevocationEndpoint != "" {
		logout.NotRevoked = cmp.Or(s.revoke(ctx, r, "refresh_token", r.Token.Refresh), s.revoke(ctx, r, "access_token", r.Token.Access))
	}
	return logout, nil
}

// revoke follows RFC 7009, which neither library has.
func (s *Server) revoke(ctx context.Context, r *record, kind, value string) error {
	if value == "" {
		return nil
	}
	form := url.Values{"token": {value}, "token_type_hint": {kind}, "client_id": {r.Client.ID}}
	inHeader := r.Client.Method == secretInHeader
	if r.Client.Secret != "" && !inHeader {
		form.Set("client_secret", r.Client.Secret)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.RevocationEndpoint, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if inHeader {
		request.SetBasicAuth(url.QueryEscape(r.Client.ID), url.QueryEscape(r.Client.Secret))
	}
	response, err := (&web{server: s}).client().Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return refusal{code: response.Status}
	}
	return nil
}
