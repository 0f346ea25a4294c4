package client

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Shorter values than these turn up in innocent text.
const (
	minLengthInText  = 4
	minKeyLength     = 8
	minUnnamedLength = 16
	minPhraseLength  = 20
)

var (
	credentialName = regexp.MustCompile(`(?i)auth|cookie|credential|key|pass|secret|session|signature|token`)
	// scrambled is true of a random key, and not of a word, a name in code or "test1234".
	scrambled = regexp.MustCompile(`\d[A-Za-z]|([a-z][A-Z].*){3}`)
	// place is true of a URL or a path, also when it is escaped, and of a sentence.
	place = regexp.MustCompile(`://|%3A%2F%2F|^/|^%2F|[ \\]`)
	uuid  = regexp.MustCompile(`(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

// A sensitive is a value that must appear in no output.
type sensitive struct {
	value string
	// distinctive is set if the value cannot turn up by chance, so that replacing it in data breaks nothing else.
	distinctive bool
	// sent is set for a header or token. It is kept from views, while what a server makes of its own settings is not.
	sent bool
}

// sensitivesOf returns the values of a server's headers, and the credentials in its URL and its variables.
func sensitivesOf(server *Endpoint) []sensitive {
	all := inURL(server.URL)
	for name, value := range server.Headers {
		if strings.EqualFold(name, "Host") {
			continue
		}
		for _, part := range secretParts(value) {
			// A tenant's id, which the server may well put in a result, is no key unless its header says so.
			all = append(all, sensitive{part, isKey(name, part) && (credentialName.MatchString(name) || !uuid.MatchString(part)), true})
		}
	}
	for name, value := range server.Variables {
		if strings.Contains(value, "://") {
			all = append(all, inURL(value)...)
		} else if credentialName.MatchString(name) || isKey(name, value) {
			all = append(all, sensitive{value: value, distinctive: isKey(name, value)})
		}
	}
	return all
}

// isKey reports whether a value is a credential that is like no ordinary text.
func isKey(name, value string) bool {
	if credentialName.MatchString(name) {
		return len(value) >= minPhraseLength || len(value) >= minKeyLength && scrambled.MatchString(value)
	}
	return !place.MatchString(value) && len(value) >= minUnnamedLength && scrambled.MatchString(value)
}

// inURL returns a URL's password, and the keys in its path and query.
func inURL(address string) (all []sensitive) {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	add := func(name, value string) {
		if credentialName.MatchString(name) || isKey(name, value) {
			for _, spelling := range slices.Compact([]string{value, url.QueryEscape(value), url.PathEscape(value)}) {
				all = append(all, sensitive{value: spelling, distinctive: isKey(name, value)})
			}
		}
	}
	password, _ := u.User.Password()
	add("password", password)
	for segment := range strings.SplitSeq(u.Path, "/") {
		add("", segment)
	}
	for name, values := range u.Query() {
		for _, value := range values {
			add(name, value)
		}
	}
	return all
}

// secretParts returns a header's value and what a server would take from it:
// the token after a scheme, or the value of each cookie. Each also comes as a URL would carry it.
func secretParts(value string) []string {
	parts := []string{value}
	for field := range strings.SplitSeq(value, ";") {
		field = strings.TrimSpace(field)
		if i := strings.IndexAny(field, " ="); i >= 0 {
			parts = append(parts, strings.TrimSpace(field[i+1:]))
		}
	}
	for _, part := range parts {
		parts = append(parts, url.QueryEscape(part))
	}
	return parts
}
