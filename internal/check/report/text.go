package report

import (
	"cmp"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/term"
)

// writeText writes the findings, a blank line between subjects, and then a summary.
func writeText(out *term.Stream, r *Report, options Options) error {
	writeFindings(out, r)
	writeSummary(out, r, options)
	return nil
}

func writeFindings(out *term.Stream, r *Report) {
	findings := make([]diag.Diagnostic, len(r.Findings))
	for i, d := range r.Findings {
		findings[i] = served(d)
	}
	diag.Sort(findings)
	group := func(d diag.Diagnostic) string { return cmp.Or(d.File, d.Subject()) }
	for i, d := range findings {
		out.Diagnostic(d)
		if i == len(findings)-1 || group(d) != group(findings[i+1]) {
			out.Println()
		}
	}
}

// served gives a finding its resource as its file, if its line is one of the served page's.
func served(d diag.Diagnostic) diag.Diagnostic {
	if d.File == "" && d.Line > 0 {
		d.File = d.Resource
	}
	return d
}
