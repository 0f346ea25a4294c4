package auth

import (
	"context"
	"net/http"
	"slices"
	"time"

	"golang.org/x/oauth2"

	"mcpapp/internal/diag"
)

// LoginTimeout is how long the user has to finish a login in the browser.
const LoginTimeout = 5 * time.Minute

// LoginOptions adjust a login.
type LoginOptions struct {
	// Client, if zero, is the one that was given for the last login. With none, mcpapp registers itself.
	Client Client
	// Scopes, if empty, are those that the server names.
	Scopes []string
	// Visit is given the address that the user must open in a browser. It must not block.
	Visit func(address string)
}

// A Login describes a stored login, without its secrets.
type Login struct {
	Server, Issuer string
	Scopes         []string
	// Ends is when a login that cannot be renewed expires. It is zero for any other.
	Ends time.Time
}

// LogIn has the user authorize mcpapp in a browser, and stores the login. If it fails, what was stored stays.
func (s *Server) LogIn(ctx context.Context, options LoginOptions) (*Login, error) {
	if err := options.Client.check(); err != nil {
		return nil, err
	}
	denial, err := s.try(ctx, nil)
	if err != nil {
		return nil, err
	}
	return s.logIn(ctx, challengeOf(denial), options)
}

func (s *Server) logIn(ctx context.Context, c challenge, options LoginOptions) (*Login, error) {
	store, err := s.store()
	if err == nil { // a store that cannot be written should show before the user goes to any trouble
		err = store.locked(ctx, func() error { return nil })
	}
	if err != nil {
		return nil, err
	}
	d, err := s.discover(ctx, c)
	if err == nil {
		err = d.obstacle()
	}
	if err != nil {
		return nil, err
	}
	if d.guessed && c.status == 0 {
		return nil, diag.Errorf("%s asks for no login, and publishes no OAuth metadata", s).WithHelp("use it without one, or check its URL")
	}

	r := &record{
		Issuer: d.issuer.Issuer, Resource: d.resource, Scopes: d.scopesToAsk(options.Scopes),
		TokenEndpoint: d.issuer.TokenEndpoint, RevocationEndpoint: d.issuer.RevocationEndpoint,
	}
	previous, _ := store.read() // one that cannot be read is replaced
	if r.Given, err = options.Client.orThatOf(previous, r.Issuer); err != nil {
		return nil, err
	}
	back, err := listenForReturn(r.Given != Client{})
	if err != nil {
		return nil, err
	}
	err = d.authorize(ctx, r, back, options.Visit)
	if err == nil {
		err = store.locked(ctx, func() error { return store.write(r) })
	}
	back.close(err)
	if err != nil {
		return nil, err
	}
	login := &Login{Server: s.String(), Issuer: r.Issuer, Scopes: r.Scopes}
	if r.Token.Refresh == "" {
		login.Ends = r.Token.Expiry
	}
	return login, nil
}

// offlineAccess is the scope for which an OpenID provider gives a refresh token.
const offlineAccess = "offline_access"

func (d *discovery) scopesToAsk(named []string) []string {
	scopes := union(named)
	if len(scopes) == 0 {
		scopes = union(d.scopes)
	}
	if slices.Contains(d.issuer.ScopesSupported, offlineAccess) {
		return union(scopes, []string{offlineAccess})
	}
	return scopes
}

// authorize runs the authorization code flow, and completes r with its client and token.
func (d *discovery) authorize(ctx context.Context, r *record, back *returnListener, visit func(string)) (err error) {
	if r.Client, err = d.identify(ctx, r, back.url); err != nil {
		return err
	}
	config := &oauth2.Config{
		ClientID: r.Client.ID, ClientSecret: r.Client.Secret, RedirectURL: back.url, Scopes: r.Scopes,
		Endpoint: oauth2.Endpoint{AuthURL: d.issuer.AuthorizationEndpoint, TokenURL: r.TokenEndpoint, AuthStyle: r.Client.style()},
	}
	verifier, resource := oauth2.GenerateVerifier(), oauth2.SetAuthURLParam("resource", r.Resource)
	parameters := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier), resource}
	if slices.Contains(r.Scopes, offlineAccess) {
		parameters = append(parameters, oauth2.ApprovalForce) // OpenID Connect ignores that scope without prompt=consent
	}
	visit(config.AuthCodeURL(back.state, parameters...))
	code, err := back.code(ctx, d.issuer)
	if err != nil {
		return err
	}
	r.Token, err = d.server.askForToken(ctx, &r.Client, func(ctx context.Context) (*oauth2.Token, error) {
		return config.Exchange(ctx, code, oauth2.VerifierOption(verifier), resource)
	}, code, verifier)
	if err != nil {
		return diag.Errorf("the login gave no token: %w", err).WithHelp("check the client's ID and secret, and see the authorization server's log")
	}
	return d.server.checkToken(ctx, r)
}

// checkToken fails if the server does not know a new token of its issuer's. Any other trouble,
// such as a scope or an issuer that has changed meanwhile, is for the command that meets it.
func (s *Server) checkToken(ctx context.Context, r *record) error {
	denial, _ := s.try(ctx, onlyToken(r.Token))
	if denial == nil || denial.Status != http.StatusUnauthorized || r.Token.isDue() {
		return nil
	}
	if now, err := s.discover(ctx, challengeOf(denial)); err == nil && now.issuer != nil && now.issuer.Issuer != r.Issuer {
		return nil
	}
	return tokenRefused(denial)
}

// onlyToken is a [client.Authorizer] that has one token, and renews nothing.
type onlyToken token

func (t onlyToken) Secrets() []string  { return []string{t.Access, t.Refresh} }
func (onlyToken) Extensions() []string { return nil }

func (t onlyToken) Authorize(request *http.Request, send func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	request, err := withToken(request, t.Access)
	if err != nil {
		return nil, err
	}
	return send(request)
}
