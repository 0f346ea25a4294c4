package preview_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/lint"
	"mcpapp/preview"
	"mcpapp/preview/internal/session"
)

func TestLintAndPreviewReportTheSameBuildFindings(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "index.html", `<!doctype html><script type="module" src="main.js"></script>`)
	write(t, dir, "main.js", `window.loadLocale = (name) => import(name);
window.units = { cold: "°C", cold: "°F" };
window.sizes = { small: 1, small: 2 }; // mcpapp-ignore build
`)
	target := preview.Target{Config: write(t, dir, "mcpapp.json", `{"version": 1, "views": [{"entry": "index.html"}]}`)}

	report, err := lint.Run(t.Context(), lint.Options{Target: target, NoBrowser: true})
	if err != nil {
		t.Fatal(err)
	}
	var linted, previewed []string
	for _, f := range report.Findings {
		linted = append(linted, fmt.Sprintln(f.Subject(), f.Severity, f.Rule, f.Message, f.Help))
	}
	if len(linted) != 2 || !strings.Contains(linted[0], "main.js:1:") || !strings.Contains(linted[1], "warning build Duplicate key") {
		t.Fatalf("lint found %q", linted)
	}

	var verdict session.Verdict
	_, answer := open(t, preview.Options{Target: target}).post("check", session.CheckRequest{Host: "spec"})
	if err := json.Unmarshal([]byte(answer), &verdict); err != nil {
		t.Fatal(err, answer)
	}
	for _, p := range verdict.Problems {
		previewed = append(previewed, fmt.Sprintln(p.Subject, p.Severity, p.Rule, p.Message, p.Help))
	}
	if !slices.Equal(previewed, linted) {
		t.Errorf("preview found\n%q\nand lint\n%q", previewed, linted)
	}
}
