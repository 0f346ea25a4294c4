package auth

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"mcpapp/internal/diag"
	"mcpapp/internal/version"
)

// A Client is one that the user has set up for mcpapp to log in as.
type Client struct {
	// ID and Secret are those of a client that is registered with the issuer. A public one has no Secret.
	ID     string `json:"id,omitempty"`
	Secret string `json:"secret,omitempty"`
	// MetadataURL is where a client ID metadata document is published. ID comes before it.
	MetadataURL string `json:"metadataUrl,omitempty"`
}

func (c Client) check() error {
	if c.Secret != "" && c.ID == "" {
		return diag.Errorf("--client-secret needs --client-id").WithHelp("give the ID that goes with the secret")
	}
	u, err := url.Parse(c.MetadataURL)
	if c.MetadataURL != "" && (err != nil || u.Scheme != "https" || u.Host == "" || strings.Trim(u.Path, "/") == "") {
		return diag.Errorf("--client-metadata-url %q is not an https URL with a path", c.MetadataURL).
			WithHelp("give the address of the client's metadata document, such as https://example.com/mcpapp.json")
	}
	return nil
}

// orThatOf returns c, or if that is zero the client of the previous login. An ID is good for one issuer only.
func (c Client) orThatOf(previous *record, issuer string) (Client, error) {
	switch {
	case c != Client{} || previous == nil:
		return c, nil
	case previous.Given.ID != "" && previous.Issuer != issuer:
		return c, diag.Errorf("the client %q is registered with %s, and the server now takes logins from %s", previous.Given.ID, quote(previous.Issuer), quote(issuer)).
			WithHelp("give `mcpapp login` a --client-id for the new one, or forget the old client with `mcpapp logout %s`", diag.ShellWord(previous.Server))
	}
	return previous.Given, nil
}

// identify chooses whom to log in as, in the order that the specification gives.
func (d *discovery) identify(ctx context.Context, r *record, redirectURL string) (identity, error) {
	switch given := r.Given; {
	case given.ID != "":
		return givenIdentity(given.ID, given.Secret, d.issuer.TokenEndpointAuthMethodsSupported), nil
	case given.MetadataURL != "" && d.issuer.ClientIDMetadataDocumentSupported:
		return identity{ID: given.MetadataURL}, nil
	case d.issuer.RegistrationEndpoint != "":
		return d.register(ctx, redirectURL, r.Scopes)
	}
	return identity{}, diag.Errorf("%s does not let a client register itself", quote(d.issuer.Issuer)).WithHelp("%s", d.registrationHelp())
}

func (d *discovery) registrationHelp() string {
	help := "register a client with the redirect URI " + fixedRedirectURL + ", and pass `mcpapp login` its --client-id"
	if d.issuer.ClientIDMetadataDocumentSupported {
		help += "; or publish a metadata document for it, and pass --client-metadata-url"
	}
	return help
}

// register makes a new client for each login. An issuer that has forgotten an
// old one, as those in development do, would tell only the browser, and the login would hang.
func (d *discovery) register(ctx context.Context, redirectURL string, scopes []string) (identity, error) {
	method := noSecret
	for _, preferred := range []string{noSecret, secretInForm, secretInHeader} {
		if slices.Contains(d.issuer.TokenEndpointAuthMethodsSupported, preferred) {
			method = preferred
			break
		}
	}
	grants := []string{"authorization_code"}
	if !lacks(d.issuer.GrantTypesSupported, "refresh_token") {
		grants = append(grants, "refresh_token")
	}
	registered, err := oauthex.RegisterClient(ctx, d.issuer.RegistrationEndpoint, &oauthex.ClientRegistrationMetadata{
		ClientName: "mcpapp", SoftwareVersion: version.String(), ApplicationType: "native",
		RedirectURIs: []string{redirectURL}, Scope: strings.Join(scopes, " "),
		GrantTypes: grants, ResponseTypes: []string{"code"}, TokenEndpointAuthMethod: method,
	}, d.client())
	if err == nil {
		return identity{registered.ClientID, registered.ClientSecret, cmp.Or(registered.TokenEndpointAuthMethod, method)}, nil
	}
	if d.guessed {
		fault := noMetadata(d.server)
		fault.Help += "; if it does not use OAuth, give other commands a --header"
		return identity{}, fault.asError()
	}
	why := d.explain(err)
	if refused, ok := errors.AsType[*oauthex.ClientRegistrationError](err); ok {
		why = refusal{refused.ErrorCode, refused.ErrorDescription}.Error()
	} else if d.last.status/100 == 2 { // the SDK would quote the answer, with its secret
		why = "its answer is not a client's registration"
	}
	return identity{}, diag.Errorf("mcpapp could not register at %s: %s", quote(d.issuer.RegistrationEndpoint), quote(why)).WithHelp("%s", d.registrationHelp())
}
