package markup

import (
	"net/url"
	"regexp"
	"strings"
)

// A Reach says how far a browser must go for a URL.
type Reach int

// The reaches of a URL.
const (
	// Contained needs no request: an empty URL, a fragment, or a scheme such as data: or about:.
	Contained Reach = iota
	// Local is a file of the author's: a relative, root-relative or file: URL.
	Local
	// Remote is on the network.
	Remote
)

var (
	schemePrefix  = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	ignoredInURLs = strings.NewReplacer("\t", "", "\n", "", "\r", "")
)

// CleanURL drops the characters that a browser ignores in and around a URL.
func CleanURL(text string) string {
	return ignoredInURLs.Replace(strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }))
}

// ReachOf classifies a clean URL.
func ReachOf(text string) Reach {
	switch scheme := strings.ToLower(schemePrefix.FindString(text)); scheme {
	case "http:", "https:", "ws:", "wss:":
		return Remote
	case "file:":
		return Local
	case "":
	default:
		if len(scheme) == len("c:") { // a Windows drive
			return Local
		}
		return Contained
	}
	switch {
	case text == "" || text[0] == '#':
		return Contained
	case len(text) > 1 && strings.Trim(text[:2], `/\`) == "":
		return Remote
	}
	return Local
}

// ParseRemote parses a Remote URL as a page served over HTTPS would, or returns
// nil if it names no host. Its query and fragment, which no policy reads, are dropped.
func ParseRemote(text string) *url.URL {
	scheme := schemePrefix.FindString(text)
	rest := strings.TrimLeft(strings.ReplaceAll(text[len(scheme):], `\`, "/"), "/")
	if scheme == "" {
		scheme = "https:"
	}
	if i := strings.IndexAny(rest, "?#"); i >= 0 {
		rest = rest[:i]
	}
	authority, path, _ := strings.Cut(rest, "/")
	u, err := url.Parse(scheme + "//" + authority)
	if err != nil || u.Hostname() == "" {
		return nil
	}
	if unescaped, err := url.PathUnescape(path); err == nil { // browsers let a stray % pass
		path = unescaped
	}
	u.Path = "/" + path
	return u
}
