package cmd

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"mcpapp/bundler"
	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/term"
)

// largestParts is how many inputs --analyze lists.
const largestParts = 15

func (r *bundleRun) print(built []*views.View, elapsed time.Duration) error {
	var warnings []diag.Diagnostic
	for _, view := range built {
		warnings = append(warnings, view.Warnings...)
	}
	r.printOnce(warnings)
	for _, view := range built {
		out, name := r.ui.Out, diag.DisplayPath(view.Out)
		if view.Out == "" { // the page is the result, so the summary gives way
			if _, err := io.WriteString(out, view.HTML); err != nil {
				return err
			}
			out, name = r.ui.Err, "stdout"
		}
		out.Printf("%s %s  %s  %s\n", out.Success("✓"), out.Bold(name), kilobytes(len(view.HTML)),
			out.Dim(fmt.Sprintf("%s gzip  %d ms", kilobytes(view.GzipSize()), elapsed.Milliseconds())))
		if view.Bundle != nil {
			printCSP(out, view.Bundle.CSP)
			printParts(out, view.Bundle.Parts, len(view.HTML))
		}
	}
	return nil
}

// printOnce prints diagnostics without the repeats that several views cause, and a note only the first time.
func (r *bundleRun) printOnce(diagnostics []diag.Diagnostic) {
	seen := map[string]bool{}
	for _, d := range diagnostics {
		said := seen
		if d.Severity == diag.Note {
			said = r.noted
		}
		if !said[d.String()] {
			said[d.String()] = true
			r.ui.Err.Diagnostic(d)
		}
	}
}

func printCSP(out *term.Stream, domains bundler.Domains) {
	if declaration, err := json.Marshal(domains); err == nil && string(declaration) != "{}" {
		out.Printf("  declare on the resource: _meta.ui.csp = %s\n", out.Accent(string(declaration)))
	}
}

func printParts(out *term.Stream, parts []bundler.Part, total int) {
	for i, part := range parts {
		if i >= largestParts && part.Copies == 1 {
			continue
		}
		out.Printf("  %10s %5.1f%%  %s", kilobytes(part.Bytes), 100*float64(part.Bytes)/float64(total), part.File)
		if part.Copies > 1 {
			out.Printf("  %s", out.Severe(diag.Warning, fmt.Sprintf("embedded %d times", part.Copies)))
		}
		out.Println()
	}
}

func kilobytes(n int) string { return fmt.Sprintf("%.1f KB", float64(n)/1000) }
