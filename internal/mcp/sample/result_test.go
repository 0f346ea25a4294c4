package sample

import (
	"encoding/json"
	"strings"
	"testing"

	"mcpapp/internal/mcp/protocol"
)

// holding returns the schema of an object with one required property.
func holding(name, property string) string {
	return `{"type": "object", "required": ["` + name + `"], "properties": {"` + name + `": ` + property + `}}`
}

func TestResult(t *testing.T) {
	const text = `{"type": "string"}`
	for name, c := range map[string]struct{ schema, arguments, want string }{
		"rows differ, and look like their names": {
			holding("tickets", `{"type": "array", "items": {"properties": {"id": `+text+`, "assigneeName": `+text+`, "price": {"type": "number"}}}}`), ``,
			`{"tickets":[{"assigneeName":"Maya Lindqvist","id":"ticket-101","price":24.5},{"assigneeName":"Tomas Okafor","id":"ticket-102","price":129},` +
				`{"assigneeName":"Ines Carvalho","id":"ticket-103","price":58.75}]}`,
		},
		"success": {
			`{"required": ["errors", "nextCursor"], "properties": {"ok": {"type": "boolean"}, "hasMore": {"type": "boolean"}, "error": ` + text + `,
			"errors": {"items": ` + text + `}, "nextCursor": {"type": ["string", "null"]}, "status": {"enum": ["failed", "sent"]}}}`, ``,
			`{"errors":[],"hasMore":false,"nextCursor":null,"ok":true,"status":"sent"}`,
		},
		"an argument is echoed":      {holding("job", holding("id", text)), `{"job_id": "j-7"}`, `{"job":{"id":"j-7"}}`},
		"but not as another type":    {holding("id", `{"type": "integer"}`), `{"id": "j-7"}`, `{"id":1}`},
		"and only in the first row":  {holding("a", `{"maxItems": 2, "items": `+holding("id", text)+`}`), `{"id": "x"}`, `{"a":[{"id":"x"},{"id":"a-102"}]}`},
		"null is the last resort":    {holding("city", `{"anyOf": [{"type": "null"}, `+text+`], "default": null}`), ``, `{"city":"Lisbon"}`},
		"a format":                   {holding("a", `{"type": "string", "format": "date-time"}`), ``, `{"a":"2026-03-09T09:00:00Z"}`},
		"a format in words":          {holding("a", `{"type": "string", "description": "As YYYY-MM-DD."}`), ``, `{"a":"2026-03-09"}`},
		"an address leads nowhere":   {holding("reportUrl", text), ``, `{"reportUrl":"https://example.com/report/1"}`},
		"a pattern":                  {holding("a", `{"type": "string", "pattern": "^[A-Z]{2}-\\d+(x|y)?$"}`), ``, `{"a":"AA-111"}`},
		"a pattern that looks ahead": {holding("a", `{"pattern": "^(?!-|(x))[a-z-]{3,}$"}`), ``, `{"a":"aaa"}`},
		"a pattern and a length":     {holding("a", `{"pattern": "^[0-9]+$", "minLength": 5, "maxLength": 5}`), ``, `{"a":"11111"}`},
		"a length":                   {holding("city", `{"type": "string", "maxLength": 3}`), ``, `{"city":"Lis"}`},
		"bounds":                     {holding("a", `{"type": "integer", "exclusiveMinimum": 100, "maximum": 110, "multipleOf": 10}`), ``, `{"a":110}`},
		"zod's bounds of an integer": {holding("a", `{"type": "integer", "minimum": 50, "maximum": 9007199254740991}`), ``, `{"a":50}`},
		"a tuple":                    {holding("a", `{"prefixItems": [{"const": 1}, {"type": "boolean"}]}`), ``, `{"a":[1,false]}`},
		"a set":                      {holding("a", `{"uniqueItems": true, "items": {"enum": ["x", "y"]}}`), ``, `{"a":["x","y"]}`},
		"keys that are data":         {holding("count", `{"propertyNames": {"enum": ["x", "y"]}, "additionalProperties": {"const": 1}}`), ``, `{"count":{"x":1,"y":1}}`},
		"allOf":                      {`{"allOf": [` + holding("a", `{"const": 1}`) + `, ` + holding("b", `{"const": 2}`) + `]}`, ``, `{"a":1,"b":2}`},
		"recursion": {
			`{"$ref": "#/$defs/n", "$defs": {"n": ` + holding("kids", `{"maxItems": 1, "items": {"$ref": "#/$defs/n"}}`) + `}}`, ``, `{"kids":[{"kids":[]}]}`,
		},

		"no schema":             {``, ``, "no outputSchema"},
		"any object":            {`{"type": "object", "additionalProperties": true}`, ``, "no outputSchema"},
		"a list of any objects": {holding("result", `{"items": {"type": "object"}}`), ``, "no outputSchema"},
		"nothing fits":          {holding("a", `{"type": "integer", "minimum": 2, "maximum": 1}`), ``, "no value"},
		"no end":                {holding("a", `{"$ref": "#"}`), ``, "no value"},
		"a list of no size":     {holding("a", `{"minItems": 1000000, "items": {"minItems": 1000000}}`), ``, "no value"},
	} {
		result, err := Result(protocol.Tool{OutputSchema: raw(c.schema)}, raw(c.arguments))
		if err != nil && (c.want[0] == '{' || !strings.Contains(err.Error(), c.want)) || err == nil && (string(result.StructuredContent) != c.want || result.Text() != c.want) {
			t.Errorf("%s: got %s, %v\nwant %s", name, result.StructuredContent, err, c.want)
		}
	}
}

func raw(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	return json.RawMessage(text)
}
