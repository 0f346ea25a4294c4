package app

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

func TestAnswer(t *testing.T) {
	const schemas = `"inputSchema": {"required": ["room"]}, "outputSchema": {"properties": {"room": {"type": "integer"}}}`
	for name, c := range map[string]struct {
		declared, arguments string
		from                Caller
		source              record.Source
		says, flags         string
		sent                int
	}{
		"a read":                    {`"annotations": {"readOnlyHint": true}`, `{}`, View, record.FromServer, "Room 4", "", 1},
		"arguments that do not fit": {`"annotations": {"readOnlyHint": true}, ` + schemas, `null`, View, "", `"isError":true`, "", 0},
		"a write with a schema":     {schemas, `{"room": 7}`, View, record.FromSample, `"structuredContent":{"room":7}`, "", 0},
		"a write without":           {`"title": ""`, `{}`, View, "", "an outputSchema", "--allow-call book", 0},
		"a write on load":           {schemas, `{"room": 7}`, LoadingView, record.FromServer, "Room 4", "", 1},
		"a destructive one on load": {`"annotations": {"destructiveHint": true}`, `{}`, LoadingView, "", "destructiveHint", "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			script := hotel(t)
			script.Tools = []any{json.RawMessage(`{"name": "book", ` + c.declared + `}`)}
			s := connected(t.Context(), t, script, Options{Policy: Policy{CallAll: true}})
			params := protocol.Object{"name": []byte(`"book"`), "arguments": []byte(c.arguments)}
			reply, err := s.Answer(t.Context(), Request{Method: "tools/call", Params: params, From: c.from})
			withheld, _ := errors.AsType[Withheld](err)
			if reply.Source != c.source || !strings.Contains(string(reply.Result)+withheld.Reason+withheld.Help, c.says) || strings.Join(withheld.Flags, " ") != c.flags {
				t.Errorf("got %s from %q, %v, %q", reply.Result, reply.Source, err, withheld.Flags)
			}
			if got := callsIn(script); got != c.sent {
				t.Errorf("%d calls reached the server, want %d", got, c.sent)
			}
		})
	}
	if _, err := (*Server)(nil).Answer(t.Context(), Request{Method: "tools/call", From: View}); !errors.As(err, new(Withheld)) {
		t.Errorf("without a server: %v", err)
	}
}
