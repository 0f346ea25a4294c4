package vary

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

const (
	orders = `{"orders":[{"customer":"Heron Cafe","id":"A-1","note":"Leave at the gate","placedAt":"2026-03-09","status":"On hold","total":12345678901234567890},` +
		`{"customer":"Otter Books","id":"A-2","note":"Ring twice","placedAt":"2026-03-10","status":"Paid","total":7}],"page":1}`
	ordersSchema = `{"type": "object", "required": ["orders"], "properties": {"page": {"type": "integer", "default": 1}, "orders": {"type": "array", %s "items": {
		"type": "object", "required": ["id", "customer", "placedAt", "status", "total"], "properties": {
		"id": {"type": "string"}, "customer": {"type": "string", "maxLength": 100}, "note": {"type": "string"}, "total": {"type": ["number", "null"]}}}}}}`
)

var seesAll = Sight{
	Source: "orders page customer note total status",
	First:  []string{"A-1 Heron Cafe On hold 2026-03-09", "A-2 Otter Books 7"},
	Ever:   []string{"A-1 Heron Cafe On hold 2026-03-09", "Leave at the gate"},
}

func resultWith(t *testing.T, text, data string) protocol.Result {
	t.Helper()
	result, err := protocol.ParseResult(fmt.Appendf(nil, `{"content": [{"type": "text", "text": %q}], "structuredContent": %s, "_meta": {"kept": 1}}`, text, data))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func summary(variants []Variant) (names []string) {
	for _, v := range variants {
		name := string(v.Name)
		if v.Vouched {
			name += " vouched"
		}
		if v.Deeper {
			name += " deeper"
		}
		names = append(names, name)
	}
	return names
}

func named(t *testing.T, variants []Variant, name record.Variation) protocol.Result {
	t.Helper()
	i := slices.IndexFunc(variants, func(v Variant) bool { return v.Name == name })
	if i < 0 {
		t.Fatalf("no %s among %q", name, summary(variants))
	}
	result, err := protocol.ParseResult(variants[i].Result)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestWhichVariantsASchemaAllows(t *testing.T) {
	for name, test := range map[string]struct {
		schema string
		want   []string
	}{
		"a full schema": {fmt.Sprintf(ordersSchema, ""), []string{
			"empty:orders vouched", "long-text vouched", "markup vouched deeper", "missing:orders.note vouched deeper", "null:orders.total vouched", "twins:orders vouched",
		}},
		"a list that is never empty": {fmt.Sprintf(ordersSchema, `"minItems": 1,`), []string{
			"long-text vouched", "markup vouched deeper", "missing:orders.note vouched deeper", "null:orders.total vouched", "twins:orders vouched",
		}},
		"a schema that says nothing": {`{"type": "object"}`, []string{"empty:orders", "long-text vouched", "markup vouched deeper", "twins:orders"}},
		"no schema":                  {"", []string{"empty:orders", "long-text", "markup deeper", "twins:orders"}},
	} {
		var schema json.RawMessage
		if test.schema != "" {
			schema = []byte(test.schema)
		}
		if got := summary(Results(resultWith(t, "Two orders", orders), schema, seesAll)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestOnlyFreeTextThatMayGrowIsLengthened(t *testing.T) {
	long := named(t, Results(resultWith(t, "Two orders", orders), fmt.Appendf(nil, ordersSchema, ""), seesAll), record.LongText)
	first := protocol.As[[]protocol.Object](protocol.As[protocol.Object](long.StructuredContent)["orders"])[0]
	if note := first.Text("note"); len(note) < longText-1 || len(note) > longText+20 || !strings.HasPrefix(note, "Leave at the gate and then") {
		t.Errorf("the note is %q", note)
	}
	for key, want := range map[string]string{"id": `"A-1"`, "customer": `"Heron Cafe"`, "placedAt": `"2026-03-09"`, "status": `"On hold"`, "total": "12345678901234567890"} {
		if string(first[key]) != want {
			t.Errorf("%s is %s, want %s", key, first[key], want)
		}
	}
	if long.Text() != "Two orders" || long.Meta["kept"] == nil {
		t.Errorf("the rest of the result changed: %s", long.Raw)
	}
}

func TestJSONInTheTextIsVariedToo(t *testing.T) {
	const want = `{"orders":[],"page":1}`
	for _, data := range []string{orders, "null"} {
		empty := named(t, Results(resultWith(t, orders, data), nil, seesAll), "empty:orders")
		if empty.Text() != want || data != "null" && string(empty.StructuredContent) != want {
			t.Errorf("got %s", empty.Raw)
		}
	}
}

func TestColumnsAreEmptiedTogetherAndPointsNotAtAll(t *testing.T) {
	const chart = `{"centre":[38.7,-9.1],"labels":["Mon","Tue","Wed"],"values":[3,1,4]}`
	variants := Results(resultWith(t, "A chart", chart), nil, Sight{})
	if got := named(t, variants, "empty:labels").StructuredContent; len(variants) != 1 || string(got) != `{"centre":[38.7,-9.1],"labels":[],"values":[]}` {
		t.Errorf("got %q, with %s", summary(variants), got)
	}
}

func TestLabelsAreEmptiedWithTheSeriesOfEachRow(t *testing.T) {
	const chart = `{"labels":["Mon","Tue"],"rows":[{"data":[3,1]},{"data":[4,1]}]}`
	variants := Results(resultWith(t, "A chart", chart), nil, Sight{})
	if got := named(t, variants, "empty:labels").StructuredContent; string(got) != `{"labels":[],"rows":[{"data":[]},{"data":[]}]}` {
		t.Errorf("got %s", got)
	}
}

func TestOnlyALargeResultIsShortened(t *testing.T) {
	rows := func(count int) protocol.Result {
		return resultWith(t, "Many", `{"rows":[`+strings.Repeat(`{"name":"Heron Cafe"},`, count-1)+`{"name":"Heron Cafe"}]}`)
	}
	for count, want := range map[int]int{largeList: largeList, 5000: shortList} {
		short, isCut := Shortened(rows(count), nil)
		if got := strings.Count(string(short.Raw), "Heron"); got != want || isCut != (want < count) {
			t.Errorf("of %d rows, %d are left (cut: %v), want %d", count, got, isCut, want)
		}
	}
	if _, isCut := Shortened(rows(300), []byte(`{"properties": {"rows": {"minItems": 300}}}`)); isCut {
		t.Error("a list was cut below its minItems")
	}
}

func TestEmptied(t *testing.T) {
	result := resultWith(t, "Two orders", orders)
	if v, ok := Emptied(result, fmt.Appendf(nil, ordersSchema, "")); !ok || !v.Vouched || !strings.Contains(string(v.Result), `{"orders":[],"page":1}`) {
		t.Errorf("got %s, %v", v.Result, ok)
	}
	if _, ok := Emptied(result, fmt.Appendf(nil, ordersSchema, `"minItems": 1,`)); ok {
		t.Error("a list that is never empty was emptied")
	}
	if _, ok := Emptied(resultWith(t, "Saved", `{"saved": true}`), nil); ok {
		t.Error("a result with no list was emptied")
	}
}

func TestPartial(t *testing.T) {
	for arguments, want := range map[string]string{`{"city": "Évora!", "days": 3}`: `{"city":"Évo"}`, `{"ids": [1, 2, 3]}`: `{"ids":[1]}`, `{}`: `{}`, ``: `{}`} {
		if got := Partial([]byte(arguments)); string(got) != want {
			t.Errorf("%s: got %s, want %s", arguments, got, want)
		}
	}
}

func TestAListThatMirrorsAnArgumentIsUnlikelyToBeEmpty(t *testing.T) {
	for input, want := range map[string]bool{`{"properties": {"rows": {"minItems": 1}}}`: true, `{"properties": {"rows": {}}}`: false} {
		sight := Sight{Arguments: []byte(`{"rows": [1, 2]}`), InputSchema: []byte(input)}
		if v := Results(resultWith(t, "Two", `{"rows": [{"id": 1}, {"id": 2}]}`), nil, sight)[0]; v.Name != "empty:rows" || v.Unlikely != want {
			t.Errorf("under %s, %s is unlikely: %v", input, v.Name, v.Unlikely)
		}
	}
}

func TestASchemaFromGoTypesDoesNotVouchForWhatItCannotRuleOut(t *testing.T) {
	for types, want := range map[string][]string{
		`["null","array"]`: {"empty:rooms", "empty:days vouched", "null:rooms", "null:days"},
		`["array","null"]`: {"empty:rooms vouched", "empty:days vouched", "null:rooms vouched", "null:days vouched"},
	} {
		schema := fmt.Appendf(nil, `{"required": ["rooms", "days"], "properties": {"rooms": {"type":%s}, "days": {"type":%[1]s}}}`, types)
		sight := Sight{Source: "rooms days", First: []string{"r1 d1"}, Arguments: json.RawMessage(`{"rooms": ["r1"]}`), InputSchema: json.RawMessage(`{}`)}
		got := summary(Results(resultWith(t, "", `{"rooms": [{"id": "r1"}], "days": [{"id": "d1"}]}`), schema, sight))
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %q", types, got)
		}
	}
}

func TestAComponentTreeIsNotVaried(t *testing.T) {
	tree := strings.Replace(orders, "{", `{"$prefab":{"version":"1"},`, 1)
	if got := Results(resultWith(t, "Two orders.", tree), nil, seesAll); len(got) > 0 {
		t.Errorf("got %q", summary(got))
	}
}
