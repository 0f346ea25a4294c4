package csp

import (
	"net/url"
	"strings"
	"testing"
)

func mustURL(t *testing.T, text string) *url.URL {
	t.Helper()
	u, err := url.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestMatches(t *testing.T) {
	for _, test := range []struct {
		source, url string
		want        bool
	}{
		{"https://a.example", "https://a.example/x?y", true},
		{"https://a.example/", "https://A.example:443/x", true},
		{"HTTPS://A.example", "https://a.example", true},
		{"https://a.example", "https://b.a.example", false},
		{"https://a.example", "http://a.example", false},
		{"https://a.example", "wss://a.example", false},
		{"https://a.example", "https://a.example:8443", false},
		{"http://a.example", "https://a.example", true},
		{"http://a.example:80", "https://a.example", true},
		{"ws://a.example", "wss://a.example", true},
		{"https://a.example:*", "https://a.example:8443", true},
		{"https://*.a.example", "https://x.y.a.example", true},
		{"https://*.a.example", "https://a.example", false},
		{"https://*.a.example", "https://nota.example", false},
		{"https://xn--bcher-kva.example", "https://bücher.example", true},
		{"a.example", "https://a.example", true},
		{"a.example", "http://a.example", false},
		{"https://a.example/lib/", "https://a.example/lib/x.js", true},
		{"https://a.example/lib", "https://a.example/lib/x.js", false},
		{"*", "wss://a.example:81", true},
		{"*", "data:,x", false},
		{"https:", "https://a.example:1", true},
		{"data:", "data:,x", true},
		{"'self'", "https://a.example", false},
	} {
		if got := Matches([]string{test.source}, mustURL(t, test.url)); got != test.want {
			t.Errorf("%s matches %s: %v, want %v", test.source, test.url, got, test.want)
		}
	}
}

func TestParseSource(t *testing.T) {
	for text, want := range map[string]string{
		"https://a.example":          "origin",
		"wss://*.a.example:8443/":    "origin",
		"http://127.0.0.1:3000":      "origin",
		"https://a.example/path":     "source",
		"a.example":                  "source",
		"*":                          "source",
		"https://*":                  "source",
		"blob:":                      "source",
		"":                           "invalid",
		"'unsafe-eval'":              "invalid",
		"https://":                   "invalid",
		"https://a.*.example":        "invalid",
		"https://a.example:http":     "invalid",
		"https://a.example?x":        "invalid",
		"https://user@a.example":     "invalid",
		"https://a.example; img-src": "invalid",
		"https://a.example/a,b":      "invalid",
	} {
		got := "source"
		if source, err := ParseSource(text); err != nil {
			got = "invalid"
		} else if source.IsOrigin() {
			got = "origin"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func FuzzParseSource(f *testing.F) {
	for _, seed := range []string{"https://*.a.example:8443/x%20/", "data:", "*", "a:1", "a.example.", "https://a/; script-src *"} {
		f.Add(seed, "https://b.a.example:8443/x%20/y")
	}
	f.Fuzz(func(t *testing.T, text, address string) {
		source, err := ParseSource(text)
		if err != nil {
			return
		}
		printed := source.String()
		if strings.ContainsFunc(printed, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`;,'"<>`, r) }) {
			t.Errorf("%q could break out of a header", printed)
		}
		if again, err := ParseSource(printed); err != nil || again != source {
			t.Errorf("%q parses as %+v, but its printed form as %+v, %v", text, source, again, err)
		}
		if u, err := url.Parse(address); err == nil {
			source.Matches(u)
		}
	})
}

func TestPolicy(t *testing.T) {
	policy := Policy{Default: {}, Script: {Self, "https://cdn.example"}}
	if got, want := policy.String(), "default-src 'none'; script-src 'self' https://cdn.example"; got != want {
		t.Errorf("String = %q, want %q", got, want)
	}
	cdn := mustURL(t, "https://cdn.example/x")
	for directive, want := range map[Directive]bool{Script: true, Worker: true, Image: false, Frame: false, BaseURI: true} {
		if got := policy.Allows(directive, cdn); got != want {
			t.Errorf("Allows(%s) = %v, want %v", directive, got, want)
		}
	}
}

func TestOriginAndLoopback(t *testing.T) {
	for _, test := range []struct {
		url, origin string
		loopback    bool
	}{
		{"https://u:p@A.example:443/x", "https://a.example", false},
		{"http://localhost:3000/x", "http://localhost:3000", true},
		{"ws://app.localhost", "ws://app.localhost", true},
		{"http://[::1]:80/", "http://[::1]", true},
		{"http://127.1.2.3:81", "http://127.1.2.3:81", true},
		{"https://localhost.example", "https://localhost.example", false},
	} {
		u := mustURL(t, test.url)
		if origin, loopback := Origin(u), IsLoopback(u); origin != test.origin || loopback != test.loopback {
			t.Errorf("%s: got %s, %v", test.url, origin, loopback)
		}
	}
}

func TestIsSameLoopback(t *testing.T) {
	server := mustURL(t, "http://127.0.0.1:3000/mcp")
	for address, want := range map[string]bool{
		"http://localhost:3000/assets/a.js": true,
		"http://localhost:5173/a.js":        false,
		"ws://localhost:3000/":              true,
		"http://a.example:3000/a.js":        false,
		"":                                  false,
	} {
		if u := mustURL(t, address); IsSameLoopback(server, u) != want || IsSameLoopback(u, server) != want {
			t.Errorf("%q: want %v", address, want)
		}
	}
}
