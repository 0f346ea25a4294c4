package sample

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

var today = time.Date(2027, time.May, 4, 15, 0, 0, 0, time.UTC)

func resultOf(text, data string) protocol.Result {
	result, _ := protocol.ParseResult(encode(node{"content": []any{node{"type": "text", "text": text}}, "structuredContent": raw(data)}))
	return result
}

func TestTheFirstGuess(t *testing.T) {
	const text = `{"type": "string"}`
	var seen Seen
	seen.Add(protocol.Tool{Name: "list_users"}, resultOf("", `{"result": [{"id": "u1", "home": "https://real.test/u1"}]}`))
	seen.Add(protocol.Tool{Name: "search_tickets"}, resultOf(`{"hits": [{"id": "T-1", "title": "Printer jam"}, {"id": "T-2"}], "cities": [{"name": "Faro"}]}`, ``))
	seen.Add(protocol.Tool{Name: "orders"}, resultOf("1. Lamp (order_id: 5531)", ``))
	about := func(description string) string {
		return `{"type": "string", "description": ` + string(encode(description)) + `}`
	}
	for name, c := range map[string]struct{ schema, description, want string }{
		"a default before a result":   {holding("id", `{"default": "x"}`), "", `{"id":"x"}`},
		"an enum before a result":     {holding("id", `{"enum": ["x", "y"]}`), "", `{"id":"x"}`},
		"an ID of the tool's topic":   {holding("id", about("e.g. X-9")), "", `{"id":"T-1"}`},
		"an ID of the named thing":    {holding("userId", text), "", `{"userId":"u1"}`},
		"as many IDs as there are":    {holding("ticket_ids", `{"type": "array", "items": `+text+`}`), "", `{"ticket_ids":["T-1","T-2"]}`},
		"an ID in each row":           {holding("picks", `{"items": {"$ref": "#/properties/picks/$defs/p"}, "$defs": {"p": `+holding("id", text)+`}}`), "", `{"picks":[{"id":"T-1"},{"id":"T-2"}]}`},
		"an ID in a text":             {holding("order_id", `{"type": "integer"}`), "", `{"order_id":5531}`},
		"a thing by its name":         {holding("city", `{"anyOf": [`+text+`, {"type": "null"}]}`), "", `{"city":"Faro"}`},
		"a word to search for":        {holding("query", text), "", `{"query":"Faro"}`},
		"an example in quotes":        {holding("a", about(`The user's board, e.g. "north".`)), "", `{"a":"north"}`},
		"an example without":          {holding("a", about(`A symbol (e.g., AAPL, MSFT)`)), "", `{"a":"AAPL"}`},
		"an example of a number":      {holding("a", `{"type": "number", "description": "Such as 2.5."}`), "", `{"a":2.5}`},
		"an example in JSON":          {holding("a", `{"type": "object", "description": "Example: {\"b\": [1]} and so on"}`), "", `{"a":{"b":[1]}}`},
		"an example of an item":       {holding("a", `{"items": `+text+`, "description": "Like 'x' or 'y'"}`), "", `{"a":["x","y"]}`},
		"an example in a docstring":   {holding("zone", text), "Shows it.\n\nArgs:\n    zone: Where, e.g. north.\n", `{"zone":"north"}`},
		"an example of a call":        {holding("zone", text), `Try show(day="x", zone="south").`, `{"zone":"south"}`},
		"today":                       {holding("a", `{"type": "string", "format": "date"}`), "", `{"a":"2027-05-04"}`},
		"no schema":                   {``, "", `{}`},
		"no optional one":             {`{"properties": {"id": ` + text + `}}`, "", `{}`},
		"no real URL from a result":   {holding("home", text), "", `{"home":"Harbour survey"}`},
		"no real URL from an example": {holding("url", about("e.g. https://real.test/a.pdf")), "", `{"url":"https://example.com/item/1"}`},
		"nor one that only starts so": {holding("url", about("e.g. https://example.com.real.test")), "", `{"url":"https://example.com/item/1"}`},
		"no real host":                {holding("host", about("e.g. db1")), "", `{"host":"example.com"}`},
		"no private file":             {holding("path", about(`e.g. "/etc/hosts", "../a" or ".env"`)), "", `{"path":"example.txt"}`},
		"no real host from a pattern": {holding("a", `{"pattern": "^https://real\\.test/\\w+$"}`), "", ``},
		"nor from a cut":              {holding("url", `{"type": "string", "maxLength": 18}`), "", ``},
		"nothing fits":                {holding("a", `{"type": "string", "minLength": 2, "maxLength": 1}`), "", ``},
	} {
		got := ""
		if guesses := Guesses(protocol.Tool{Name: "show_ticket", Description: c.description, InputSchema: raw(c.schema)}, &seen, today); len(guesses) > 0 {
			got = string(guesses[0].Arguments)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestLaterGuessesDiffer(t *testing.T) {
	var seen Seen
	seen.Add(protocol.Tool{Name: "list"}, resultOf("", `{"rows": [{"id": "a"}, {"id": "b"}], "zone": "z"}`))
	tool := protocol.Tool{InputSchema: raw(`{"required": ["id"], "properties": {"id": {"description": "e.g. c"}, "zone": {}}}`)}
	var got []string
	for _, guess := range Guesses(tool, &seen, today) {
		got = append(got, string(guess.Arguments)+map[bool]string{true: "?"}[guess.Blind])
	}
	if want := `{"id":"a"} {"id":"c"} {"id":"b"} {"id":"item-101"}? {"id":"a","zone":"z"} {"id":"item-102"}? {"id":"item-103"}?`; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestHasData(t *testing.T) {
	for _, c := range []struct {
		text, data string
		want       bool
	}{
		{"Lisbon: 21 °C", ``, true},
		{"", `{"jobs": [1]}`, true},
		{"", `{"city": "Faro", "celsius": 21, "wind": 3, "alerts": []}`, true},
		{"Drawn.", `{}`, true},
		{"", ``, false},
		{"No jobs match.", ``, false},
		{"Job job-101 not found", `{"result": "Job job-101 not found"}`, false},
		{"[]", ``, false},
		{"", `{"result": []}`, false},
		{"", `{"query": "a", "city": "Faro", "jobs": [], "total": 0, "message": "None"}`, false},
		{`{"error": "bad city", "city": "x"}`, ``, false},
	} {
		if got := HasData(resultOf(c.text, c.data)); got != c.want {
			t.Errorf("HasData(%q, %s) = %v", c.text, c.data, got)
		}
	}
}

func FuzzSample(f *testing.F) {
	f.Add(holding("a", `{"items": {"$ref": "#"}, "minItems": 1, "description": "e.g. [1]"}`))
	f.Add(`{"anyOf": [{"$ref": "#"}, {"allOf": [{"$ref": "#"}, {"$ref": "#"}]}]}`)
	f.Add(holding("a", `{"pattern": "^(a{9}[^a]*){99}$", "multipleOf": 1e-320, "minimum": 1e308}`))
	f.Fuzz(func(t *testing.T, text string) {
		tool := protocol.Tool{InputSchema: raw(text), OutputSchema: raw(text), Description: text}
		for _, guess := range Guesses(tool, new(Seen), today) {
			if !json.Valid(guess.Arguments) || guess.Arguments[0] != '{' {
				t.Errorf("the arguments %s are not an object", guess.Arguments)
			}
		}
		if result, err := Result(tool, nil); err == nil {
			if output, _ := schema.Compile(tool.OutputSchema); !output.Admits(result.StructuredContent) {
				t.Errorf("%s does not fit", result.StructuredContent)
			}
		}
	})
}
