package csp

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

var defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443"}

// Origin returns the origin of u as it would be declared: scheme://host[:port].
func Origin(u *url.URL) string {
	return u.Scheme + "://" + strings.TrimSuffix(net.JoinHostPort(hostname(u), portOf(u)), ":"+defaultPorts[u.Scheme])
}

// IsLoopback reports whether u points at the machine that loads it.
func IsLoopback(u *url.URL) bool {
	host := hostname(u)
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// IsSameLoopback reports whether a and b name one local server, as ws://localhost:3000 and http://127.0.0.1:3000 do.
func IsSameLoopback(a, b *url.URL) bool {
	return IsLoopback(a) && IsLoopback(b) && portOf(a) == portOf(b)
}

// hostname returns the host of u as a browser spells it.
func hostname(u *url.URL) string {
	if ascii, err := idna.Lookup.ToASCII(u.Hostname()); err == nil {
		return ascii
	}
	return strings.ToLower(u.Hostname())
}

func portOf(u *url.URL) string { return cmp.Or(u.Port(), defaultPorts[u.Scheme]) }
