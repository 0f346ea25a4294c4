package rules_test

import (
	"encoding/json"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/diag"
)

func TestOrphanView(t *testing.T) {
	for name, c := range map[string]struct {
		app     app
		listed  string
		orphans int
	}{
		"another view":         {listed: `{"uri": "ui://forecast/map"}`, orphans: 1},
		"an older number":      {listed: `{"uri": "ui://forecast/v1/card2"}`},
		"an older hash":        {listed: `{"uri": "ui://forecast/card-b82d04e6"}`},
		"a hash of Vite's":     {listed: `{"uri": "ui://forecast/card-BxKqWzab"}`},
		"an older query":       {listed: `{"uri": "ui://forecast/card?v=old"}`},
		"a script":             {listed: `{"uri": "ui://forecast/map.js", "mimeType": "text/javascript"}`},
		"one the view reads":   {app{View: `<p data-next="ui://forecast/map">`}, `{"uri": "ui://forecast/map"}`, 0},
		"a misspelt link":      {app{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/mpa"}}}`}, `{"uri": "ui://forecast/map"}`, 0},
		"an older key's view":  {app{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, "openai/outputTemplate": "ui://a"}}`}, `{"uri": "ui://a"}`, 0},
		"an app-only tool's":   {app{Tool: toolUI(`"visibility": ["app"]`)}, `{}`, 0},
		"two versions of none": {app{Tool: `{"_meta": null}`}, `{"uri": "ui://forecast/card-2"}`, 1},
	} {
		script := checktest.Script(t, c.app)
		listed := checktest.Resource(t, c.listed)
		listed["name"] = "other"
		script.Resources = append(script.Resources, listed)
		orphans := 0
		for _, d := range judge(t, checktest.Facts(t, checktest.Serve(t, script)), "").Findings {
			if d.Rule == "orphan-view" && d.Resource != "" {
				orphans++
			}
		}
		if orphans != c.orphans {
			t.Errorf("%s: got %d findings, want %d", name, orphans, c.orphans)
		}
	}
}

func TestALinkOnlyForClientsThatAnnounceTheExtension(t *testing.T) {
	script := checktest.Script(t, app{})
	script.ToolsWithoutUI = []any{json.RawMessage(`{"name": "show_forecast", "inputSchema": {"type": "object"}}`)}
	found := judge(t, checktest.Facts(t, checktest.Serve(t, script)), "").Findings
	if len(found) != 1 || found[0].Rule != "orphan-view" || found[0].Severity != diag.Note {
		t.Errorf("got %v", found)
	}
}
