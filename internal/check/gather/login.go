package gather

import (
	"errors"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/auth"
)

// inspectLogin comes last, since a server may want no token until a tool is called.
func (g *gatherer) inspectLogin() {
	if g.Server == nil {
		return
	}
	faults, err := g.Server.LoginFaults()
	if errors.Is(err, auth.ErrOwnKey) {
		g.known.Server.WantsOwnKey = true
	} else if err != nil {
		headline, _, _ := strings.Cut(err.Error(), "\n")
		g.missed(facts.LoginMetadata, "", "without a token: "+headline)
	}
	for _, fault := range faults {
		g.known.Server.LoginFaults = append(g.known.Server.LoginFaults, facts.LoginFault{Message: fault.Message, Help: fault.Help, Avoidable: fault.Avoidable})
	}
}

// needsLogin reports whether err is for want of a login, and not merely of a scope.
func needsLogin(err error) bool {
	needed, ok := errors.AsType[*auth.Needed](err)
	return ok && !needed.StepUp
}
