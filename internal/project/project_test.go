package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
)

const everyKey = `{
  "$schema": "./.mcpapp/schema.json",
  "version": 1,
  // A comment.
  "views": [{ "entry": "ui\\café.html", "uri": "ui://a" }, { "out": "made/b.html" },],
  "bundle": { "root": "ui", "define": { "N": "1" }, "alias": { "@": "./src", "react": "preact/compat" }, "allowOrigins": ["https://a"] },
  "server": { "command": ["go", "run", "."], "env": { "K": "v" }, "watch": ["**/*.go"] },
  "scenarios": [{ "name": "n", "tool": "t", "arguments": { "a": [1,], /* why */ }, "result": {}, "view": "ui://a",
    "stubs": { "w": { "content": [] }, "x": [{}, {}] },
    "steps": [{ "fill": "Nights", "with": 3 }, { "expectControl": { "role": "tab", "nth": 2 }, "is": "selected" }] }],
  "lint": { "hosts": ["claude"], "allowCalls": ["t"], "rules": { "contrast": "off" },
    "ignore": [{ "rule": "r", "tool": "t", "resource": "u", "file": "ui/a.ts", "reason": "why" }] }
} // The end.`

// inProject makes the working directory a new one with a project file, and returns it.
func inProject(t *testing.T, content string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(FileName, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	dir, _ := os.Getwd()
	return dir
}

func TestLoadHoweverItIsSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everyKey)
	for name, content := range map[string]string{
		"clean": everyKey, "BOM": "\uFEFF" + everyKey, "CRLF": strings.ReplaceAll(everyKey, "\n", "\r\n"), "UTF-16": utf16,
	} {
		t.Run(name, func(t *testing.T) {
			dir := inProject(t, content)
			in := func(path string) string { return filepath.Join(dir, path) }
			got, err := Load(FileName)
			if err != nil {
				t.Fatal(err)
			}
			want := &Project{
				File: in(FileName), Dir: dir, document: got.document,
				Views: []View{{in("ui/café.html"), in("dist/café.html"), "ui://a"}, {Out: in("made/b.html")}},
				Bundle: Bundle{
					in("ui"),
					map[string]string{"N": "1"},
					map[string]string{"@": in("src"), "react": "preact/compat"},
					[]string{"https://a"},
				},
				Server: &Server{Command: []string{"go", "run", "."}, Dir: dir, Env: map[string]string{"K": "v"}, Watch: []string{"**/*.go"}},
				Scenarios: []Scenario{{
					Name: "n", Tool: "t", Arguments: json.RawMessage(`{"a":[1]}`), Result: json.RawMessage(`{}`), View: "ui://a",
					Stubs:  map[string]Stub{"w": {json.RawMessage(`{"content":[]}`)}, "x": {json.RawMessage(`{}`), json.RawMessage(`{}`)}},
					Steps:  []action.Step{{Action: action.Action{Fill: &action.Target{Name: "Nights"}, With: new(action.Text("3"))}}, {ExpectControl: &action.Target{Role: "tab", Nth: 2}, Is: "selected"}},
					origin: got.Scenarios[0].origin, stepsOrigin: got.Scenarios[0].stepsOrigin,
				}},
				Lint: Lint{
					[]string{"claude"},
					[]string{"t"},
					map[string]string{"contrast": "off"},
					[]Ignore{{"r", "t", "u", in("ui/a.ts"), "why"}},
				},
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

var faults = []struct {
	content, message, help string
	bySchema               bool
}{
	{`{}`, `1:1: the file needs a "version"`, "1", true},
	{`[]`, `1:1: the file must be of type object, not array`, "{", true},
	{`{"version": 2, "future": 1}`, `1:13: this mcpapp cannot read version 2`, "update mcpapp", true},
	{`{"version": "1"}`, `1:13: "version" must be of type number, not string`, "1", true},
	{`{"version": 1, "veiws": []}`, `1:16: unknown key "veiws"`, `"views"`, true},
	{`{"version": 1, "Server": {}}`, `1:16: unknown key "Server"`, `"server"`, true},
	{`{"version": 1, "views": ["a.html"]}`, `1:26: each item of "views" must be of type object`, `"entry"`, true},
	{`{"version": 1, "server": {"command": "node s.js"}}`, `1:38: "command" must be of type array`, `["node"`, true},
	{`{"version": 1, "build": {"command": []}}`, `1:37: "command" is empty`, `["npm"`, true},
	{`{"version": 1, "lint": {"rules": {"sizing": "warn"}}}`, `1:45: "sizing" cannot be "warn"`, "warning", true},
	{`{"version": 1, "version": 1}`, `1:16: the key "version" appears twice`, "remove", false},
	{`{"version": 1, "views": [{}]}`, `1:26: a view needs an "entry" or an "out"`, "entry", false},
	{`{"version": 1, "views": [{"entry": "a"}], "build": {"command": ["x"]}}`, `1:26: a view made by "build" needs an "out"`, "writes", false},
	{`{"version": 1, "views": [{"out": "a", "uri": "u"}, {"out": "b", "uri": "u"}]}`, `1:72: two views have the URI "u"`, "each", false},
	{`{"version": 1, "server": {}}`, `1:26: the server needs either a "command" or a "url"`, "stdio", false},
	{`{"version": 1, "scenarios": [{"name": "n"}]}`, `1:30: a scenario needs a "tool"`, "tool", false},
	{`{"version": 1, "scenarios": [{"tool": "t", "view": "v"}]}`, `1:52: no view has the URI "v"`, "uri", false},
	{`{"version": 1, "lint": {"hosts": ["claud"]}}`, `1:35: unknown host "claud"`, `"claude"`, false},
	{"{\n  \"é\": 1\n  \"b\": 2}", `3:3: invalid character`, "JSON", false},
	{`{“version”: 1}`, `1:2: invalid`, "straight double quotes", false},
	{``, `1:1: parsing value: unexpected EOF`, "JSON", false},
}

func TestLoadNamesCausePlaceAndWayOut(t *testing.T) {
	for _, fault := range faults {
		inProject(t, fault.content)
		_, err := Load(FileName)
		if err == nil {
			t.Errorf("%s was accepted", fault.content)
		} else if d := diag.From(err)[0]; !strings.HasPrefix(d.String(), FileName+":"+fault.message) || !strings.Contains(d.Help, fault.help) {
			t.Errorf("%s:\n got %s (%s)\nwant %s (%s)", fault.content, d, d.Help, fault.message, fault.help)
		}
	}
}

// Editors use a full validator, which must agree with ours.
func TestSchemaAgreesWithAFullValidator(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(Schema), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(content string) error {
		var value any
		plain, _ := hujson.Standardize([]byte(content + "\n"))
		if err := json.Unmarshal(plain, &value); err != nil {
			t.Fatal(err)
		}
		return resolved.Validate(value)
	}
	if err := validate(everyKey); err != nil {
		t.Error(err)
	}
	for _, fault := range faults {
		if fault.bySchema && validate(fault.content) == nil {
			t.Errorf("the schema accepts %s", fault.content)
		}
	}
}

func TestOpenFindsTheNearestFileInAnyCase(t *testing.T) {
	dir := inProject(t, `{"version": 1}`)
	if err := errors.Join(os.Rename(FileName, "MCPApp.json"), os.MkdirAll("a/b", 0o777)); err != nil {
		t.Fatal(err)
	}
	t.Chdir("a/b")
	if p, err := Open(""); err != nil || p.Dir != dir {
		t.Errorf("got %+v, %v", p, err)
	}
	t.Chdir(t.TempDir())
	if _, err := Open(""); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestASyntaxErrorShowsNoHeaderValue(t *testing.T) {
	for _, headers := range []string{
		`"headers": {"X-Key": hunter2}`,
		`"headers": {"X-Key": "hunter2\q"}`,
		"\"headers\": {\"X-Key\": \"hunter2},\n\"url\": \"\"",
		`headers: {"X-Key": "hunter2"}`,
	} {
		inProject(t, `{"version": 1, "server": {`+headers+`}}`)
		_, err := Load(FileName)
		if d := diag.From(err)[0]; d.Line != 1 || strings.Contains(fmt.Sprint(d.Message, d.Excerpt), "hunter2") {
			t.Errorf("%s: got %s with %v", headers, d, d.Excerpt)
		}
	}
}

func TestABuildDoesNotWatchItsOwnViews(t *testing.T) {
	inProject(t, `{"version": 1, "views": [{"out": "dist/[id].html"}], "build": {"command": ["make"], "watch": ["**/*.html"]}}`)
	p, err := Load(FileName)
	if want := []string{"**/*.html", "!dist/[[]id].html"}; err != nil || !reflect.DeepEqual(p.Build.Watch, want) {
		t.Errorf("got %+v, %v; want %q", p, err, want)
	}
}
