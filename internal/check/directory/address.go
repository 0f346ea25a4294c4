package directory

import (
	"net/netip"
	"net/url"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/web/csp"
)

func findPrivateAddress(app *facts.App) []Breach {
	switch u, err := url.Parse(app.Server.URL); {
	case app.Server.URL == "" || err != nil || csp.IsLoopback(u):
		return []Breach{{
			Unchecked: true, Message: "a listed server needs a public HTTPS address, and this one is local",
			Help: "once it is deployed, lint it at its URL",
		}}
	case isPrivate(u.Hostname()):
		return []Breach{{Message: "the server's address is on a private network", Help: "deploy it at a public one, and lint that URL"}}
	case u.Scheme != "https":
		return []Breach{{Message: "the server's address is not HTTPS", Help: "serve it with TLS, and lint that URL"}}
	}
	return nil
}

func isPrivate(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsPrivate()
}
