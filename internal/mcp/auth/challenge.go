package auth

import (
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"mcpapp/internal/mcp/client"
)

// A challenge is what a server's denial says of how to log in. It is zero if there was no denial.
type challenge struct {
	status   int
	isBearer bool
	// metadataURL is where the protected resource metadata is said to be.
	metadataURL string
	scopes      []string
	errorCode   string
	// malformed says why the header could not be read.
	malformed error
}

func challengeOf(denial *client.Denial) challenge {
	if denial == nil {
		return challenge{}
	}
	all, err := oauthex.ParseWWWAuthenticate(denial.Challenges)
	c := challenge{status: denial.Status, malformed: err}
	for _, one := range all {
		if one.Scheme == "bearer" && !c.isBearer {
			c.isBearer = true
			c.metadataURL, c.scopes, c.errorCode = one.Params["resource_metadata"], strings.Fields(one.Params["scope"]), one.Params["error"]
		}
	}
	return c
}

// wantsScope reports whether the token was good, but not for this request.
func (c challenge) wantsScope() bool {
	return c.status == http.StatusForbidden && c.errorCode == "insufficient_scope"
}
