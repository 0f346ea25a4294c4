package entry

import (
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// scriptedAttrs deals with the files that e names for a script or a click to load: in
// data attributes, on a custom element, or as a link. It embeds those that are plainly sources.
func (p *page) scriptedAttrs(e *markup.Element) {
	for i := range e.Attrs {
		attr := &e.Attrs[i]
		isLink := e.Name == "a" && attr.Name == "href"
		if !isLink && !strings.HasPrefix(attr.Name, "data-") && !strings.Contains(e.Name, "-") {
			continue
		}
		url := markup.CleanURL(attr.Value)
		path, _, _ := layout.Split(url)
		if asset.KindOf(path) == asset.Unknown || markup.ReachOf(url) != markup.Local {
			continue
		}
		switch _, exists := p.Site.Lookup(url, p.Site.Dir); {
		case !exists:
		case asset.KindOf(path) == asset.Media && (strings.HasSuffix(attr.Name, "src") || strings.HasSuffix(attr.Name, "poster")):
			ref := markup.Ref{URL: url, Directive: csp.Image, Span: attr.Span, Attr: attr, Part: markup.Span{End: len(attr.Value)}}
			p.Assets.EmbedAttrs(e, []markup.Ref{ref}, p.Site.Dir, p.document, &p.edits)
		default:
			p.Ledger.Warn(ledger.UnbundledAsset, "", p.document.Place(attr.Span), diag.Errorf("%s names %s, which is not embedded and will not load in a host", attr.Name, url).
				WithHelp("if it is loaded, import the file in a script, or serve it from a declared origin"))
		}
	}
}
