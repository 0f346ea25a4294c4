package sample

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
)

// dataOf returns a result's structured content, or the JSON that its text is, or else nil.
func dataOf(result protocol.Result) any {
	data := decode(result.StructuredContent)
	text := result.Text()
	// Python's SDKs wrap what is no object.
	if wrapper := nodeOf(data); len(wrapper) == 1 && wrapper["result"] != nil {
		data = wrapper["result"]
		if wrapped, isText := data.(string); isText {
			data, text = nil, wrapped
		}
	}
	if data == nil && json.Valid([]byte(text)) {
		return decode([]byte(text))
	}
	return data
}

// refusal matches a short text which says that nothing was found, or that the call failed.
var refusal = regexp.MustCompile(`(?i)^\W*(?:no|nothing|error|failed|invalid|unknown|sorry|cannot|could not|unable|found 0|0 \w+)\b|\bnot found\b|\bdoes not exist\b`)

// HasData reports whether a result answers a guess with something to show. Many servers
// tell of a bad argument without isError, or with an empty list.
func HasData(result protocol.Result) bool {
	const shortText = 300
	text, data := strings.TrimSpace(result.Text()), dataOf(result)
	object := nodeOf(data)
	problem, _ := object["error"].(string)
	switch {
	case result.IsError, problem != "", len(nodeOf(object["error"])) > 0, object["success"] == false, object["ok"] == false, object["found"] == false:
		return false
	case data == nil:
		isMedia := func(block protocol.Object) bool { return block.Text("type") != "text" }
		return slices.ContainsFunc(result.Content, isMedia) || text != "" && (len(text) > shortText || !refusal.MatchString(text))
	}
	var t tally
	t.add(data, field{})
	// Beside lists that are all empty, a value or two only repeat the question.
	return t.rows > 0 || t.values > 2 || t.lists == 0 && (t.values > 0 || text != "" && !json.Valid([]byte(text)) && !refusal.MatchString(text))
}

type tally struct{ lists, rows, values int }

func (t *tally) add(value any, f field) {
	switch v := value.(type) {
	case []any:
		t.lists, t.rows = t.lists+1, t.rows+len(v)
	case map[string]any:
		for name, member := range v {
			t.add(member, f.property(name))
		}
	default:
		if v != nil && v != "" && !f.name.has("query total count limit offset page more message") {
			t.values++
		}
	}
}
