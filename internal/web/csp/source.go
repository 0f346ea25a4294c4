package csp

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// A Source is one scheme-source or host-source expression of a policy, such as
// "data:" or "https://*.example.com:8443". Keywords like 'self' are not Sources.
type Source struct {
	Scheme string // lower case, without the colon; empty for a bare host
	Host   string // lower case; "*" or a "*." prefix is a wildcard; empty for a scheme alone
	Port   string // digits, "*", or empty for the scheme's default
	Path   string // empty, or starting with a slash
}

// ParseSource parses text by the grammar of CSP Level 3. Since that grammar has
// no spaces, quotes, commas or semicolons, a Source cannot break out of a header.
func ParseSource(text string) (Source, error) {
	if scheme, ok := strings.CutSuffix(text, ":"); ok && isScheme(scheme) {
		return Source{Scheme: strings.ToLower(scheme)}, nil
	}
	var s Source
	rest := text
	if scheme, after, ok := strings.Cut(rest, "://"); ok {
		if !isScheme(scheme) {
			return Source{}, fmt.Errorf("%q is not a scheme", scheme)
		}
		s.Scheme, rest = strings.ToLower(scheme), after
	}
	if i := strings.IndexByte(rest, '/'); i >= 0 {
		rest, s.Path = rest[:i], rest[i:]
	}
	host, port, hasPort := strings.Cut(rest, ":")
	switch {
	case host == "":
		return Source{}, errors.New("it names no host")
	case !isHost(host):
		return Source{}, fmt.Errorf("%q is not a host name", host)
	case hasPort && !isPort(port):
		return Source{}, fmt.Errorf("%q is not a port", port)
	case !consistsOf(s.Path, alphanumerics+"/-._~%!$&()*+=:@"):
		return Source{}, fmt.Errorf("%q is not a plain path", s.Path)
	}
	s.Host, s.Port = strings.ToLower(host), port
	return s, nil
}

const (
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alphanumerics = letters + "0123456789"
)

func consistsOf(text, allowed string) bool { return strings.Trim(text, allowed) == "" }

func isScheme(text string) bool {
	return text != "" && consistsOf(text[:1], letters) && consistsOf(text, alphanumerics+"+-.")
}

func isHost(text string) bool {
	if text == "*" {
		return true
	}
	for label := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(text, "*."), "."), ".") {
		if label == "" || !consistsOf(label, alphanumerics+"-") {
			return false
		}
	}
	return true
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return text == "*" || err == nil
}

func (s Source) String() string {
	if s.Host == "" {
		return s.Scheme + ":"
	}
	text := s.Host
	if s.Scheme != "" {
		text = s.Scheme + "://" + text
	}
	if s.Port != "" {
		text += ":" + s.Port
	}
	return text + s.Path
}

// IsOrigin reports whether s has the form that every host accepts in
// _meta.ui.csp: scheme://host[:port], with an optional "*." and trailing slash.
func (s Source) IsOrigin() bool {
	return s.Scheme != "" && s.Host != "" && s.Host != "*" && (s.Path == "" || s.Path == "/")
}

// Matches reports whether s admits the absolute URL u, for a page that is served
// over HTTPS, as hosts' sandboxes are.
func (s Source) Matches(u *url.URL) bool {
	switch {
	case s.Host == "":
		return schemeMatches(s.Scheme, u.Scheme)
	case s == Source{Host: "*"}:
		return defaultPorts[u.Scheme] != ""
	case s.Scheme == "" && u.Scheme != "https", s.Scheme != "" && !schemeMatches(s.Scheme, u.Scheme):
		return false
	}
	return s.hostMatches(hostname(u)) && s.portMatches(u) && s.pathMatches(u.Path)
}

// schemeMatches admits a scheme and its secure upgrade, but no other: in
// particular, https does not cover wss.
func schemeMatches(allowed, scheme string) bool {
	return scheme == allowed || (allowed == "http" || allowed == "ws") && scheme == allowed+"s"
}

func (s Source) hostMatches(host string) bool {
	if suffix, ok := strings.CutPrefix(s.Host, "*"); ok {
		return host != "" && strings.HasSuffix(host, suffix)
	}
	return host == s.Host
}

func (s Source) portMatches(u *url.URL) bool {
	port := portOf(u)
	switch s.Port {
	case "*":
		return true
	case "":
		return port == defaultPorts[u.Scheme]
	}
	return port == s.Port || s.Port == "80" && port == "443"
}

func (s Source) pathMatches(path string) bool {
	allowed, err := url.PathUnescape(s.Path)
	switch {
	case err != nil:
		return false
	case allowed == "" || allowed == "/":
		return true
	case strings.HasSuffix(allowed, "/"):
		return strings.HasPrefix(path, allowed)
	}
	return path == allowed
}
