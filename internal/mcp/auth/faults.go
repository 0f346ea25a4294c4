package auth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
)

// A Fault is a reason why a host could not log in to a server.
type Fault struct {
	Message, Help string
	// Avoidable is set if a user can get round it in the host's settings.
	Avoidable bool

	stopsLogin bool
}

func (f Fault) asError() error {
	return diag.Errorf("no host could log in: %s [oauth-metadata]", f.Message).WithHelp("%s", f.Help)
}

// ErrOwnKey says that a server wants some other key than an OAuth token, so that it has no login to find fault with.
var ErrOwnKey = errors.New("the server wants a key of its own")

// Inspect comes to the server as a host without a token would, and returns what would stop that host.
// Unless usesOAuth says so, a server that shows no sign of OAuth has no faults, and if it denies the request gives [ErrOwnKey].
func (s *Server) Inspect(ctx context.Context, usesOAuth bool) ([]Fault, error) {
	denial, err := s.try(ctx, nil)
	if err != nil {
		return nil, err
	}
	d, err := s.discover(ctx, challengeOf(denial))
	switch {
	case err != nil:
		return nil, err
	case !d.guessed || usesOAuth || d.challenge.isBearer:
		return d.faults, nil
	case denial != nil:
		return nil, ErrOwnKey
	}
	return nil, nil
}

func (d *discovery) judgeChallenge() {
	if err := d.challenge.malformed; err != nil {
		d.add(Fault{
			Message: "the WWW-Authenticate header cannot be read: " + quote(err.Error()),
			Help:    `write it as Bearer resource_metadata="URL", scope="A B"`,
		})
	}
	if d.challenge.status == http.StatusForbidden && !d.challenge.wantsScope() && !d.guessed {
		d.add(Fault{
			Message: "a request without a token is answered with 403, which starts no login",
			Help:    "answer it with 401 and a WWW-Authenticate header",
		})
	}
}

// judgeIssuer looks for what the authorization code flow needs.
func (d *discovery) judgeIssuer() {
	issuer := d.issuer
	of := "the metadata of " + quote(issuer.Issuer)
	for _, endpoint := range [][2]string{{"authorization_endpoint", issuer.AuthorizationEndpoint}, {"token_endpoint", issuer.TokenEndpoint}} {
		key, address := endpoint[0], endpoint[1]
		if address == "" {
			d.stop(Fault{Message: fmt.Sprintf("%s has no %q", of, key), Help: "add that endpoint's https URL"})
		} else if err := d.server.checkAddress(address); err != nil {
			d.stop(Fault{Message: fmt.Sprintf("the %q in %s cannot be used: %v", key, of, err), Help: "give that endpoint's public https URL"})
		}
	}
	if !slices.Contains(issuer.CodeChallengeMethodsSupported, "S256") {
		d.stop(Fault{
			Message: of + ` does not list "S256" in "code_challenge_methods_supported"`,
			Help:    "turn on PKCE and list it there: a client must stop without it",
		})
	}
	if lacks(issuer.ResponseTypesSupported, "code") || lacks(issuer.GrantTypesSupported, "authorization_code") {
		d.stop(Fault{
			Message: of + " does not offer the authorization code flow",
			Help:    `list "code" in "response_types_supported" and "authorization_code" in "grant_types_supported"`,
		})
	}
	if issuer.RegistrationEndpoint == "" && !issuer.ClientIDMetadataDocumentSupported {
		d.add(Fault{
			Message:   of + " offers a host no way to register, so each user must be given a client ID",
			Help:      `support client ID metadata documents ("client_id_metadata_document_supported"), or add a "registration_endpoint"`,
			Avoidable: true,
		})
	}
}

// lacks reports whether a list is given and leaves value out.
func lacks(list []string, value string) bool { return len(list) > 0 && !slices.Contains(list, value) }

func publishHelp(s *Server) string {
	return fmt.Sprintf(`serve {"resource": %q, "authorization_servers": [ISSUER]} at %s%s, with no token needed`,
		s, csp.Origin(s.url), resourceMetadataPath)
}

func notSecure() Fault {
	return Fault{
		Message: "the server is not reached by https, which OAuth needs anywhere but on loopback",
		Help:    "use its https URL; if it does not use OAuth, " + headerHelp,
	}
}

func noMetadata(s *Server) Fault {
	return Fault{Message: "the server publishes no OAuth metadata", Help: publishHelp(s)}
}

func noResourceMetadata(s *Server) Fault {
	return Fault{
		Message: "the server publishes no protected resource metadata, which the specification has required since 2025-06-18",
		Help:    publishHelp(s),
	}
}

func badPointer(address, why string) Fault {
	return Fault{
		Message: fmt.Sprintf("the challenge's resource_metadata, %s, gives no metadata: %s", quote(address), quote(why)),
		Help:    "name the public URL of the protected resource metadata, and serve that as application/json with no token needed",
	}
}

func otherResource(address, declared string, s *Server) Fault {
	return Fault{
		Message: fmt.Sprintf(`the "resource" in %s is %q, and the server is at %s`, quote(address), quote(declared), s),
		Help:    "make it the URL that clients connect to, which behind a proxy or a tunnel is the public one",
	}
}

func unusableResource(address string, err error) Fault {
	return Fault{
		Message: fmt.Sprintf("the protected resource metadata at %s cannot be used: %s", quote(address), quote(err.Error())),
		Help:    `serve it as application/json, with a list of https URLs in "authorization_servers"`,
	}
}

func noIssuer(address string) Fault {
	return Fault{
		Message: fmt.Sprintf("the protected resource metadata at %s names no authorization server", quote(address)),
		Help:    `list its issuer in "authorization_servers"`,
	}
}

func noIssuerMetadata(name string) Fault {
	return Fault{
		Message: fmt.Sprintf("the authorization server %s publishes no metadata", quote(name)),
		Help:    `put its issuer, and no endpoint, in "authorization_servers"; it must serve /.well-known/oauth-authorization-server or /.well-known/openid-configuration`,
	}
}

func unreadableIssuer(address, why string) Fault {
	return Fault{
		Message: fmt.Sprintf("the authorization server's metadata at %s cannot be used: %s", quote(address), quote(why)),
		Help:    "serve it as application/json at a public https URL, with https endpoints",
	}
}

func otherIssuer(name, declared string) Fault {
	return Fault{
		Message: fmt.Sprintf(`the authorization server is named as %q, and its metadata gives the "issuer" %q`, quote(name), quote(declared)),
		Help:    `spell it in "authorization_servers" exactly as its metadata does: a client must discard metadata whose issuer differs`,
	}
}
