package auth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	sdkauth "github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

const resourceMetadataPath = "/.well-known/oauth-protected-resource"

// A discovery is what a server's challenge and metadata say of how to log in, and what is wrong with them.
type discovery struct {
	web
	challenge challenge

	// resource is what tokens are asked for, as the server spells it.
	resource string
	// scopes are those to ask for when the user names none.
	scopes []string
	// issuer is nil if there is a fault that stops every grant.
	issuer *oauthex.AuthServerMeta
	// guessed is set if no metadata was found. Any issuer then has the default endpoints of revision 2025-03-26.
	guessed bool
	faults  []Fault
}

// discover fails only if a document's host cannot be reached.
func (s *Server) discover(ctx context.Context, c challenge) (*discovery, error) {
	d := &discovery{web: web{server: s}, challenge: c, resource: s.id, scopes: c.scopes}
	if metadata := d.findResource(ctx); metadata != nil {
		d.useResource(ctx, metadata)
	} else if d.obstacle() == nil && d.last.unreachable == nil {
		d.useOrigin(ctx)
	}
	if err := cmp.Or(context.Cause(ctx), d.last.unreachable); err != nil {
		return nil, diag.Errorf("%w", err).WithHelp("the server's OAuth metadata leads there: start what serves it, or correct the address")
	}
	d.judgeChallenge()
	if d.issuer != nil && !d.guessed {
		d.judgeIssuer()
	}
	return d, nil
}

// findResource looks for the protected resource metadata in the order that the specification gives.
func (d *discovery) findResource(ctx context.Context) *oauthex.ProtectedResourceMetadata {
	origin := csp.Origin(d.server.url)
	addresses := []string{origin + resourceMetadataPath + strings.TrimPrefix(d.server.id, origin), origin + resourceMetadataPath}
	named := d.challenge.metadataURL
	if named != "" {
		addresses = slices.Insert(addresses, 0, named)
	}
	var namedFault string
	for _, address := range slices.Compact(addresses) {
		metadata, err := d.readResource(ctx, address)
		if address == named && err != nil {
			namedFault = d.explain(err)
		}
		switch {
		case metadata != nil:
			if namedFault != "" {
				d.add(badPointer(named, namedFault))
			}
			return metadata
		case d.obstacle() != nil:
			return nil
		}
	}
	if namedFault != "" {
		d.stop(badPointer(named, namedFault))
	}
	return nil
}

// readResource returns the metadata at address. A document that is there but cannot be used is a fault.
func (d *discovery) readResource(ctx context.Context, address string) (*oauthex.ProtectedResourceMetadata, error) {
	if err := d.server.checkAddress(address); err != nil {
		d.last = exchange{}
		return nil, err
	}
	metadata, err := oauthex.GetProtectedResourceMetadata(ctx, address, d.resource, d.client())
	if err == nil {
		return metadata, nil
	}
	document := protocol.As[protocol.Object](d.last.body)
	if d.last.status != http.StatusOK || document["resource"] == nil && document["authorization_servers"] == nil {
		return nil, errors.Unwrap(err) // the SDK has put its function's name first
	}
	switch declared := document.Text("resource"); {
	case !d.server.isIn(declared):
		d.stop(otherResource(address, declared, d.server))
	case declared != d.resource: // the SDK takes only the spelling that it is told to expect
		d.resource = declared
		return d.readResource(ctx, address)
	default:
		d.stop(unusableResource(address, errors.Unwrap(err)))
	}
	return nil, err
}

// useResource takes the first authorization server, as the official clients do.
func (d *discovery) useResource(ctx context.Context, metadata *oauthex.ProtectedResourceMetadata) {
	if len(d.scopes) == 0 {
		d.scopes = metadata.ScopesSupported
	}
	if len(metadata.AuthorizationServers) == 0 {
		d.stop(noIssuer(d.last.url))
		return
	}
	name := metadata.AuthorizationServers[0]
	issuer, err := sdkauth.GetAuthServerMetadata(ctx, name, d.client())
	switch {
	case err != nil:
		d.stop(d.unusableIssuer(name, err))
	case issuer == nil:
		d.stop(noIssuerMetadata(name))
	case issuer.Issuer != name: // the SDK overlooks a slash at the end
		d.add(otherIssuer(name, issuer.Issuer))
	}
	d.issuer = issuer
}

// useOrigin takes the server for its own authorization server, as revision 2025-03-26 did.
func (d *discovery) useOrigin(ctx context.Context) {
	origin := csp.Origin(d.server.url)
	issuer, err := sdkauth.GetAuthServerMetadata(ctx, origin, d.client())
	switch {
	case d.server.checkAddress(origin) != nil:
		d.guessed = true
		d.stop(notSecure())
	case issuer != nil:
		d.issuer = issuer
		d.add(noResourceMetadata(d.server))
	case err != nil && protocol.As[protocol.Object](d.last.body)["issuer"] != nil:
		d.stop(d.unusableIssuer(origin, err))
	default:
		d.guessed = true
		d.issuer = &oauthex.AuthServerMeta{
			Issuer:                origin,
			AuthorizationEndpoint: origin + "/authorize",
			TokenEndpoint:         origin + "/token",
			RegistrationEndpoint:  origin + "/register",
		}
		d.add(noMetadata(d.server))
	}
}

func (d *discovery) unusableIssuer(name string, err error) Fault {
	declared := protocol.As[protocol.Object](d.last.body).Text("issuer")
	if declared != "" && strings.TrimSuffix(declared, "/") != strings.TrimSuffix(name, "/") {
		return otherIssuer(name, declared)
	}
	return unreadableIssuer(cmp.Or(d.last.url, name), d.explain(err))
}

func (d *discovery) add(fault Fault) {
	fault.Message = d.server.secrets.Redact(fault.Message)
	d.faults = append(d.faults, fault)
}

func (d *discovery) stop(fault Fault) {
	fault.stopsLogin = true
	d.add(fault)
}

// obstacle returns the first fault that keeps mcpapp, too, from logging in.
func (d *discovery) obstacle() error {
	if i := slices.IndexFunc(d.faults, func(f Fault) bool { return f.stopsLogin }); i >= 0 {
		return d.faults[i].asError()
	}
	return nil
}
