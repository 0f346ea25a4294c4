package shape

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// oneLine returns the declarations without their layout.
func oneLine(s *Shape) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(TypeScript(s)), " "), "export ", "")
}

var schemas = map[string]string{
	`true`:                                  `type Result = unknown;`,
	`{"$ref": "https://example.com/a"}`:     `type Result = unknown;`,
	`{"$ref": "#/nowhere"}`:                 `type Result = unknown;`,
	`{"$ref": "#"}`:                         `type Result = unknown;`,
	`{"type": "object"}`:                    `type Result = { [key: string]: unknown };`,
	`{"enum": ["a\"", 1.5, true, null]}`:    `type Result = "a\"" | 1.5 | true | null;`,
	`{"const": {"a": 1}}`:                   `type Result = unknown;`,
	`{"type": "integer", "nullable": true}`: `type Result = number | null;`,

	`{"type": ["null", "array"], "items": {"type": ["string", "integer", "number"]}}`: `type Result = null | (string | number)[];`,
	`{"type": "array", "prefixItems": [{"type": "string"}, {"type": "boolean"}]}`:     `type Result = (string | boolean)[];`,
	`{"type": "object", "additionalProperties": {"type": "integer"}}`:                 `type Result = { [key: string]: number };`,

	// The author's order stays, and other keys are admitted by no type.
	`{"properties": {"z": {"type": "string", "description": "a */\n b"}, "a-b": {}}, "required": ["z"], "additionalProperties": true}`: `interface Result { /** a *\/ b */ z: string; "a-b"?: unknown; }`,

	`{"properties": {"next": {"anyOf": [{"$ref": "#"}, {"type": "null"}]}}}`: `interface Result { next?: Result | null; }`,
	`{"properties": {"a": {"$ref": "#/$defs/my%20node"}, "b": {"allOf": [{"$ref": "#/$defs/my%20node"}]}},
	  "$defs": {"my node": {"title": "Node", "properties": {"all": {"items": {"$ref": "#/$defs/my%20node"}}}}}}`: `interface Result { a?: Node; b?: Node; } interface Node { all?: Node[]; }`,
	`{"$ref": "#/$defs/j", "$defs": {"j": {"anyOf": [{"type": "string"}, {"items": {"$ref": "#/$defs/j"}}]}}}`: `type Result = string | unknown[];`,
	`{"allOf": [{"$ref": "#/$defs/a"}, {"properties": {"b": {"type": "boolean"}}, "required": ["a"]}],
	  "$defs": {"a": {"properties": {"a": {"type": "string"}}}}}`: `interface Result { a: string; b?: boolean; }`,
	`{"properties": {"result": {"properties": {"名": {"properties": {"a": {}}}}}}}`: `interface Result { result?: Result2; } interface Result2 { "名"?: Item; } interface Item { a?: unknown; }`,
}

func TestOfSchema(t *testing.T) {
	for schema, want := range schemas {
		if got := oneLine(OfSchema([]byte(schema))); got != want {
			t.Errorf("%s\ngave %s\nwant %s", schema, got, want)
		}
	}
}

func TestOfData(t *testing.T) {
	for data, want := range map[string]string{
		`[]`: `type Result = unknown[];`,
		`{"a": 1, "byTag": {"red": 2, "blue": 3}}`:                           `interface Result { a: number; byTag: { [key: string]: number }; }`,
		`[{"b": 1, "a": null, "n": null}, {"b": "x", "a": [true], "c": {}}]`: `type Result = Item[]; interface Item { b: number | string; a: boolean[] | null; n?: unknown; c?: { [key: string]: unknown }; }`,
		`{"2026-03-08": 1, "ops@example.com": 2, "A-1001": 3}`:               `type Result = { [key: string]: number };`,
	} {
		if got := oneLine(OfData([]byte(data))); got != want {
			t.Errorf("%s\ngave %s\nwant %s", data, got, want)
		}
	}
}

func TestCompleteFillsOnlyWhatTheSchemaLeavesOpen(t *testing.T) {
	s := OfSchema([]byte(`{"properties": {"rows": {"type": ["array", "null"], "items": {"type": "object"}}, "n": {"type": ["string", "number"]}}}`))
	if s.Complete([]byte(`{"rows": [], "n": 1}`)) {
		t.Errorf("an empty list gave %s", oneLine(s))
	}
	changed := s.Complete([]byte(`{"rows": [{"id": 1}], "n": 1, "other": 2}`))
	if got, want := oneLine(s), `interface Result { rows?: RowsItem[] | null; n?: string | number; } interface RowsItem { id: number; }`; got != want || !changed {
		t.Errorf("got %s, %v", got, changed)
	}
}

func TestASchemaThatDoublesAtEachStepEnds(t *testing.T) {
	defs := map[string]any{}
	for i := range 60 {
		next := map[string]any{"items": map[string]any{"$ref": fmt.Sprint("#/$defs/", i+1)}}
		defs[fmt.Sprint(i)] = map[string]any{"anyOf": []any{next, next, next, next}}
	}
	schema, _ := json.Marshal(map[string]any{"$ref": "#/$defs/0", "$defs": defs})
	if size := len(TypeScript(OfSchema(schema))); size > 1<<20 {
		t.Errorf("the types take %d bytes", size)
	}
}

// Types compile to nothing, so any output is text that has become code.
func FuzzTypesAreOnlyTypes(f *testing.F) {
	for schema := range schemas {
		f.Add(schema)
	}
	f.Add(`{"properties": {"\"; run(); \u2028\\": {"description": "*/ run() /*", "title": "class", "properties": {"a": {"const": "\n"}}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range []*Shape{OfSchema([]byte(text)), OfData([]byte(text))} {
			source := TypeScript(s)
			if out := api.Transform(source, api.TransformOptions{Loader: api.LoaderTS, LegalComments: api.LegalCommentsNone}); len(out.Errors)+len(out.Code) > 0 {
				t.Errorf("%s\ngave %s %v", source, out.Code, out.Errors)
			}
		}
	})
}
