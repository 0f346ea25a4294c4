package rules

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var errorState = &Rule{
	Name:     "error-state",
	Severity: diag.Warning,
	Summary:  "after an isError result the view stays blank, keeps loading, or throws",
	Why: `A host shows the view as soon as the call starts, and hands it the result even if the tool failed.
That result has ` + "`isError`" + `, a text, and usually no structuredContent. A view that does not say so leaves
the user waiting for nothing.`,
	Needs: NeedsResult,
	Bad: Example{View: `<script>
  app.ontoolresult = ({ structuredContent }) => (output.textContent = structuredContent.celsius + " °C");
</script>`},
	Good: Example{View: `<script>
  app.ontoolresult = ({ content, structuredContent, isError }) => {
    output.textContent = isError ? "No forecast: " + content[0].text : structuredContent.celsius + " °C";
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		l := p.index(view)
		for m := range allSteps(view) {
			if m.index > 0 || !m.run.IsError || p.isExcused(view, m) {
				continue
			}
			f := Finding{View: view, Tool: m.run.Tool, Key: "error", Help: "check isError in the result's handler, and show the text in its content"}
			thrown := slices.DeleteFunc(uncaught(*m.Step), func(e record.Exception) bool { return alwaysThrown(view, e) })
			if len(thrown) > 0 {
				f.Message, f.Span = "after an error result the view throws "+thrown[0].Message, spanOf(view, thrown[0].Code)
				p.ReportAt(m, f)
			} else if stall := l.stallOf(m); stall != "" && !admitsFailure(m) && !alwaysStalls(view, l, m) {
				f.Message = "after an error result the view " + stall
				p.ReportAt(m, f)
			}
		}
	},
}

// admitsFailure reports whether the view said that something failed, even if only for a while.
func admitsFailure(m runStep) bool {
	return slices.ContainsFunc([]*record.Screen{m.Interim, m.Screen}, func(s *record.Screen) bool {
		return s != nil && slices.ContainsFunc(s.Lines, failureWords.MatchString)
	})
}

// alwaysThrown reports whether the view throws the same after a good result, which is view-error's finding.
func alwaysThrown(view *facts.View, e record.Exception) bool {
	isSame := func(other record.Exception) bool {
		return other.Message == e.Message || e.Line > 0 && other.Code == e.Code
	}
	for m := range allSteps(view) {
		if succeeded(m.run) && slices.ContainsFunc(uncaught(*m.Step), isSame) {
			return true
		}
	}
	return false
}

// alwaysStalls reports whether the view is no better after a good result.
func alwaysStalls(view *facts.View, l *dataIndex, failure runStep) bool {
	for m := range allSteps(view) {
		if m.index == 0 && m.Screen != nil && succeeded(m.run) && m.run.Host == failure.run.Host &&
			(l.stallOf(m) != "" || loadingNotice(m.Screen) != "" && loadingNotice(m.Screen) == loadingNotice(failure.Screen)) {
			return true
		}
	}
	return false
}
