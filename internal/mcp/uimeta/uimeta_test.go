package uimeta

import (
	"encoding/json"
	"slices"
	"testing"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

// What is meant goes into a header, so nothing but sources may survive in it.
func FuzzMeant(f *testing.F) {
	f.Add(`{"csp": {"connect_domains": "https//a.test; 'self' b.test?x"}, "permissions": ["clipboard"]}`)
	f.Add(`{"CSP": "img-src https:/a.test data:", "domain": 1}`)
	f.Fuzz(func(t *testing.T, ui string) {
		meta := protocol.Object{"ui": json.RawMessage(ui)}
		for _, fault := range slices.Concat(ToolFaults(meta), ResourceFaults(meta)) {
			if fault.Message == "" || fault.Help == "" {
				t.Errorf("the fault %+v is incomplete", fault)
			}
		}
		if d := Meant(meta.Object("ui")).CSP; d != nil {
			for _, entry := range slices.Concat(d.Connect, d.Resource, d.Frame, d.BaseURI) {
				if _, err := csp.ParseSource(entry); err != nil {
					t.Errorf("%q is not a source: %v", entry, err)
				}
			}
		}
	})
}
