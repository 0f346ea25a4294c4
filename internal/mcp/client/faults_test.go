package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/mcp/protocol"
)

func TestAnUnreadableAnswerFailsOnlyItsRequest(t *testing.T) {
	for contentType, frame := range map[string]string{"application/json": "%s", eventStream: "data: %s\r\n\r\n"} {
		c := connected(t, intercepted(t, mcptest.Script{}, func(w http.ResponseWriter, _ *http.Request, message protocol.Object) bool {
			if message.Text("method") != "tools/call" {
				return false
			}
			w.Header().Set("Content-Type", contentType)
			fmt.Fprintf(w, frame, fmt.Sprintf(`{"jsonrpc": "2.0", "id": %s, "result": {"pay": NaN}}`, message["id"]))
			return true
		}), Options{})
		_, err := c.CallTool(t.Context(), "t", nil)
		explains(t, err, "not valid JSON", "NaN}")
		if _, next := c.Tools(t.Context()); !errors.Is(err, ErrMalformed) || next != nil || len(c.Faults()) != 1 || c.Faults()[0].Tool != "t" {
			t.Errorf("got %v, then %v, and the faults %v", err, next, c.Faults())
		}
	}
}

func TestAnsweredNumber(t *testing.T) {
	for message, want := range map[string]int{
		`{"jsonrpc": "2.0", "id": 3, "result": {"id": 9, "a": NaN}}`: 3,
		`{"result":{"id":9,"a":NaN},"jsonrpc":"2.0","id":3}`:         3,
		`{"id": "3", "result": {}}`:                                  3,
		`{"id": 3, "result": "ok", "level": "info"}`:                 0,
		`{"jsonrpc": "2.0", "id": 3, "method": "ping"}`:              0,
		`{"jsonrpc": "2.0", "id": 3, "result": {"cut sho`:            0,
		`sending {"jsonrpc": "2.0", "id": 3, "result": {…}}`:         0,
	} {
		if got, _ := answeredNumber([]byte(message), protocol.As[protocol.Object]([]byte(message))); got != want {
			t.Errorf("%s answers %d, want %d", message, got, want)
		}
	}
}

func TestLists(t *testing.T) {
	many := make([]any, conform.MaxPages+1)
	for i := range many {
		many[i] = map[string]any{"name": fmt.Sprint(i)}
	}
	same := json.RawMessage(`{"tools": [{"name": "a", "inputSchema": {"type": "object"}}], "nextCursor": ""}`)
	readOnly := func(hint any) any {
		return map[string]any{"name": "a", "annotations": map[string]any{"readOnlyHint": hint}}
	}
	for _, c := range []struct {
		script mcptest.Script
		tools  int
		fault  string
	}{
		{mcptest.Script{Answers: map[string]json.RawMessage{"tools/list": same}}, 1, ""},
		{mcptest.Script{Tools: many[1:], PageSize: 1}, len(many) - 1, ""},
		{mcptest.Script{Tools: many, PageSize: 1}, len(many), "more than the 64 pages"},
		{mcptest.Script{Tools: []any{readOnly(true), readOnly(false)}}, 1, `two tools are named "a"`},
		{mcptest.Script{Tools: []any{readOnly("true")}}, 1, "readOnlyHint is the string"},
	} {
		conn := connected(t, served(t, mcptest.Handler(c.script)), Options{})
		tools, err := conn.Tools(t.Context())
		faults := conn.Faults()
		if err != nil || len(tools) != c.tools || !tools[0].Writes() || (faults == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(faults), c.fault) {
			t.Errorf("got %d tools, %v, %v; want %d that write, and %q", len(tools), err, faults, c.tools, c.fault)
		}
	}
}

func TestWhatIsRedactedWhere(t *testing.T) {
	const key, tenant = "Zq7Xm2Kv9Lp4Rt8Wy3Nc", "3f2b8c1e-7d4a-4e9b-a1c5-6f8d2e0b7a93"
	header := func(name, value string) Endpoint { return Endpoint{Headers: map[string]string{name: value}} }
	variable := func(name, value string) Endpoint { return Endpoint{Variables: map[string]string{name: value}} }
	for _, c := range []struct {
		server           Endpoint
		value            string
		inText, inResult bool
	}{
		{header("Authorization", "Bearer password"), "password", true, false},
		{header("X-Api-Key", "correct-horse-battery"), "correct-horse-battery", true, true},
		{header("Cookie", "sid="+key+"; city=Rotterdam"), "Rotterdam", true, false},
		{header("Cookie", "sid="+key+"; city=Rotterdam"), key, true, true},
		{header("Origin", "https://api2go.jobs.example"), "https://api2go.jobs.example", true, false},
		{header("Origin", "https://api2go.jobs.example"), "https%3A%2F%2Fapi2go.jobs.example", true, false},
		{header("X-Tenant", tenant), tenant, true, false},
		{header("X-Acme", key), key, true, true},
		{Endpoint{URL: "https://a.test/s/" + key + "/mcp"}, key, true, false},
		{Endpoint{URL: "https://a.test/job-board-production/mcp"}, "job-board-production", false, false},
		{Endpoint{URL: "https://a.test/mcp?api_key=hunter2"}, "hunter2", true, false},
		{variable("TOKEN", "hunter2"), "hunter2", true, false},
		{variable("DATABASE", "postgres://me:hunter2@db/jobs"), "hunter2", true, false},
		{variable("HOME", "/home/jane2doe/projects"), "/home/jane2doe/projects", false, false},
	} {
		s, quoted := SecretsOf(&c.server), mustMarshal(c.value)
		inText, inResult := s.Redact(c.value) != c.value, string(s.redactJSON(quoted)) != string(quoted)
		if inText != c.inText || inResult != c.inResult {
			t.Errorf("%s of %v is redacted in text: %v, in a result: %v", c.value, c.server, inText, inResult)
		}
	}
	if got := (&Endpoint{URL: "https://me:pw@a.test/s/" + key + "/mcp?a=b"}).String(); got != "https://a.test/s/[redacted]/mcp" {
		t.Errorf("the server is called %s", got)
	}
}

func TestAVariableIsRedactedFromLastWords(t *testing.T) {
	server := child("dead")
	server.Variables = map[string]string{"SECRET": "database"}
	_, err := Connect(t.Context(), server, Options{})
	explains(t, err, "no [redacted] is configured")
}
