package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
)

// settled lists what holds for an output, errors first.
func settled(l *Ledger, output string) string {
	var lines []string
	for _, d := range slices.Concat(l.Settle(output)) {
		lines = append(lines, fmt.Sprintf("%s[%s] %s", d.Severity, d.Rule, d.Message))
	}
	return strings.Join(lines, "; ")
}

func TestFaultsHoldByTheirEvidence(t *testing.T) {
	l := New()
	l.FailIfKept("/api", diag.Place{}, errors.New("route"))
	for range 2 {
		l.Warn(UnbundledAsset, "a.png", diag.Place{}, errors.New("image"))
	}
	for output, want := range map[string]string{
		`fetch("/api"), "img/a.png"`:  "error[] route; warning[unbundled-asset] image",
		`fetch("https://a.test/api")`: "",
	} {
		if got := settled(l, output); got != want {
			t.Errorf("%s: got %q, want %q", output, got, want)
		}
	}
}

func TestJudge(t *testing.T) {
	local := Suspect{URL: "/a", Err: errors.New("local")}
	remote := Suspect{URL: "https://a.test/", Partial: true, Directive: csp.Connect}
	allowed := Suspect{URL: "https://ok.test/", Directive: csp.Connect}
	for _, test := range []struct {
		code           string
		suspect        Suspect
		want, declared string
	}{
		{`fetch("/a")`, local, "error[] local", ""},
		{`thing.src = "/a"`, local, "warning[unbundled-asset] local", ""},
		{`fetch("/a"); let = = 1`, local, "warning[unbundled-asset] local", ""},
		{`if (top === self) fetch("/a")`, local, "", ""},
		{
			`if (top === self) fetch("/a"); navigator.sendBeacon("/ab")`, local,
			"warning[unbundled-asset] /ab is a local URL, and in a host a view has no server behind it", "",
		},
		{`fetch("https://a.test/" + id)`, remote, "error[] the page loads from https://a.test, which is not an allowed origin", "https://a.test"},
		{`if (top === self) fetch("https://a.test/" + id)`, remote, "", ""},
		{`if (top === self) fetch("https://ok.test/")`, allowed, "", "https://ok.test"},
		{`navigator.sendBeacon("https://ok.test/log")`, local, "", "https://ok.test"},
	} {
		l := New()
		l.Suspect(test.suspect)
		l.Judge([]Reading{{splice.Plain(test.code), loads.ParseScripts(nil, []loads.Script{{Code: test.code}})[0]}})
		declared := strings.Join(l.Declare(test.code, []string{"https://ok.test"}).Connect, " ")
		if got := settled(l, test.code); got != test.want || declared != test.declared {
			t.Errorf("%s\n got %q and %q\nwant %q and %q", test.code, got, declared, test.want, test.declared)
		}
	}
}
