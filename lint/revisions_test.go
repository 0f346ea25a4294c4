package lint_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/lint"
)

// bothRevisions serves one script under 2026-07-28, and another to a client that opens with initialize.
func bothRevisions(t *testing.T, newer, older mcptest.Script, calls *atomic.Int32) lint.Target {
	newer.Answers = map[string]json.RawMessage{"server/discover": json.RawMessage(`{"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}`)}
	newerHandler, olderHandler := mcptest.Handler(newer), mcptest.Handler(older)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte("tools/call")) {
			calls.Add(1)
		}
		if !bytes.Contains(body, []byte("2026-07-28")) {
			olderHandler.ServeHTTP(w, r)
			return
		}
		plain := httptest.NewRecorder()
		newerHandler.ServeHTTP(plain, r)
		answer := protocol.As[map[string]any](plain.Body.Bytes())
		if result, ok := answer["result"].(map[string]any); ok {
			maps.Copy(result, map[string]any{"resultType": "complete", "ttlMs": 0, "cacheScope": "private"})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer)
	}))
	t.Cleanup(server.Close)
	return lint.Target{URL: server.URL}
}

func TestAServerOfBothRevisionsIsCheckedUnderEach(t *testing.T) {
	t.Parallel()
	sound, ofAList := checktest.Script(t, rules.Example{}), checktest.Script(t, rules.Example{Result: `{"structuredContent": [21]}`})
	for _, c := range []struct {
		newer, older mcptest.Script
		want         string
	}{
		{sound, sound, ""},
		{sound, withFault(t, "initialize", mcptest.Refuse), "warning: the server fails a client that opens with initialize"},
		{sound, withFault(t, "resources/read", mcptest.Refuse), "warning: under revision 2025-11-25, the server refuses resources/read"},
		{ofAList, ofAList, "error: under revision 2025-11-25, the official client rejects the answer to tools/call: structuredContent is an array"},
		{mcptest.Script{}, sound, "warning: the tool is listed under revision 2025-11-25, but not under 2026-07-28"},
	} {
		var got []string
		for _, f := range mustLint(t, lint.Options{Target: bothRevisions(t, c.newer, c.older, new(atomic.Int32)), NoBrowser: true}).Findings {
			if f.Rule == "invalid-protocol" {
				got = append(got, fmt.Sprintf("%s: %s", f.Severity, f.Message))
			}
		}
		if len(got) != min(len(c.want), 1) || !strings.HasPrefix(strings.Join(got, ""), c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAWriteIsNotRepeatedUnderTheOlderRevision(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	writes := checktest.Script(t, rules.Example{Tool: `{"annotations": null}`})
	mustLint(t, lint.Options{Target: bothRevisions(t, writes, writes, &calls), Calls: []string{"show_forecast"}, NoBrowser: true})
	if calls.Load() != 1 {
		t.Errorf("the tool was called %d times", calls.Load())
	}
}
