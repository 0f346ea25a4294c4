package schema

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestFill(t *testing.T) {
	requires := func(property string) string { return `{"required": ["a"], "properties": {"a": ` + property + `}}` }
	for _, c := range []struct{ schema, given, want, missing string }{
		{``, ``, `{}`, ""},
		{`{"properties": {"a": {"default": 1}, "b": {"examples": [2]}, "c": {"default": null}}}`, ``, `{"a":1}`, ""},
		{requires(`{"default": false, "examples": [true]}`), ``, `{"a":false}`, ""},
		{requires(`{"default": null, "examples": [9007199254740993]}`), ``, `{"a":9007199254740993}`, ""},
		{requires(`{"const": "x"}`), ``, `{"a":"x"}`, ""},
		{requires(`{"anyOf": [{"type": "null"}, {"examples": ["x"]}]}`), ``, `{"a":"x"}`, ""},
		{requires(`{"items": ` + requires(`{"default": 1}`) + `}`), ``, `{"a":[{"a":1}]}`, ""},
		{requires(`{"default": 1}`), `{"a": null, "b": 2}`, `{"a":null,"b":2}`, ""},
		{`{"required": ["a"], "properties": {"a": {"$ref": "#/$defs/a"}}, "$defs": {"a": {"default": 1}}}`, ``, `{"a":1}`, ""},
		{`{"required": ["a"], "examples": [{"a": 1, "b": 2}]}`, ``, `{"a":1,"b":2}`, ""},

		{requires(`{"type": "string"}`), ``, `{}`, "a"},
		{requires(`{"enum": ["erase", "keep"]}`), ``, `{}`, "a"},
		{requires(`{"type": "array", "items": {"type": "string"}}`), ``, `{}`, "a"},
		{requires(`{"items": {"properties": {"id": {"type": "string"}}}}`), ``, `{}`, "a"},
		{requires(`{"properties": {"id": {"type": "string"}}}`), ``, `{}`, "a"},
		{requires(`{"$ref": "#"}`), ``, `{}`, "a"},
		{`{"required": ["a", "b", "c"]}`, `{"b": 1}`, `{"b":1}`, "a c"},
	} {
		var given json.RawMessage
		if c.given != "" {
			given = json.RawMessage(c.given)
		}
		got, missing := Fill(json.RawMessage(c.schema), given)
		if string(got) != c.want || strings.Join(missing, " ") != c.missing {
			t.Errorf("Fill(%s, %s) = %s, %q; want %s, %q", c.schema, c.given, got, missing, c.want, c.missing)
		}
	}
}

func FuzzSchema(f *testing.F) {
	f.Add(`{"required": ["a"], "properties": {"a": {"items": {"$ref": "#"}, "examples": [[]]}}}`, `{"a": [{}, 1]}`)
	f.Add(`{"anyOf": [{"$ref": "#/anyOf/1"}, {"not": {"$ref": "#/anyOf/0"}}]}`, `1`)
	f.Add(`{"$id": "a:b", "$defs": {"a": {"$id": "c", "allOf": [{"$ref": "#"}]}}, "properties": {"a": {"$ref": "#/$defs/a"}}}`, `{"a": 1}`)
	f.Fuzz(func(t *testing.T, schema, value string) {
		if arguments, _ := Fill(json.RawMessage(schema), nil); !json.Valid(arguments) || arguments[0] != '{' {
			t.Errorf("the arguments %s are not an object", arguments)
		}
		if s, err := Compile(json.RawMessage(schema)); err == nil {
			if breach, _ := s.Check(json.RawMessage(value)); breach != nil && breach.Reason == "" {
				t.Error("a breach has no reason")
			}
		}
	})
}
