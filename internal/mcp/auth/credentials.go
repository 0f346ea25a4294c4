package auth

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"mcpapp/internal/diag"
)

// Credentials are those of a client that acts for itself, as in CI.
type Credentials struct {
	ClientID, ClientSecret string
	// Scopes, if empty, are those that the server names.
	Scopes []string
}

// A credentialsGrant is the source of tokens for [Credentials]. It stores nothing, and asks
// for its first token after the first denial, which says where to ask.
type credentialsGrant struct {
	Credentials
	server  *Server
	found   *discovery
	current token
}

func (*credentialsGrant) extensions() []string {
	return []string{"io.modelcontextprotocol/oauth-client-credentials"}
}

func (g *credentialsGrant) token(ctx context.Context, refused *attempt) (token, error) {
	if isRefused := refused != nil && refused.token.Access == g.current.Access; !isRefused && !g.current.isDue() {
		return g.current, nil
	}
	if g.found == nil {
		found, err := g.server.discover(ctx, refused.challenge)
		switch {
		case err != nil:
			return token{}, err
		case found.issuer == nil || found.issuer.TokenEndpoint == "":
			return token{}, found.obstacle()
		case found.guessed: // a secret is sent to no endpoint that was guessed
			return token{}, noMetadata(g.server).asError()
		}
		g.found = found
	}

	form := url.Values{"resource": {g.found.resource}}
	if scopes := g.scopes(); len(scopes) > 0 {
		form.Set("scope", strings.Join(scopes, " "))
	}
	issuer := g.found.issuer
	var err error
	g.current, err = g.server.grant(ctx, issuer.TokenEndpoint, givenIdentity(g.ClientID, g.ClientSecret, issuer.TokenEndpointAuthMethodsSupported), form)
	if err != nil {
		return token{}, diag.Errorf("the client %q got no token: %w", g.ClientID, err).
			WithHelp(`check the server's "oauth" in the project file, and that %s allows that client the client_credentials grant`, quote(issuer.Issuer))
	}
	return g.current, nil
}

func (g *credentialsGrant) scopes() []string {
	if len(g.Scopes) > 0 {
		return g.Scopes
	}
	return g.found.scopes
}

func (g *credentialsGrant) explain(_ context.Context, refused *attempt) error {
	switch {
	case refused.trouble != nil:
		return fmt.Errorf("%w\n%w", refused.trouble, refused.denial)
	case refused.challenge.wantsScope():
		return diag.Errorf("the token of the client %q lacks a scope\n%w", g.ClientID, refused.denial).
			WithHelp(`the server wants %q: allow the client that, and list all that it needs in "scopes" in the project file`, quote(strings.Join(refused.challenge.scopes, " ")))
	}
	return tokenRefused(refused.denial)
}

// tokenRefused explains the denial of a token that was only just issued.
func tokenRefused(denial error) error {
	return diag.Errorf("the server does not take the token that its authorization server issued\n%w", denial).
		WithHelp("check the issuer, audience and keys with which the server verifies a token")
}
