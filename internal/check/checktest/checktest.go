// Package checktest makes small apps for tests, and gathers their facts.
//
// Each app is a [rules.Example]: a faultless one, with a few differences.
package checktest

import (
	_ "embed"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/host/driver"

	"mcpapp/internal/app"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/release"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/project"
)

// The faultless app.
const (
	baseTool = `{
		"name": "show_forecast", "description": "Displays the forecast to the user as a card.",
		"inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true},
		"_meta": {"ui": {"resourceUri": "ui://forecast/card"}}}`
	baseOther    = `{"inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}, "result": {"content": []}}`
	baseResource = `{"uri": "ui://forecast/card", "mimeType": "text/html;profile=mcp-app"}`
	baseResult   = `{"content": [{"type": "text", "text": "Lisbon: 21 °C"}], "structuredContent": {"city": "Lisbon", "celsius": 21}}`
)

//go:embed example.html
var basePage string

// Script returns the server of an example.
func Script(t *testing.T, e rules.Example) mcptest.Script {
	t.Helper()
	tool, content := Tool(t, e.Tool), Resource(t, e.Resource)
	if content["text"] == nil && content["blob"] == nil {
		content["text"] = Page(e.View)
	}
	script := mcptest.Script{
		Tools:     []any{tool},
		Resources: []any{Resource(t, `{"name": "card"}`)},
		Contents:  []map[string]any{content},
		Results:   map[string]json.RawMessage{tool["name"].(string): Result(t, e.Result)},
	}
	if e.Stdout != "" {
		script.Stdout = e.Stdout + "\n"
	}
	var others []json.RawMessage
	if e.Others != "" {
		if err := json.Unmarshal([]byte(e.Others), &others); err != nil {
			t.Fatal(err)
		}
	}
	for _, patch := range others {
		other := patched(t, baseOther, string(patch))
		script.Results[other["name"].(string)] = marshal(t, other["result"])
		delete(other, "result")
		script.Tools = append(script.Tools, other)
	}
	return script
}

// Tool returns the faultless tool with a patch, which is as [rules.Example.Tool].
func Tool(t *testing.T, patch string) map[string]any { return patched(t, baseTool, patch) }

// Resource returns the faultless resource with a patch. It has no text.
func Resource(t *testing.T, patch string) map[string]any { return patched(t, baseResource, patch) }

// Result returns the faultless result with a patch.
func Result(t *testing.T, patch string) json.RawMessage {
	return marshal(t, patched(t, baseResult, strings.ReplaceAll(patch, rules.Filler, strings.Repeat("x", 200_000))))
}

// Page returns the whole document for a [rules.Example.View].
func Page(view string) string {
	if strings.HasPrefix(strings.TrimSpace(view), "<!doctype") {
		return view
	}
	return strings.Replace(basePage, "<!-- the example -->", view, 1)
}

// Serve runs a script in this process for the length of a test, and returns a connection to it.
func Serve(t *testing.T, script mcptest.Script) gather.Input {
	t.Helper()
	return ServeUnder(t, app.Policy{}, script)
}

// ServeUnder is as [Serve], with a policy on calls.
func ServeUnder(t *testing.T, policy app.Policy, script mcptest.Script) gather.Input {
	t.Helper()
	return ServeHandler(t, policy, mcptest.Handler(script))
}

// ServeHandler is as [ServeUnder], for a server that no one script describes.
func ServeHandler(t *testing.T, policy app.Policy, handler http.Handler) gather.Input {
	t.Helper()
	listener := httptest.NewServer(handler)
	t.Cleanup(listener.Close)
	return connect(t, policy, &project.Server{URL: listener.URL})
}

// ServeProtected is as [Serve], behind OAuth, and connects with client credentials.
func ServeProtected(t *testing.T, script mcptest.Script, options authtest.Options) gather.Input {
	t.Helper()
	return connect(t, app.Policy{}, &project.Server{
		URL:   authtest.Start(t, mcptest.Handler(script), options).URL,
		OAuth: &project.OAuth{ClientID: authtest.ClientID, ClientSecret: authtest.ClientSecret},
	})
}

func connect(t *testing.T, policy app.Policy, described *project.Server) gather.Input {
	t.Helper()
	p := &project.Project{Server: described}
	server, err := app.Connect(t.Context(), p.Server, app.Options{Policy: policy})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return gather.Input{Project: p, Server: server}
}

// Facts returns all that can be learned without a browser.
func Facts(t *testing.T, in gather.Input, calls ...project.Scenario) *facts.App {
	t.Helper()
	known, err := gather.Everything(t.Context(), in, calls)
	if err != nil {
		t.Fatal(err)
	}
	return known
}

// FactsAgainst is as [Facts], and also has those about the example's old release. browser may be nil.
func FactsAgainst(t *testing.T, browser *driver.Driver, e rules.Example) *facts.App {
	t.Helper()
	old, err := release.Fetch(t.Context(), Serve(t, Script(t, *e.Old)).Project.Server, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	in := Serve(t, Script(t, e))
	known := Facts(t, in)
	known.Release, err = release.Compare(t.Context(), release.Comparison{
		Old: old, New: release.Take(known, in.Project.Server), Known: known, Driver: browser,
		Options: explore.Options{Server: in.Server, Hosts: profile.All(), Offline: true, Timeout: time.Minute, Progress: func(string) {}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return known
}

// patched returns base with the keys of patch replaced, or removed if they are null.
func patched(t *testing.T, base, patch string) map[string]any {
	t.Helper()
	object := map[string]any{}
	for _, text := range []string{base, patch} {
		var keys map[string]any
		if err := json.Unmarshal([]byte(text), &keys); err != nil && text != "" {
			t.Fatalf("%v in %s", err, text)
		}
		maps.Copy(object, keys)
	}
	maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
	return object
}

func marshal(t *testing.T, value any) json.RawMessage {
	t.Helper()
	raw, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return raw
}
