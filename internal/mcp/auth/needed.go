package auth

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"mcpapp/internal/diag"
)

// Needed is the error of a request that a login would let through.
type Needed struct {
	error
	// Reason says in one line why.
	Reason string
	// Command is the command line that logs in.
	Command string
	// StepUp is set if there is a login, which lacks a scope.
	StepUp bool

	server    *Server
	challenge challenge
	scopes    []string
}

func (n *Needed) Unwrap() error { return n.error }

// Advice gives the reason and the command in one line.
func (n *Needed) Advice() string { return fmt.Sprintf("%s; run `%s`", n.Reason, n.Command) }

// Server returns the URL of the server.
func (n *Needed) Server() string { return n.server.String() }

// LogIn does what Command would. visit is as in [LoginOptions].
func (n *Needed) LogIn(ctx context.Context, visit func(address string)) (*Login, error) {
	return n.server.logIn(ctx, n.challenge, LoginOptions{Scopes: n.scopes, Visit: visit})
}

const headerHelp = "pass a token with --header 'Authorization: Bearer TOKEN'"

func (l *storedLogin) explain(ctx context.Context, refused *attempt) error {
	if refused.token.Access != "" && refused.challenge.status == http.StatusForbidden && !refused.challenge.wantsScope() {
		return diag.Errorf("%w", refused.denial).WithHelp("the server knows the login and does not allow it this: log in as someone whom it does")
	}
	d, err := l.server.discover(ctx, refused.challenge)
	if err == nil {
		err = d.obstacle()
	}
	if err != nil {
		return fmt.Errorf("%w\n%w", err, refused.denial)
	}

	_, stored, _ := l.read() // one that cannot be read is the trouble that is told below
	needed := &Needed{server: l.server, challenge: refused.challenge, Reason: "the server needs a login", scopes: refused.challenge.scopes}
	switch {
	case stored != nil && stored.Issuer != d.issuer.Issuer:
		needed.Reason = fmt.Sprintf("the server now takes logins from %s", quote(d.issuer.Issuer))
	case refused.token.Access != "" && refused.challenge.wantsScope():
		missing := slices.DeleteFunc(slices.Clone(d.scopes), func(scope string) bool { return slices.Contains(refused.token.scopes, scope) })
		if len(missing) == 0 {
			return diag.Errorf("the server wants more than the login was granted, although it asked for every scope that the server names\n%w", refused.denial).
				WithHelp("check that the account may have the scopes %q, and that the server reads them from its tokens", quote(strings.Join(refused.token.scopes, " ")))
		}
		needed.StepUp, needed.scopes = true, union(refused.token.scopes, missing)
		needed.Reason = fmt.Sprintf("the login lacks the scope %q", quote(strings.Join(missing, " ")))
	case stored == nil && d.guessed && refused.trouble == nil:
		return diag.Errorf("%w", refused.denial).WithHelp("it publishes no OAuth metadata, so %s; if it has OAuth's default endpoints, run `%s`", headerHelp, needed.command())
	case refused.trouble != nil:
		needed.Reason = refused.trouble.Error()
	case refused.token.Access != "":
		needed.Reason = "the server no longer takes the stored login"
	}
	needed.Command = needed.command()
	needed.error = diag.Errorf("%s\n%w", needed.Reason, refused.denial).WithHelp("run `%s`%s", needed.Command, l.server.unspoken())
	return needed
}

// unspoken recalls what a login may need besides the URL. That could be secret, so no command has it.
func (s *Server) unspoken() string {
	switch {
	case len(s.endpoint.Headers) > 0:
		return ", with the same headers"
	case s.url.RawQuery != "":
		return ", with the URL's query"
	}
	return ""
}

func (n *Needed) command() string {
	words := []string{"mcpapp", "login", diag.ShellWord(n.server.String())}
	for _, scope := range n.scopes {
		words = append(words, "--scope", diag.ShellWord(scope))
	}
	return strings.Join(words, " ")
}
