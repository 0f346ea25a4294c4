package rules

import (
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var oauthMetadata = &Rule{
	Name:     "oauth-metadata",
	Severity: diag.Warning,
	Summary:  "a protected server's challenge or discovery documents would stop a host from logging in",
	Why: `A host learns how to log in from the server's 401, its protected resource metadata and its
authorization server's metadata. If one is missing or wrong, the user is told only that the app could
not connect. When lint has reached a server with a token, it comes again without one and follows
that trail. It registers no client and starts no login.

It reports a document that cannot be read, a "resource" that is not the server or a path above it, an
"issuer" that is spelled in two ways, an endpoint that is missing or not public https, no PKCE with
S256, no authorization code flow, a malformed challenge, and a 403 in place of a 401. No way for a
host to register itself is a note, since a user can give it a client ID. A server with no metadata
and no Bearer challenge is taken to want some other key.

Where the fault keeps lint from logging in too, it is the error with which lint stops. Pass a token
with --header to get the whole report.`,
	Bad:   Example{Issuer: `{"code_challenge_methods_supported": ["plain"]}`},
	Good:  Example{Issuer: `{"code_challenge_methods_supported": ["S256"]}`},
	Wants: []facts.Fact{facts.LoginMetadata},
	Check: func(p *Pass) {
		if p.App.Server == nil {
			return
		}
		for _, fault := range p.App.Server.LoginFaults {
			finding := Finding{Message: fault.Message, Help: fault.Help}
			if fault.Avoidable {
				finding.Severity = diag.Note
			}
			p.Report(finding)
		}
	},
}
