package rules

import (
	"strings"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
)

type noSource struct{}

func (noSource) Locate(int, int) diag.Place { return diag.Place{} }
func (noSource) Text(string) *diag.Source   { return diag.NewSource("", "") }

// The facts are written out, since no test can serve from a public URL.
func TestClaudeDomainFollowsTheServersURL(t *testing.T) {
	const domain = "c3d80a4ed901ee05b21755a88273b4a4.claudemcpcontent.com" // sha256sum of https://example.com/mcp
	claude, err := profile.Lookup("claude")
	if err != nil {
		t.Fatal(err)
	}
	for url, want := range map[string]string{
		"https://example.com/mcp":   "",
		"https://example.com/mcp/":  "trailing slash",
		"https://example.org/mcp":   "not derived from the server's URL",
		"":                          "stdio",
		"http://localhost:3000/mcp": "", // the public URL is not known
	} {
		view := &facts.View{Resource: &facts.Resource{Content: new(protocol.Resource)}, UI: protocol.UI{Domain: domain}, Source: noSource{}}
		app := &facts.App{Server: &facts.Server{URL: url}, Views: []*facts.View{view}}
		got := diag.List(Check(app, Settings{}.For(claude)).Findings).Error()
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("at %q: got %q, want %q", url, got, want)
		}
	}
}
