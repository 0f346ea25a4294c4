package lint_test

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

// asServer, in the environment, makes the test binary a stdio server.
const asServer = "LINT_TEST_AS_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(asServer) != "" {
		mcptest.Main()
		return
	}
	os.Setenv(asServer, "1")
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

func overHTTP(t *testing.T, script mcptest.Script) lint.Target {
	server := httptest.NewServer(mcptest.Handler(script))
	t.Cleanup(server.Close)
	return lint.Target{URL: server.URL}
}

func overStdio(t *testing.T, script mcptest.Script) lint.Target {
	t.Helper()
	file := filepath.Join(t.TempDir(), "server.json")
	encoded, err := json.Marshal(script)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, encoded, 0o666); err != nil {
		t.Fatal(err)
	}
	return lint.Target{Command: []string{os.Args[0], file}}
}

func mustLint(t *testing.T, opts lint.Options) *lint.Report {
	t.Helper()
	opts.Offline = true
	report, err := lint.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}
