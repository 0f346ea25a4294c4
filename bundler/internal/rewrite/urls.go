package rewrite

import (
	"slices"
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/markup"
)

// URL returns the URL that stands for a file in a script, and warns if hosts block its use.
func (r *Rewriter) URL(target layout.Target, place diag.Place) (string, error) {
	url, err := r.Assets.URL(target)
	kind := asset.KindOf(target.Path)
	if f, blocked := blockedKinds[kind]; err == nil && blocked {
		if isScript(target.Path) {
			f = feature.BlobScript
		}
		r.Ledger.Needs(f, target.Path, url, place)
	}
	return url, err
}

// blockedKinds says what a script needs in order to use the URL of each kind of file.
var blockedKinds = map[asset.Kind]feature.Feature{
	asset.Font: feature.DataFont, asset.Wasm: feature.Wasm,
	asset.Code: feature.DataFetch, asset.Data: feature.DataFetch, asset.Unknown: feature.DataFetch,
}

func isScript(path string) bool {
	return slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"}, layout.Ext(path))
}

// A urlMaker returns what stands for a file that is named at a place.
type urlMaker func(layout.Target, diag.Place) (string, error)

// embed replaces a literal with the URL of the file that it names from dir. A script is bundled, as a worker's.
func (p *pass) embed(literal markup.Span, dir string) error {
	parts, _ := fileParts(p.text(literal))
	if len(parts) > 1 {
		return p.embedAs(p.URL, literal, dir)
	}
	target, err := p.Site.Find(parts[0], dir)
	if err != nil {
		return err
	}
	if !isScript(target.Path) {
		return p.embedTarget(p.URL, literal, target)
	}
	expression, evidence, err := p.ScriptURL(target.Path)
	if err == nil {
		p.startsWorker = true
		p.Ledger.Needs(feature.BlobWorker, target.Path, evidence, p.Place(literal))
		p.edits.Set(literal, expression)
	}
	return err
}

// embedAs replaces a literal with what urlOf makes of the file that it names from dir.
func (p *pass) embedAs(urlOf urlMaker, literal markup.Span, dir string) error {
	parts, _ := fileParts(p.text(literal))
	file, _, hasFragment := strings.Cut(parts[0], "#")
	switch {
	case len(parts) == 1:
		file = parts[0]
	case hasFragment: // only the fragment is computed, and it stays
		literal = markup.Span{Start: literal.Start + 1, End: literal.Start + strings.IndexByte(p.text(literal), '#')}
	default:
		choice, err := p.choice(urlOf, p.text(literal), dir, literal)
		if err == nil {
			p.edits.Set(literal, choice)
		}
		return err
	}
	target, err := p.Site.Find(file, dir)
	if err != nil {
		return err
	}
	if len(parts) == 1 {
		return p.embedTarget(urlOf, literal, target)
	}
	url, err := urlOf(target, p.Place(literal))
	p.edits.Set(literal, url)
	return err
}

func (p *pass) embedTarget(urlOf urlMaker, literal markup.Span, target layout.Target) error {
	url, err := urlOf(target, p.Place(literal))
	if p.continues(literal) && target.Fragment == "" {
		url += "#" // so that the rest of a query is no part of the data
	}
	if err == nil {
		p.edits.Set(literal, inline.JSON(url))
	}
	return err
}

// fileParts returns the fixed text of a literal without any query, which changes nothing about a file.
func fileParts(literal string) (parts []string, hasQuery bool) {
	parts = jsscan.Parts(literal)
	for i, part := range parts {
		path, query, found := strings.Cut(part, "?")
		if _, fragment, hasFragment := strings.Cut(query, "#"); hasFragment {
			parts[i] = path + "#" + fragment
			return parts, true
		} else if found {
			return append(parts[:i], path), true
		}
	}
	return parts, false
}

// continues reports whether a literal is one operand of a concatenation.
func (p *pass) continues(literal markup.Span) bool {
	return strings.HasPrefix(strings.TrimLeft(p.Value[literal.End:], " \t\r\n"), "+") ||
		strings.HasSuffix(strings.TrimRight(p.Value[:literal.Start], " \t\r\n"), "+")
}

func (p *pass) moduleURL(site jsscan.Site) {
	parts := jsscan.Parts(p.text(site.Arg))
	if len(parts) == 1 && (strings.HasSuffix(parts[0], "/") || strings.Trim(parts[0], ".") == "") {
		return // a folder loads nothing
	}
	if markup.ReachOf(parts[0]) != markup.Local {
		if len(parts) > 1 && parts[0] == "" && !nodemodules.Contains(p.Path) {
			p.computedURL(site)
		}
		return
	}
	var err error
	if site.Kind == jsscan.FetchedURL {
		err = p.respond(site, p.dir())
	} else {
		err = p.embed(site.Arg, p.dir())
	}
	switch {
	case err == nil, p.isWaived(site):
	case !p.Site.IsLibrary(p.Path):
		p.fail(site.Arg, err)
	case asset.KindOf(parts[len(parts)-1]) != asset.Unknown: // a package may name a file that it needs only under Node
		p.Ledger.Warn(ledger.UnbundledAsset, parts[0], p.Place(site.Arg), err)
	}
}

// isWaived reports whether the author has said that a URL is for run time.
func (p *pass) isWaived(site jsscan.Site) bool {
	call := p.text(site.Span)
	return jsscan.IsWaived(call[max(strings.Index(call, "URL("), 0):])
}

func (p *pass) computedURL(site jsscan.Site) {
	if p.isWaived(site) {
		return
	}
	err := diag.Errorf("this URL is computed, so the file that it names cannot be embedded").
		WithHelp("write it as one literal, such as new URL(`./icons/${name}.svg`, import.meta.url)")
	if strings.HasPrefix(strings.TrimLeft(p.text(site.Arg), "\"'`"), ".") && !p.Site.IsLibrary(p.Path) {
		p.fail(site.Arg, err)
	} else { // it may turn out to be absolute
		p.Ledger.Warn(ledger.UnbundledAsset, "import.meta.url", p.Place(site.Arg), err)
	}
}
