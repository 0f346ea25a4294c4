package lint_test

import (
	"encoding/json"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/internal/check/rules"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

// asServer, in the environment, makes the test binary a stdio server.
const asServer = "LINT_TEST_AS_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(asServer) != "" {
		mcptest.Main()
		return
	}
	os.Setenv(asServer, "1")
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

// The faultless app that an example differs from.
const (
	baseTool = `{
		"name": "show_forecast", "description": "Displays the forecast to the user as a card.",
		"inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true},
		"_meta": {"ui": {"resourceUri": "ui://forecast/card"}}}`
	baseOther    = `{"inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}, "result": {"content": []}}`
	baseResource = `{"uri": "ui://forecast/card", "mimeType": "text/html;profile=mcp-app"}`
	baseResult   = `{"content": [{"type": "text", "text": "Lisbon: 21 °C"}], "structuredContent": {"city": "Lisbon", "celsius": 21}}`
)

func scriptOf(t *testing.T, e rules.Example) mcptest.Script {
	t.Helper()
	tool, content := patched(t, baseTool, e.Tool), patched(t, baseResource, e.Resource)
	if content["text"] == nil && content["blob"] == nil {
		content["text"] = pageOf(t, e.View)
	}
	result := patched(t, baseResult, strings.ReplaceAll(e.Result, rules.Filler, strings.Repeat("x", 200_000)))
	script := mcptest.Script{
		Tools:     []any{tool},
		Resources: []any{patched(t, baseResource, `{"name": "card"}`)},
		Contents:  []map[string]any{content},
		Results:   map[string]json.RawMessage{tool["name"].(string): marshal(t, result)},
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

func pageOf(t *testing.T, view string) string {
	t.Helper()
	if strings.HasPrefix(strings.TrimSpace(view), "<!doctype") {
		return view
	}
	page, err := os.ReadFile("testdata/example.html")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Replace(string(page), "<!-- the example -->", view, 1)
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

func overHTTP(t *testing.T, script mcptest.Script) lint.Target {
	server := httptest.NewServer(mcptest.Handler(script))
	t.Cleanup(server.Close)
	return lint.Target{URL: server.URL}
}

func overStdio(t *testing.T, script mcptest.Script) lint.Target {
	t.Helper()
	file := filepath.Join(t.TempDir(), "server.json")
	if err := os.WriteFile(file, marshal(t, script), 0o666); err != nil {
		t.Fatal(err)
	}
	return lint.Target{Command: []string{os.Args[0], file}}
}

func mustLint(t *testing.T, opts lint.Options) *lint.Report {
	t.Helper()
	opts.Offline = true
	report, err := lint.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func lintExample(t *testing.T, e rules.Example, inBrowser bool) *lint.Report {
	t.Helper()
	if e.Source != "" {
		dir := t.TempDir()
		for name, text := range map[string]string{"mcpapp.json": `{"version": 1, "views": [{"entry": "index.html"}]}`, "index.html": e.Source} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		return mustLint(t, lint.Options{Target: lint.Target{Config: filepath.Join(dir, "mcpapp.json")}, NoBrowser: true})
	}
	serve := overHTTP
	if e.Stdout != "" {
		serve = overStdio
	}
	return mustLint(t, lint.Options{Target: serve(t, scriptOf(t, e)), Hosts: strings.Fields(e.Host), NoBrowser: !inBrowser})
}
