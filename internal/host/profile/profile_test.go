package profile

import (
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
)

func TestSpecPolicy(t *testing.T) {
	const undeclared = "connect-src 'none'; default-src 'none'; img-src 'self' data:; media-src 'self' data:; " +
		"object-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"
	if got := Default().Policy(nil).String(); got != undeclared {
		t.Errorf("got  %s\nwant %s", got, undeclared)
	}
	const declared = "base-uri 'self'; connect-src 'self' wss://c; default-src 'none'; font-src 'self' https://r; " +
		"frame-src https://f; img-src 'self' data: https://r; media-src 'self' data: https://r; object-src 'none'; " +
		"script-src 'self' 'unsafe-inline' https://r; style-src 'self' 'unsafe-inline' https://r"
	domains := &csp.Domains{
		Connect:  []string{"wss://c", "'unsafe-eval'"},
		Resource: []string{"https://r", "https://x; script-src *"},
		Frame:    []string{"https://f"},
	}
	if got := Default().Policy(domains).String(); got != declared {
		t.Errorf("got  %s\nwant %s", got, declared)
	}
}

func TestBlocking(t *testing.T) {
	for f, want := range map[feature.Feature]string{
		feature.Eval:       "spec vscode goose",
		feature.Wasm:       "spec vscode goose",
		feature.BlobWorker: "spec vscode goose",
		feature.BlobImage:  "spec vscode",
		feature.DataFont:   "spec claude chatgpt vscode goose",
		feature.DataFetch:  "spec claude vscode goose",
	} {
		if got := strings.Join(Names(Blocking(f)), " "); got != want {
			t.Errorf("%s: blocked by %q, want %q", f, got, want)
		}
	}
}

func TestWhatIsUnknownIsNotBlocked(t *testing.T) {
	for _, profile := range All() {
		for _, f := range profile.Unknown {
			if profile.Blocks(f, nil) {
				t.Errorf("%s blocks %s without evidence", profile.Name, f)
			}
		}
	}
}

func TestHostsTreatEntriesDifferently(t *testing.T) {
	domains := &csp.Domains{Resource: []string{"data:", "https://r/lib/", "bare.example"}, Frame: []string{"https://f"}}
	for _, test := range []struct {
		profile     *Host
		font, frame string
	}{
		{&chatGPT, "'self' data: https://r/lib/ bare.example", "'self' blob: data: https://f"},
		{&claude, "'self' https://assets.claude.ai https://r/lib/", "'self' blob: data:"},
		{&goose, "'self' https://r", "'self' https://f"},
	} {
		policy := test.profile.Policy(domains)
		if font, frame := strings.Join(policy[csp.Font], " "), strings.Join(policy[csp.Frame], " "); font != test.font || frame != test.frame {
			t.Errorf("%s: font-src %s; frame-src %s", test.profile.Name, font, frame)
		}
	}
}

func TestSelect(t *testing.T) {
	for _, test := range []struct{ names, want []string }{
		{nil, []string{"spec"}},
		{[]string{"Goose", "claude", "goose"}, []string{"claude", "goose"}},
		{[]string{"claude", "all"}, Names(All())},
	} {
		if got, err := Select(test.names); err != nil || !slices.Equal(Names(got), test.want) {
			t.Errorf("Select(%v) = %v, %v", test.names, Names(got), err)
		}
	}
	if _, err := Select([]string{"all", "claud"}); err == nil {
		t.Error("a misspelt host was accepted")
	}
}
