package lint_test

import (
	"testing"

	"mcpapp/internal/check/rules"
)

// TestDocumentedExamples runs the examples that `mcpapp rules NAME` and the reference show.
func TestDocumentedExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			bad := lintExample(t, rule.Bad, rule.OnlyInBrowser()).Findings
			if len(bad) == 0 {
				t.Error("the bad example has no finding")
			}
			for _, f := range bad {
				if f.Rule != rule.Name || f.Severity != rule.Severity || f.Help == "" {
					t.Errorf("the bad example has the finding %+v", f)
				}
			}
			for _, f := range lintExample(t, rule.Good, rule.OnlyInBrowser()).Findings {
				t.Errorf("the good example has the finding %s [%s]", f, f.Rule)
			}
		})
	}
}
