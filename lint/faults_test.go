package lint_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

func withFault(t *testing.T, method string, fault mcptest.Fault) mcptest.Script {
	script := checktest.Script(t, rules.Example{})
	script.Faults = map[string]mcptest.Fault{method: fault}
	return script
}

func withAnswer(t *testing.T, method, answer string) mcptest.Script {
	script := checktest.Script(t, rules.Example{})
	script.Answers = map[string]json.RawMessage{method: json.RawMessage(answer)}
	return script
}

func wantFailure(t *testing.T, opts lint.Options, words ...string) {
	t.Helper()
	opts.NoBrowser = true
	_, err := lint.Run(t.Context(), opts)
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error()+diag.From(err)[0].Help, word) {
			t.Errorf("got the error %v, want one with %q", err, word)
		}
	}
}

// wantSkipped demands a report that blames the app for nothing, and passes only if not strict.
func wantSkipped(t *testing.T, opts lint.Options, reason string) {
	t.Helper()
	opts.NoBrowser = true
	report := mustLint(t, opts)
	if !slices.ContainsFunc(report.Skipped, func(s lint.Skip) bool { return s.Check == "text-fallback" && strings.Contains(s.Reason, reason) }) {
		t.Errorf("text-fallback was not skipped for %q: %+v", reason, report.Skipped)
	}
	if len(report.Findings) > 0 || report.Passed(true) {
		t.Errorf("got the findings %v, and strict passed: %v", report.Findings, report.Passed(true))
	}
}

func TestServerThatDiesInACall(t *testing.T) {
	t.Parallel()
	script := withFault(t, "tools/call", mcptest.Exit)
	script.Stderr = "out of coffee\n"
	wantFailure(t, lint.Options{Target: overStdio(t, script)}, "calling show_forecast", "out of coffee")
}

func TestNoiseOnStdoutReachesTheReport(t *testing.T) {
	t.Parallel()
	target := overStdio(t, checktest.Script(t, rules.Example{Stdout: "Listening"}))
	findings := mustLint(t, lint.Options{Target: target, NoBrowser: true}).Findings
	if len(findings) != 1 || findings[0].Rule != "stdout-noise" || !strings.Contains(findings[0].Message, "Listening") {
		t.Errorf("got %v", findings)
	}
}

// patience is long enough for a loaded machine to answer the requests that do not hang.
const patience = 2 * time.Second

func TestServerThatHangs(t *testing.T) {
	t.Parallel()
	hanging := func(t *testing.T, method string) lint.Options {
		t.Parallel()
		return lint.Options{Target: overHTTP(t, withFault(t, method, mcptest.Hang)), Timeout: patience}
	}
	t.Run("in a read", func(t *testing.T) { wantFailure(t, hanging(t, "resources/read"), "resources/read") })
	t.Run("in a call of lint's choosing", func(t *testing.T) { wantSkipped(t, hanging(t, "tools/call"), "not answered in time") })
	t.Run("in a named call", func(t *testing.T) {
		opts := hanging(t, "tools/call")
		opts.Calls = []string{"show_forecast"}
		wantFailure(t, opts, "calling show_forecast", "--timeout")
	})
	t.Run("in every call", func(t *testing.T) {
		t.Parallel()
		script := manyTools(t, 100, 1)
		script.Faults = map[string]mcptest.Fault{"tools/call": mcptest.Hang}
		wantSkipped(t, lint.Options{Target: overHTTP(t, script), Timeout: patience}, "stopped answering")
	})
}

func TestCallsThatFail(t *testing.T) {
	t.Parallel()
	wantSkipped(t, lint.Options{Target: overHTTP(t, withFault(t, "tools/call", mcptest.Refuse))}, "refused on purpose")
	failed := withAnswer(t, "tools/call", `{"isError": true, "content": [{"type": "text", "text": "no\nsuch city"}]}`)
	wantSkipped(t, lint.Options{Target: overHTTP(t, failed)}, `"no such city"`)
}

func TestMalformedAnswers(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ method, answer, rule string }{
		{"tools/call", `"21"`, "invalid-protocol"},
		{"tools/call", `{"content": [null, {"type": "text", "text": 21}]}`, "invalid-protocol invalid-protocol"},
		{"resources/read", `{"contents": []}`, "missing-resource"},
		{"resources/read", `{"contents": {"text": "<p>"}}`, "missing-resource"},
		{"resources/read", `{"contents": [7]}`, "missing-resource"},
		{"resources/list", `{"resources": 7}`, "invalid-protocol"},
	} {
		var found []string
		for _, f := range mustLint(t, lint.Options{Target: overHTTP(t, withAnswer(t, c.method, c.answer)), NoBrowser: true}).Findings {
			found = append(found, f.Rule)
		}
		if got := strings.Join(found, " "); got != c.rule {
			t.Errorf("%s answered %s: got %q, want %q", c.method, c.answer, got, c.rule)
		}
	}
	wantFailure(t, lint.Options{Target: overHTTP(t, withAnswer(t, "tools/list", `{"tools": {}}`))}, "not an array")
}

func manyTools(t *testing.T, tools, views int) mcptest.Script {
	script := mcptest.Script{Results: map[string]json.RawMessage{}, PageSize: 50}
	for i := range tools {
		name, uri := fmt.Sprint("show_", i), fmt.Sprint("ui://app/", i%views)
		script.Tools = append(script.Tools, checktest.Tool(t, fmt.Sprintf(`{"name": %q, "_meta": {"ui": {"resourceUri": %q}}}`, name, uri)))
		script.Results[name] = checktest.Result(t, "")
		if i < views {
			script.Contents = append(script.Contents, checktest.Resource(t, fmt.Sprintf(`{"uri": %q, "text": "<p>"}`, uri)))
		}
	}
	return script
}

func TestManyTools(t *testing.T) {
	t.Parallel()
	report := mustLint(t, lint.Options{Target: overStdio(t, manyTools(t, 500, 50)), NoBrowser: true})
	if len(report.Checked) != 500 || !report.Passed(true) {
		t.Errorf("checked %d tools, and found %v", len(report.Checked), report.Findings)
	}
	const tooMany = gather.MaxViews + 1
	wantFailure(t, lint.Options{Target: overHTTP(t, manyTools(t, tooMany, tooMany))}, "1001 views, over the limit of 1000")
}

func TestHeaderValuesAreInNoReport(t *testing.T) {
	t.Parallel()
	const token, tenant = "s3cr3t-t0ken", "acme7"
	echo := "<img src='" + token + ".png'><img src='https://" + tenant + ".a.test/x'>"
	handler := mcptest.Handler(checktest.Script(t, rules.Example{View: echo, Result: `{"isError": true, "content": [{"type": "text", "text": "` + token + tenant + `"}]}`}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			http.Error(w, "who?", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	defer server.Close()
	wantFailure(t, lint.Options{Target: lint.Target{URL: server.URL}}, "401")

	target := lint.Target{URL: server.URL, Headers: []string{"Authorization: Bearer " + token, "X-Tenant: " + tenant}}
	report := mustLint(t, lint.Options{Target: target, NoBrowser: true})
	if all := fmt.Sprintf("%#v", report); len(report.Findings) != 2 || strings.Contains(all, token) || strings.Contains(all, tenant) {
		t.Errorf("got %s", all)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const clean = "<!doctype html>\n<!-- mcpapp-ignore unbundled-asset -->\n<img src=a.png>\n<p>Café 日本</p><IMG SRC=b.png>\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	save := func(name, content string) lint.Target {
		file := filepath.Join(dir, name)
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		return lint.Target{Files: []string{file}}
	}
	for name, content := range map[string]string{
		"clean.html": clean, "BOM.HTML": "\uFEFF" + clean, "my café.htm": strings.ReplaceAll(clean, "\n", "\r\n"), "utf16.html": utf16,
	} {
		findings := mustLint(t, lint.Options{Target: save(name, content), NoBrowser: true}).Findings
		if len(findings) != 1 || findings[0].Line != 4 || findings[0].Column != 24 || findings[0].Excerpt.Text != "b.png" {
			t.Errorf("%s: got %v", name, findings)
		}
	}
	wantFailure(t, lint.Options{Target: save("latin1.html", "<p>Caf\xe9</p>")}, "not UTF-8")
}

func TestListsInTheJSONReportAreNeverNull(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser, since without one there is always something skipped")
	}
	t.Parallel()
	report := mustLint(t, lint.Options{Target: overHTTP(t, checktest.Script(t, rules.Example{}))})
	encoded, err := json.Marshal(report)
	if text := string(encoded); err != nil || !strings.Contains(text, `"findings":[]`) || !strings.Contains(text, `"skipped":[]`) {
		t.Errorf("got %s, %v", encoded, err)
	}
}
