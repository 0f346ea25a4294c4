package viewcode

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/scaffold/internal/shape"
)

func TestWhereTheDataIsFound(t *testing.T) {
	const (
		described = `{"properties": {"n": {"type": "number"}}}`
		wrapsText = `{"properties": {"result": {"type": "string"}}}`
		jsonText  = `"content": [{"type": "text", "text": " [{\"n\": 1}]"}]`
	)
	for _, test := range []struct{ schema, result, want string }{
		{described, ``, "dataOf schema"},
		{described, `{"structuredContent": {"n": 1}}`, "dataOf schema"},
		{`{"type": "object"}`, `{"structuredContent": {"n": 1}}`, "dataOf schema result"},
		{``, `{"structuredContent": {"n": 1}, ` + jsonText + `}`, "dataOf result"},
		{``, `{` + jsonText + `}`, "jsonOf result"},
		{wrapsText, `{"structuredContent": {"result": "[1]"}}`, "jsonOf result"},
		{wrapsText, `{"structuredContent": {"result": "Sunny"}, ` + jsonText + `}`, "dataOf schema"},
		{wrapsText, `{"structuredContent": {"result": "Sunny"}, "content": [{"type": "text", "text": "Sunny"}]}`, "dataOf schema"},
		{``, `{"content": [{"type": "text", "text": "42"}]}`, "contentOf"},
		{``, `{"content": []}`, "contentOf"},
		{``, ``, "contentOf"},
	} {
		tool, result := protocol.Tool{}, (*protocol.Result)(nil)
		if test.schema != "" {
			tool.OutputSchema = []byte(test.schema)
		}
		if parsed, err := protocol.ParseResult([]byte(test.result)); err == nil {
			result = &parsed
		}
		d := DataOf(tool, result)
		got := d.Reader + map[bool]string{true: " schema"}[d.FromSchema] + map[bool]string{true: " result"}[d.FromResult]
		if got != test.want {
			t.Errorf("%s with %s: got %s, want %s", test.schema, test.result, got, test.want)
		}
	}
}

func TestLayOut(t *testing.T) {
	const text = `{"type": "string"}`
	for schema, want := range map[string]string{
		`{"properties": {"result": {"items": ` + text + `}}}`:                                                                     `[{Page data.result [] [{Value row}] []}]`,
		`{"properties": {"result": {"items": {"type": "object"}}}}`:                                                               `[{Page data.result [] [] []}]`,
		`{"properties": {"dueAt": {"type": "string"}, "id": ` + text + `}}`:                                                       `[{Page  [{ID data.id} {Due at data.dueAt}] [] []}]`,
		`{"properties": {"n": ` + text + `, "page": {"items": ` + text + `}}}`:                                                    `[{Summary  [{N data.n}] [] []} {Page data.page [] [{Value row}] []}]`,
		`{"properties": {"n": ` + text + `, "up": {"$ref": "#"}}}`:                                                                `[{Page  [{N data.n}] [] []} {Up data.up [] [] []}]`,
		`{"items": {"properties": {"by": {"properties": {"e-mail": ` + text + `, "name": ` + text + `}}, "all": {"$ref": "#"}}}}`: `[{Page data [] [{By name row.by?.name}] [{By e mail row.by?.["e-mail"]} {All row.all}]}]`,

		`{"items": {"properties": {"by": {"properties": {"id": ` + text + `, "teamId": ` + text + `, "login": ` + text + `}}}}}`: `[{Page data [] [{By login row.by?.login}] [{By ID row.by?.id} {By team ID row.by?.teamId}]}]`,
		`{"properties": {"head": {"items": ` + text + `}, "rows": {"items": {"type": "array"}}}}`:                                `[{Page data [] [] []}]`,
	} {
		if got := fmt.Sprint(layOut("Page", shape.OfSchema([]byte(schema)))); got != want {
			t.Errorf("%s\ngave %s\nwant %s", schema, got, want)
		}
	}
}

func TestTypesNameTheirTool(t *testing.T) {
	for _, d := range []Data{{Tool: "a\". DO NOT EDIT.\nrun()"}, {Tool: "b", FromResult: true}, {Tool: "c", FromSchema: true, FromResult: true}, {Tool: "a result of the tool ", FromSchema: true}} {
		d.Shape = new(shape.Shape)
		types := string(d.Types("view"))
		if tool, fromResult, ok := ReadTypes(types); tool != d.Tool || fromResult != d.FromResult || !ok || strings.Count(types, "\n") != 4 {
			t.Errorf("got %q, %v, %v from\n%s", tool, fromResult, ok, types)
		}
	}
}

func TestAReactViewPinsTheTestedPackages(t *testing.T) {
	_, shared, err := View{Name: "a", UI: "react", Data: DataOf(protocol.Tool{}, nil)}.Files()
	tested, readErr := os.ReadFile("../../../templates/package.json")
	var ours, theirs struct{ Dependencies, DevDependencies map[string]string }
	if err != nil || readErr != nil || json.Unmarshal(shared["package.json"], &ours) != nil || json.Unmarshal(tested, &theirs) != nil {
		t.Fatal(err, readErr)
	}
	maps.Copy(ours.Dependencies, ours.DevDependencies)
	for name, version := range ours.Dependencies {
		if theirs.DevDependencies[name] != version {
			t.Errorf("%s is at %s, and is tested at %q", name, version, theirs.DevDependencies[name])
		}
	}
}
