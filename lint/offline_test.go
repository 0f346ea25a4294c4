package lint_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

func TestOfflineAViewReachesOnlyItsOwnServer(t *testing.T) {
	needBrowser(t)
	var own, other atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { other.Add(1) }))
	defer elsewhere.Close()
	routes := http.NewServeMux()
	server := httptest.NewServer(routes)
	defer server.Close()
	routes.HandleFunc("/own.js", func(http.ResponseWriter, *http.Request) { own.Add(1) })
	routes.Handle("/mcp", mcptest.Handler(checktest.Script(t, rules.Example{
		Resource: fmt.Sprintf(`{"_meta": {"ui": {"csp": {"resourceDomains": [%q, %q]}}}}`, server.URL, elsewhere.URL),
		View:     fmt.Sprintf(`<script src="%s/own.js"></script><script src="%s/other.js"></script>`, server.URL, elsewhere.URL),
	})))
	if _, err := lint.Play(t.Context(), lint.PlayOptions{Target: lint.Target{URL: server.URL + "/mcp"}, Offline: true}); err != nil {
		t.Fatal(err)
	}
	if own.Load() != 1 || other.Load() != 0 {
		t.Errorf("its own server got %d requests, and the other %d", own.Load(), other.Load())
	}
}
