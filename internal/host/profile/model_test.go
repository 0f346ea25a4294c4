package profile

import (
	"encoding/json"
	"testing"
)

func TestModelInput(t *testing.T) {
	const (
		text = `"content":[{"text":"Gales","type":"text"}]`
		data = `"structuredContent":{"wind":9}`
		both = `{` + text + `,` + data + `}`
	)
	for _, test := range []struct {
		name    string
		channel Channel
		sent    string
		hosts   []*Host
		want    string
	}{
		{"content only", ToolResult, both, []*Host{&claude}, `{` + text + `,"withheld":["structuredContent"]}`},
		{"both parts", ToolResult, both, []*Host{&chatGPT}, both},
		{"structure in place of text", ToolResult, both, []*Host{&vsCode}, `{` + data + `,"withheld":["content"]}`},
		{"text for lack of structure", ToolResult, `{` + text + `,"structuredContent":null}`, []*Host{&vsCode}, `{` + text + `}`},
		{"an unknown host", ToolResult, both, []*Host{&goose}, `{` + text + `,"withheld":["structuredContent"],"assumed":true}`},
		{"either of two hosts", ToolResult, both, []*Host{&claude, &vsCode}, both},
		{"the app's _meta", ToolResult, `{"_meta":{"chart":1}}`, []*Host{&chatGPT}, `{"withheld":["_meta"]}`},
		{"the protocol's _meta", ToolResult, `{"_meta":{"io.modelcontextprotocol/x":1}}`, []*Host{&chatGPT}, `{}`},
		{"a context differs from a result", ModelContext, both, []*Host{&spec}, both},
		{"a context that is not offered", ModelContext, both, []*Host{&goose}, `{"withheld":["content","structuredContent"]}`},
		{"a message", ChatMessage, `{"role":"user",` + text + `}`, []*Host{&vsCode}, `{` + text + `}`},
		{"nothing sent", ModelContext, ``, []*Host{&spec}, `{}`},
	} {
		got, err := json.Marshal(ModelInput(test.channel, json.RawMessage(test.sent), test.hosts...))
		if err != nil || string(got) != test.want {
			t.Errorf("%s: got %s, %v; want %s", test.name, got, err, test.want)
		}
	}
}
