// Package loads reads what a view's HTML says outright: the URLs that its markup,
// styles and scripts load, and the browser features that it is sure to use.
//
// It errs on the side of silence. Whatever depends on data or on a branch is left
// for a browser run to find.
package loads

import (
	"net/url"

	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/markup"
)

// A Page is what one HTML document loads and uses, in the order it is written.
type Page struct {
	Loads []Load
	Uses  []Use
	// Unsure lists the URLs, as written, that only a run could judge: too little of one
	// is known, or it is given to something that may be an element or a request.
	Unsure []string
	// Unread lists the scripts that could not be parsed.
	Unread []markup.Span
}

// Computed stands, in a Load, for a part of its URL that a script computes.
const Computed = "…"

// A Load is a URL that reaches something that requests it.
type Load struct {
	markup.Span
	Directive csp.Directive
	// Written is the URL as the page has it, which may be in part [Computed].
	Written string
	// URL is nil for a relative URL. Of a data: or blob: URL it has only the scheme.
	URL *url.URL
	// Base is the document's <base>, if that is what made the URL absolute.
	Base *url.URL
}

// A Use is a feature that the page uses unconditionally, on load or on an event.
type Use struct {
	markup.Span
	Feature feature.Feature
	// Name is how the source spells it, such as "confirm()".
	Name string
}
