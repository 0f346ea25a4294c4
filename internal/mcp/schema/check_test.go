package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
)

// verdictOn returns "", a breach as "path keyword value", or the kind of error with its text.
func verdictOn(compile func(json.RawMessage) (*Schema, error), schema, value string) string {
	s, err := compile(json.RawMessage(schema))
	var breach *Breach
	if err == nil {
		breach, err = s.Check(json.RawMessage(value))
	}
	if _, ok := errors.AsType[*InvalidError](err); ok {
		return "invalid: " + err.Error()
	} else if err != nil {
		return "unusable: " + err.Error()
	} else if breach != nil {
		return strings.TrimSpace(fmt.Sprintf("%s %s %s", breach.Path, breach.Keyword, breach.Value))
	}
	return ""
}

func TestCheck(t *testing.T) {
	const draft7 = `"$schema": "http://json-schema.org/draft-07/schema#", `
	const shapes = `{"oneOf": [{"properties": {"kind": {"const": "a"}, "n": {"type": "string"}}}, {"properties": {"kind": {"const": "b"}, "n": {"minimum": 5}}}]}`
	const tree = `{"oneOf": [{"properties": {"a": {"$ref": "#"}}, "required": ["b"]}, {"properties": {"a": {"$ref": "#"}}}]}`
	nested := func(depth int) string { return strings.Repeat(`{"a":`, depth) + `{}` + strings.Repeat(`}`, depth) }
	for _, c := range []struct{ schema, value, want string }{
		{`{"items": {"type": "string"}}`, `["", "", 2, "", "", "", "", "", "", "", 10]`, `[2] type 2`},
		{`{"required": ["b"], "properties": {"a": {"enum": ["x"]}}}`, `{"a": "y"}`, `.a enum "y"`},
		{`{"required": ["b", "b"], "description": null, "examples": 1}`, `{}`, `required {}`},
		{`{"anyOf": [{"properties": {"a": {"type": "integer"}}, "type": "object"}, {"type": "null"}]}`, `{"a": 1.5}`, `.a type 1.5`},
		{`{"anyOf": [{"type": "string"}, {"type": "null"}]}`, `1`, `type 1`},
		{shapes, `{"kind": "b", "n": 1}`, `.n minimum 1`},
		{shapes, `{"kind": "c"}`, `oneOf {"kind":"c"}`},
		{`{"properties": {"type": {"type": "string"}, "title": {"type": "string"}}}`, `{"title": 1}`, `.title type 1`},
		{`{"additionalProperties": {"propertyNames": {"maxLength": 1}}}`, `{"a": {"bb": 1}}`, `propertyNames {"a":{"bb":1}}`},

		{`{"type": "string", "nullable": true}`, `null`, ``},
		{`{"multipleOf": 0.01}`, `0.07`, `multipleOf 0.07`},
		{`{"multipleOf": 0.01}`, `0.5`, ``},
		{`{"pattern": "^\\d+\\s€$"}`, `"12\u00a0€"`, ``},
		{`{"pattern": "^(?!\\.)\\p{L}+$"}`, `"é\n"`, `pattern "é\n"`},
		{`{"pattern": "^(?!\\.)[\\p{L}\\-_-]+$"}`, `"é-"`, ``},
		{`{"pattern": "^\\p{Emoji_Presentation}$"}`, `"😀"`, ``},
		{`{"format": "date-time"}`, `"2026-03-01 09:30:00+0100"`, ``},
		{`{"format": "date-time"}`, `"2026-03-01T09:30:00"`, `format "2026-03-01T09:30:00"`},
		{`{"format": "uri"}`, `""`, `format ""`},
		{`{"format": "semver"}`, `""`, ``},
		{`{` + draft7 + `"definitions": {"a": {}}, "$ref": "#/definitions/a", "type": "string"}`, `1`, `type 1`},
		{`{` + draft7 + `"items": [{"type": "string"}, {"$ref": "#/items/0"}]}`, `["", 1]`, `[1] type 1`},
		{`{"$defs": {"unused": {"type": "text"}}}`, `1`, ``},

		{`{"$ref": "#/$defs/a"}`, `1`, `invalid: the $ref "#/$defs/a" leads to nothing in the schema`},
		{`{"$ref": "file:///schema.json"}`, `1`, `invalid: the $ref "file:///schema.json" leads to nothing in the schema`},
		{`{"properties": {"a": {"required": true}}}`, `1`, `invalid: "required" is true, not an array`},
		{`{"type": "text"}`, `1`, `invalid: "type" is the string "text", which names no JSON type`},
		{`{"pattern": "^a\\-b"}`, `1`, `invalid: JavaScript cannot read \- in the pattern ^a\-b`},
		{`{"pattern": "[\\w-.]"}`, `1`, `invalid: JavaScript cannot read \w-. in the pattern [\w-.]`},

		{`{"$ref": "#"}`, `1`, `unusable: the schema is defined as itself`},
		{tree, nested(5), ``},
		{tree, nested(60), `unusable: checking the value would take too long`},
		{`{"not": {"$ref": "#/$defs/t"}, "$defs": {"t": ` + strings.ReplaceAll(tree, `"#"`, `"#/$defs/t"`) + `}}`, nested(60), `not ` + nested(60)},
		{`{"pattern": "^(a+)+$"}`, `"` + strings.Repeat("a", 60) + `!"`, `unusable: checking the value would take too long`},
		{`{}`, nested(201), `unusable: the value is nested more than 200 deep`},
		{nested(201), `1`, `unusable: it is nested more than 200 deep`},
		{`{"anyOf": [` + strings.Repeat(`{},`, maxSubschemas) + `{}]}`, `1`, `unusable: it has more than 10000 subschemas`},
	} {
		if got := verdictOn(Compile, c.schema, c.value); got != c.want {
			t.Errorf("%.200s on %.200s:\n got %.200s\nwant %.200s", c.schema, c.value, got, c.want)
		}
	}
}

func TestCompileRequiringDefaults(t *testing.T) {
	const schema = `{"items": {"$ref": "#/$defs/row"}, "$defs": {"row": {"properties": {"a": {"default": null}, "b": {}}}}}`
	if got := verdictOn(CompileRequiringDefaults, schema, `[{"a": 1}, {"b": 1}]`); got != `[1] required {"b":1}` {
		t.Errorf("a property with a default was left out, and the verdict is %q", got)
	}
	if got := verdictOn(Compile, schema, `[{}]`); got != "" {
		t.Errorf("Compile requires it too: %q", got)
	}
}

func TestCheckConcurrently(t *testing.T) {
	s, err := Compile(json.RawMessage(`{"items": {"pattern": "^a"}}`))
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if breach, err := s.Check(json.RawMessage(`["a", "b"]`)); err != nil || breach == nil || breach.Path != "[1]" {
				t.Errorf("got %v, %v", breach, err)
			}
		})
	}
	group.Wait()
}

func TestATimeWithNoZoneIsSaidToLackOne(t *testing.T) {
	s, err := Compile(json.RawMessage(`{"format": "date-time"}`))
	if err != nil {
		t.Fatal(err)
	}
	for value, want := range map[string]string{`"2026-03-01T09:30:00.25"`: "has no time zone", `"1 March"`: "does not have the format"} {
		if breach, _ := s.Check(json.RawMessage(value)); breach == nil || !strings.Contains(breach.Reason, want) {
			t.Errorf("%s: got %+v, want %q", value, breach, want)
		}
	}
}
