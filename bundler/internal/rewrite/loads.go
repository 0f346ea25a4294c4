package rewrite

import (
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/markup"
)

// load embeds a literal that is handed to something that loads it. One that stays is a suspect.
func (p *pass) load(site jsscan.Site) {
	parts := jsscan.Parts(p.text(site.Arg))
	url := parts[0]
	suspect := ledger.Suspect{URL: url, Partial: len(parts) > 1 || p.continues(site.Arg), Directive: csp.Connect}
	if site.Kind == jsscan.Source || site.Kind == jsscan.WorkerFile {
		suspect.Directive = csp.Image // any directive that resourceDomains governs
	}
	var stays bool
	switch markup.ReachOf(url) {
	case markup.Remote:
		stays = !suspect.Partial || strings.Count(url, "/") > len("//") // the host is written out
	case markup.Local:
		path := pathOf(p.text(site.Arg))
		suspect.Err = p.loadLocal(site, path)
		// Any object may have a "src", and a plain word there need be no URL.
		isURL := site.Kind != jsscan.Source || asset.KindOf(path) != asset.Unknown || strings.Contains(url, "/")
		stays = suspect.Err != nil && isURL
	}
	if stays && !p.Lenient {
		suspect.Place = p.Place(site.Arg)
		p.Ledger.Suspect(suspect)
	}
}

// pathOf returns a literal's URL without query or fragment, and with "…" for what is computed.
func pathOf(literal string) string {
	parts, _ := fileParts(literal)
	path, _, _ := layout.Split(strings.Join(parts, "…"))
	return path
}

func (p *pass) loadLocal(site jsscan.Site, path string) error {
	parts, hasQuery := fileParts(p.text(site.Arg))
	if p.continues(site.Arg) && (!hasQuery || len(parts) > 1) {
		return diag.Errorf("%s… is a local URL that is put together at run time, so nothing is embedded for it", path).
			WithHelp("for a file, write one template, such as `icons/${name}.svg`; for a route, call a tool of the server")
	}
	switch kind := asset.KindOf(path); {
	case site.Kind == jsscan.Socket, kind == asset.Unknown && !p.exists(parts[0]):
		return ledger.ErrLocalURL(path)
	case site.Kind == jsscan.Source && kind == asset.Code:
		return diag.Errorf("%s cannot be embedded as the source of an element", path).
			WithHelp("load a script with import(), and move a page's content into this one")
	case site.Kind == jsscan.Fetch:
		return p.respond(site, p.Base)
	}
	return p.embed(site.Arg, p.Base)
}

func (p *pass) exists(url string) bool {
	_, ok := p.Site.Lookup(url, p.Base)
	return ok
}

// respond answers a fetch from memory, which unlike a data: URL works in every host.
func (p *pass) respond(site jsscan.Site, dir string) error {
	err := p.embedAs(p.content, site.Arg, dir)
	if err == nil {
		// Starting with a name, the call cannot join a line before it that has no semicolon.
		callee := markup.Span{Start: site.Span.Start, End: site.Span.Start + strings.IndexByte(p.text(site.Span), '(')}
		p.edits.Set(callee, "Object("+snippet.Function(snippet.Respond)+")")
	}
	return err
}

// content returns the data: URL that the answer to a fetch is made from.
func (p *pass) content(target layout.Target, place diag.Place) (string, error) {
	url, err := p.Assets.DataURL(target.Path)
	if err == nil && asset.KindOf(target.Path) == asset.Wasm {
		p.Ledger.Needs(feature.Wasm, target.Path, url, place)
	}
	return url, err
}
