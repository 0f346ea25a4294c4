package lint_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

func TestAnOldViewWritesNothingAndTheLiveServerIsNotCalled(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	const others = `[
		{"name": "get_wind", "annotations": {"readOnlyHint": true}, "_meta": {"ui": {"visibility": ["app"]}}, "result": {"content": []}},
		{"name": "make_rain", "annotations": {"readOnlyHint": false}, "result": {"content": []}}]`
	serve := func(view string) (url string, calls func() string) {
		script := checktest.Script(t, rules.Example{View: view, Others: others})
		script.CallLog = filepath.Join(t.TempDir(), "calls")
		server := httptest.NewServer(mcptest.Handler(script))
		t.Cleanup(server.Close)
		return server.URL, func() string {
			log, _ := os.ReadFile(script.CallLog) // there is none until the first call
			return string(log)
		}
	}
	live, liveCalls := serve(`<script>app.ontoolresult = () => {
		for (const name of ["make_rain", "get_wind"]) app.callServerTool({ name, arguments: { by: "old" } }).catch(() => {});
	};</script>`)
	next, nextCalls := serve("")
	_, err := lint.Run(t.Context(), lint.Options{Target: lint.Target{URL: next}, Against: live, AllowCalls: []string{"make_rain"}, CallAll: true, Offline: true})
	if err != nil {
		t.Fatal(err)
	}
	if calls := nextCalls(); !strings.Contains(calls, `get_wind {"by":"old"}`) || strings.Contains(calls, "make_rain") || liveCalls() != "" {
		t.Errorf("the new server got:\n%s\nand the live one:\n%s", calls, liveCalls())
	}
}

func TestHeadersGoToTheLiveServerOnlyAtTheTargetsOrigin(t *testing.T) {
	app := mcptest.Handler(checktest.Script(t, rules.Example{}))
	serve := func(wantKey string) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if key := r.Header.Get("X-Key"); key != wantKey {
				t.Errorf("%s%s got the key %q, want %q", r.Host, r.URL, key, wantKey)
			}
			app.ServeHTTP(w, r)
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	target := lint.Target{URL: serve("open"), Headers: []string{"X-Key: open"}}
	for _, live := range []string{target.URL + "/released", serve("")} {
		if _, err := lint.Run(t.Context(), lint.Options{Target: target, Against: live, NoBrowser: true}); err != nil {
			t.Error(err)
		}
	}
}
