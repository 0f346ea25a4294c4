package rules_test

import (
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/driver/drivertest"
	"mcpapp/internal/project"
)

// TestDocumentedExamples runs the examples that `mcpapp rules NAME` and the reference show.
func TestDocumentedExamples(t *testing.T) {
	var browser *driver.Driver
	if !testing.Short() {
		browser = drivertest.Start(t)
	}
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			inBrowser := func(e rules.Example, calls ...project.Scenario) []diag.Diagnostic {
				if browser == nil {
					t.Skip("needs a browser")
				}
				return judge(t, runViews(t, browser, checktest.Serve(t, checktest.Script(t, e)), e.Host, nil, calls...), e.Host).Findings
			}
			findings := func(e rules.Example) []diag.Diagnostic {
				if e.Steps != "" {
					scenario, err := project.Scenario{Tool: "show_forecast"}.WithSteps(e.Steps)
					if err != nil {
						t.Fatal(err)
					}
					return inBrowser(e, scenario)
				}
				if rule.OnlyInBrowser() {
					return inBrowser(e)
				}
				return judgeExample(t, e).Findings
			}
			bad := findings(rule.Bad)
			if len(bad) == 0 {
				t.Error("the bad example has no finding")
			}
			for _, f := range bad {
				if f.Rule != rule.Name || f.Severity != rule.Severity || f.Help == "" {
					t.Errorf("the bad example has the finding %+v", f)
				}
			}
			for _, f := range findings(rule.Good) {
				t.Errorf("the good example has the finding %s [%s]", f, f.Rule)
			}
		})
	}
}
