package conform

import (
	"encoding/json"
	"fmt"
	"testing"
)

// That the verdicts are the official client's is tested end to end. This is about their words and causes.
func TestResult(t *testing.T) {
	const rejects = "the official client rejects the answer to "
	for _, c := range []struct {
		request      Request
		stateless    bool
		result, want string
	}{
		{
			Request{Method: "tools/list"},
			false, `{"tools": [{"name": "a", "inputSchema": {"type": "object"}}, {"name": "b"}]}`,
			"b|inputSchema|tools/list inputSchema|" + rejects + "tools/list: inputSchema is missing",
		},
		{
			Request{Method: "tools/call", Tool: "a"},
			false, `{"content": [{"type": "image", "data": "data:,", "mimeType": ""}]}`,
			"a|content|tools/call content.data|" + rejects + `tools/call: content[0].data is the string "data:,", not base64`,
		},
		{
			Request{Method: "resources/list"},
			false, `{"resources": [{"uri": "ui://a", "name": "a", "size": null}]}`,
			"|size|null|" + rejects + "resources/list for ui://a: size is null",
		},
		{
			Request{Method: "tools/call", Tool: "a"},
			true, `{"content": [], "structuredContent": []}`,
			"a|resultType|resultType|" + rejects + "tools/call: resultType is missing",
		},
		{
			Request{Method: "resources/read", URI: "ui://a"},
			false, `7`,
			"||resources/read the result|" + rejects + "resources/read for ui://a: the result is 7, not an object",
		},
	} {
		var got []string
		for _, f := range Result(c.request, c.stateless, json.RawMessage(c.result)) {
			got = append(got, fmt.Sprintf("%s|%s|%s|%s", f.Tool, f.Field, f.Cause, f.Message))
		}
		if len(got) != 1 || got[0] != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.result, got, c.want)
		}
	}
}

func FuzzResult(f *testing.F) {
	f.Add(`{"tools": [null, {"name": 1}], "resources": {"a": []}, "contents": [[{}]], "content": [{"type": {}}]}`)
	f.Fuzz(func(t *testing.T, result string) {
		for _, stateless := range []bool{false, true} {
			for method := range results(stateless) {
				for _, fault := range Result(Request{Method: method}, stateless, json.RawMessage(result)) {
					if fault.Help == "" || fault.Cause == "" {
						t.Errorf("the fault %+v is incomplete", fault)
					}
				}
			}
		}
	})
}
