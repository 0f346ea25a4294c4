package auth

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/client"
)

func TestFaults(t *testing.T) {
	type options = authtest.Options
	const resourcePath, issuerPath = resourceMetadataPath + "/mcp", "/.well-known/oauth-authorization-server"
	page := reply(200, "text/html", "<h1>App</h1>")
	for name, test := range map[string]struct {
		options options
		// want is in the only fault, if there is one. stops is whether mcpapp cannot log in either.
		want  string
		stops bool
	}{
		"nothing":                        {},
		"no challenge":                   {options: options{Challenge: "none"}},
		"other schemes too":              {options: options{Challenge: `Basic realm="a", Bearer realm=""`}},
		"the origin as the resource":     {options: options{Resource: `{"resource": "$SERVER"}`}},
		"a slash after the resource":     {options: options{Resource: `{"resource": "$SERVER/mcp/"}`}},
		"a slash after both issuers":     {options: options{Resource: `{"authorization_servers": ["$ISSUER/"]}`, Issuer: `{"issuer": "$ISSUER/"}`}},
		"documents in place of DCR":      {options: options{Issuer: `{"registration_endpoint": null, "client_id_metadata_document_supported": true}`}},
		"a key that is not OAuth's":      {options: options{Resource: "none", Challenge: "none"}},
		"a page for whatever is unknown": {options: options{Resource: "none", Challenge: "none", Intercept: at(issuerPath, page)}},

		"no metadata":           {options{Resource: "none", Challenge: "Bearer"}, "publishes no OAuth metadata", false},
		"a malformed challenge": {options{Challenge: `Bearer scope="a`}, "header cannot be read", false},
		"403":                   {options{Status: 403}, "answered with 403", false},
		"a wrong pointer":       {options{Challenge: `Bearer resource_metadata="$SERVER/lost"`}, "$SERVER/lost, gives no metadata: it answers 404", false},
		"a relative pointer":    {options{Challenge: `Bearer resource_metadata="/lost"`}, "not an absolute URL", false},
		"a slash after one":     {options{Resource: `{"authorization_servers": ["$ISSUER/"]}`}, `named as "$ISSUER/"`, false},
		"no registration":       {options{Issuer: `{"registration_endpoint": null}`}, "no way to register", false},

		"metadata behind the login":  {options{Intercept: at(resourcePath, reply(401, "text/plain", ""))}, "it answers 401 Unauthorized", true},
		"a page for metadata":        {options{Intercept: at(resourcePath, page)}, `bad content type "text/html"`, true},
		"another resource":           {options{Resource: `{"resource": "http://localhost:1/mcp"}`}, `is "http://localhost:1/mcp", and the server is at $SERVER/mcp`, true},
		"a sibling resource":         {options{Resource: `{"resource": "$SERVER/mc"}`}, `is "$SERVER/mc"`, true},
		"no resource":                {options{Resource: `{"resource": null}`}, `"resource" in $SERVER` + resourcePath + ` is ""`, true},
		"no issuer":                  {options{Resource: `{"authorization_servers": []}`}, "names no authorization server", true},
		"an issuer that is no list":  {options{Resource: `{"authorization_servers": "$ISSUER"}`}, "cannot be used", true},
		"an endpoint as the issuer":  {options{Resource: `{"authorization_servers": ["$ISSUER/authorize"]}`}, "$ISSUER/authorize publishes no metadata", true},
		"another issuer":             {options{Issuer: `{"issuer": "https://other.example"}`}, `gives the "issuer" "https://other.example"`, true},
		"an issuer's error":          {options{Intercept: at(issuerPath, reply(500, "text/plain", ""))}, "it answers 500", true},
		"no token endpoint":          {options{Issuer: `{"token_endpoint": null}`}, `has no "token_endpoint"`, true},
		"an endpoint over http":      {options{Issuer: `{"authorization_endpoint": "http://auth.example/a"}`}, "does not use HTTPS", true},
		"an endpoint that is a file": {options{Issuer: `{"authorization_endpoint": "file://localhost/a"}`}, "does not use https", true},
		"no PKCE":                    {options{Issuer: `{"code_challenge_methods_supported": null}`}, `does not list "S256"`, true},
		"no code flow":               {options{Issuer: `{"grant_types_supported": ["implicit"]}`}, "authorization code flow", true},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, test.options)
			faults, err := f.server.Inspect(t.Context(), false)
			if hasOwnKey := test.options.Resource == "none" && test.options.Challenge == "none"; hasOwnKey != errors.Is(err, ErrOwnKey) {
				t.Errorf("got %v", err)
			} else if !hasOwnKey {
				must(t, err)
			}
			f.wantLog()
			if test.want == "" {
				if len(faults) > 0 {
					t.Errorf("got %+v", faults)
				}
				return
			}
			if len(faults) != 1 || !strings.Contains(faults[0].Message, f.remote.Expand(test.want)) || faults[0].stopsLogin != test.stops {
				t.Fatalf("got %+v", faults)
			}
			if test.stops {
				f.wantError(f.use(nil), test.want, "[oauth-metadata]", "401")
				_, err := f.logIn(LoginOptions{})
				f.wantError(err, test.want)
			}
		})
	}
}

func TestAServerThatIsItsOwnIssuerAndSaysNoMore(t *testing.T) {
	var f fixture
	f = start(t, authtest.Options{Resource: "none", Challenge: "none", Intercept: at("/.well-known/oauth-authorization-server", func(w http.ResponseWriter, r *http.Request) {
		reply(200, "application/json", f.remote.Expand(`{"issuer": "$SERVER", "code_challenge_methods_supported": ["S256"],
			"authorization_endpoint": "$ISSUER/authorize", "token_endpoint": "$ISSUER/token", "registration_endpoint": "$ISSUER/register"}`))(w, r)
	})})
	f.mustLogIn()
	if faults, err := f.server.Inspect(t.Context(), true); err != nil || len(faults) != 1 || !strings.Contains(faults[0].Message, "no protected resource metadata") {
		t.Errorf("got %+v, %v", faults, err)
	}
}

func TestAnIssuerOutOfReachIsNoFault(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	f := start(t, authtest.Options{Resource: `{"authorization_servers": ["` + gone.URL + `"]}`})
	_, err := f.server.Inspect(t.Context(), true)
	f.wantError(err, "cannot reach "+gone.URL)
}

func TestHeadersGoOnlyToTheServer(t *testing.T) {
	var f fixture
	f = start(t, authtest.Options{Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
		isServer := strings.HasPrefix(f.remote.URL, "http://"+r.Host+"/")
		if (r.Header.Get("X-Gate") != "") != isServer || r.Header.Get("Authorization") != "" {
			t.Errorf("%s%s got %v", r.Host, r.URL, r.Header)
		}
		return false
	}})
	server, err := NewServer(&client.Endpoint{URL: f.remote.URL, Headers: map[string]string{"X-Gate": "open", "authorization": "Bearer a"}})
	must(t, err)
	_, err = server.Inspect(t.Context(), false)
	must(t, err)
}

// checkAddress sends nothing, so these addresses are only text.
func TestWhereAServerMayLead(t *testing.T) {
	const local, public = "http://localhost:3000/mcp", "https://jobs.example/mcp"
	for _, test := range []struct {
		server, address string
		want            bool
	}{
		{local, "http://127.0.0.1:9000/token", true},
		{local, "https://auth.example/token", true},
		{local, "http://auth.example/token", false},
		{public, "https://auth.example/token", true},
		{public, "http://localhost:9000/token", false},
		{public, "https://[::1]/token", false},
		{public, "javascript:alert(1)", false},
	} {
		if err := serverAt(t, test.server).checkAddress(test.address); (err == nil) != test.want {
			t.Errorf("from %s to %s: %v", test.server, test.address, err)
		}
	}
}
