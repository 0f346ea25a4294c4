package profile

import (
	"slices"
	"testing"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

func TestAHostReadsOnlyItsOwnKeys(t *testing.T) {
	declared := protocol.UI{
		CSP: &csp.Domains{Resource: []string{"https://a.test"}}, Domain: "standard",
		OpenAI: &protocol.UI{
			CSP: &csp.Domains{Resource: []string{"https://a.test", "https://b.test"}}, Domain: "https://c.test", DisplayModes: []string{"inline", "fullscreen"},
		},
	}
	one, both := declared.CSP.Resource, declared.OpenAI.CSP.Resource
	for name, want := range map[string]struct {
		origins      []string
		domain, mode string
	}{
		"claude":  {one, "standard", ""},
		"copilot": {both, "standard", ""},
		"chatgpt": {both, "https://c.test", "fullscreen"},
	} {
		host, err := Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := host.Read(declared); !slices.Equal(got.CSP.Resource, want.origins) || got.Domain != want.domain || got.PreferredMode != want.mode {
			t.Errorf("%s: got %v, %q and %q", name, got.CSP.Resource, got.Domain, got.PreferredMode)
		}
	}
}

func TestAPreferredModeHoldsWhereTheHostHasIt(t *testing.T) {
	for name, want := range map[string]string{"claude": "fullscreen", "vscode": ""} {
		host, err := Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := host.Read(protocol.UI{PreferredMode: "fullscreen"}).PreferredMode; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
