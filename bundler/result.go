package bundler

import (
	"cmp"
	"slices"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

type (
	// A Diagnostic is one fault, with its place and the way out.
	Diagnostic = diag.Diagnostic
	// Diagnostics is the error of a build that failed on its input.
	Diagnostics = diag.List
	// A Place is a position in a source file.
	Place = diag.Place
	// Domains is the value of a resource's _meta.ui.csp.
	Domains = csp.Domains
)

// A Result is one bundled page.
type Result struct {
	HTML string
	// Warnings are about what works only in some hosts, or may not work at all.
	// Each names the lint rule that it falls under.
	Warnings []Diagnostic
	// CSP is what the server must declare for the page's remote loads. A lenient build leaves it empty.
	CSP Domains
	// Parts lists what the page is made of, largest first, if [Options.Analyze] is set.
	Parts []Part

	bundled splice.Text
	whole   Place
}

// A Part is one input's share of a page. That of a script or a style sheet includes the assets embedded in it.
type Part struct {
	File  string
	Bytes int
	// Copies is how many times the page holds it. Bytes counts them all.
	Copies int
}

// Locate returns the place in the author's files that the bytes of HTML from start to end came from.
func (r *Result) Locate(start, end int) Place {
	end = min(max(end, 0), len(r.HTML))
	return cmp.Or(r.bundled.Place(markup.Span{Start: min(max(start, 0), end), End: end}), r.whole)
}

func partsOf(code map[string]int, assets []asset.Embedded) []Part {
	var parts []Part
	for _, embedded := range assets {
		file := diag.DisplayPath(embedded.Path)
		delete(code, file) // an imported asset is a module too
		parts = append(parts, Part{file, embedded.Size * embedded.Copies, embedded.Copies})
	}
	for file, size := range code {
		if size > 0 {
			parts = append(parts, Part{file, size, 1})
		}
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Or(b.Bytes-a.Bytes, cmp.Compare(a.File, b.File)) })
	return parts
}
