package rewrite

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/internal/csp"
	"mcpapp/internal/diag"
	"mcpapp/internal/hosts"
	"mcpapp/internal/markup"
)

// URL returns the URL that stands for a file in a script, and warns if hosts block its use.
func (r *Rewriter) URL(target layout.Target, place diag.Place) (string, error) {
	url, err := r.Assets.URL(target)
	kind := asset.KindOf(target.Path)
	if feature, blocked := blockedKinds[kind]; err == nil && blocked {
		if isScript(target.Path) {
			feature = hosts.BlobScript
		}
		r.Ledger.Needs(feature, target.Path, url, place)
	}
	return url, err
}

// blockedKinds says what a script needs in order to use the URL of each kind of file.
var blockedKinds = map[asset.Kind]hosts.Feature{
	asset.Font: hosts.DataFont, asset.Wasm: hosts.Wasm,
	asset.Code: hosts.DataFetch, asset.Data: hosts.DataFetch, asset.Unknown: hosts.DataFetch,
}

func isScript(path string) bool {
	return slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"}, layout.Ext(path))
}

// expression returns JavaScript for the URL of a file. A script is bundled, as a worker's.
func (p *pass) expression(target layout.Target, at markup.Span) (string, error) {
	if !isScript(target.Path) {
		url, err := p.URL(target, p.Place(at))
		return inline.JSON(url), err
	}
	expression, evidence, err := p.ScriptURL(target.Path)
	if err == nil {
		p.startsWorker = true
		p.Ledger.Needs(hosts.Worker, target.Path, evidence, p.Place(at))
	}
	return expression, err
}

// embed replaces a literal with the URL of the file that it names from dir.
func (p *pass) embed(literal markup.Span, dir string) error {
	parts := jsscan.Parts(p.text(literal))
	if len(parts) > 1 {
		return p.embedTemplate(literal, parts, dir)
	}
	target, err := p.Site.Find(parts[0], dir)
	if err != nil {
		return err
	}
	expression, err := p.expression(target, literal)
	if err == nil {
		p.edits.Set(literal, expression)
	}
	return err
}

// embedTemplate embeds every file that a template could name, and has the template pick one.
func (p *pass) embedTemplate(literal markup.Span, parts []string, dir string) error {
	if file, _, inFragment := strings.Cut(parts[0], "#"); inFragment {
		return p.embedPrefix(literal, file, dir)
	}
	folder := parts[0][:strings.LastIndexByte(parts[0], '/')+1]
	escaped := make([]string, len(parts))
	for i, part := range parts {
		escaped[i] = layout.EscapeGlob(part)
	}
	pattern := strings.TrimPrefix(strings.Join(escaped, "*"), layout.EscapeGlob(folder))
	for _, base := range p.Site.Bases(folder, dir) {
		files, err := p.Site.Glob(filepath.Join(base, folder), pattern, false)
		if err != nil || len(files) == 0 {
			continue
		}
		entries := make([]string, len(files))
		for i, file := range files {
			url, err := p.URL(layout.Target{Path: filepath.Join(base, folder, file)}, p.Place(literal))
			if err != nil {
				return err
			}
			entries[i] = inline.JSON(folder+file) + ":" + inline.JSON(url)
		}
		p.edits.Set(literal, fmt.Sprintf("({%s})[%s]", strings.Join(entries, ","), p.text(literal)))
		return nil
	}
	return diag.Errorf("no file matches %s", strings.Join(parts, "*")).WithHelp("correct the path; each ${…} stands for part of one name")
}

// embedPrefix embeds the file that a template starts with, and leaves the computed fragment after it.
func (p *pass) embedPrefix(literal markup.Span, file, dir string) error {
	target, err := p.Site.Find(file, dir)
	if err != nil {
		return err
	}
	url, err := p.URL(target, p.Place(literal))
	p.edits.Set(markup.Span{Start: literal.Start + 1, End: literal.Start + strings.IndexByte(p.text(literal), '#')}, url)
	return err
}

func (p *pass) moduleURL(site jsscan.Site) {
	parts := jsscan.Parts(p.text(site.Arg))
	if len(parts) == 1 && (strings.HasSuffix(parts[0], "/") || strings.Trim(parts[0], ".") == "") {
		return // a folder loads nothing
	}
	if markup.ReachOf(parts[0]) != markup.Local {
		if len(parts) > 1 && parts[0] == "" && !ledger.InPackage(p.Path) {
			p.computedURL(site)
		}
		return
	}
	err := p.embed(site.Arg, p.dir())
	switch {
	case err == nil:
	case !ledger.InPackage(p.Path):
		p.fail(site.Arg, err)
	case asset.KindOf(parts[len(parts)-1]) != asset.Unknown: // a package may name a file that it needs only under Node
		p.Ledger.Warn(parts[0], p.Place(site.Arg), err)
	}
}

func (p *pass) computedURL(site jsscan.Site) {
	err := diag.Errorf("this URL is computed, so the file that it names cannot be embedded").
		WithHelp("write it as one literal, such as new URL(`./icons/${name}.svg`, import.meta.url)")
	if strings.HasPrefix(strings.TrimLeft(p.text(site.Arg), "\"'`"), ".") {
		p.fail(site.Arg, err)
	} else { // it may turn out to be absolute
		p.Ledger.Warn("import.meta.url", p.Place(site.Arg), err)
	}
}

func (p *pass) rootTemplate(site jsscan.Site) {
	parts := jsscan.Parts(p.text(site.Arg))
	if folder := parts[0][:strings.LastIndexByte(parts[0], '/')+1]; asset.KindOf(parts[len(parts)-1]) == asset.Media && !p.continues(site.Arg) {
		if err := p.embed(site.Arg, p.Base); err != nil && p.Site.IsPublic(folder) {
			p.fail(site.Arg, err)
		}
	}
}

// continues reports whether a literal is one operand of a concatenation.
func (p *pass) continues(literal markup.Span) bool {
	return strings.HasPrefix(strings.TrimLeft(p.Value[literal.End:], " \t\r\n"), "+") ||
		strings.HasSuffix(strings.TrimRight(p.Value[:literal.Start], " \t\r\n"), "+")
}

// load deals with a literal that is handed to something that loads it.
func (p *pass) load(site jsscan.Site) {
	parts := jsscan.Parts(p.text(site.Arg))
	url, isWhole := parts[0], len(parts) == 1 && !p.continues(site.Arg)
	directive := csp.Connect
	if site.Kind == jsscan.Source || site.Kind == jsscan.WorkerFile {
		directive = csp.Image // any directive that resourceDomains governs
	}
	switch markup.ReachOf(url) {
	case markup.Remote:
		if isWhole || strings.Count(url, "/") > len("//") { // the host is written out
			p.Ledger.Remote(ledger.Remote{URL: url, Directive: directive, Place: p.Place(site.Arg), InScript: true})
		}
	case markup.Local:
		if err := p.loadLocal(site, parts, isWhole); err != nil && !p.Lenient {
			p.leftover(site, parts, err)
		}
	}
}

func (p *pass) loadLocal(site jsscan.Site, parts []string, isWhole bool) error {
	path, _, _ := layout.Split(parts[len(parts)-1])
	switch kind := asset.KindOf(path); {
	case p.continues(site.Arg), site.Kind == jsscan.Socket, kind == asset.Unknown && !p.exists(parts[0]):
		return diag.Errorf("%s is a local URL, and in a host a view has no server behind it", strings.Join(parts, "…")).
			WithHelp("call a tool of the server, use a declared origin, or import the file")
	case site.Kind == jsscan.Source && kind == asset.Code:
		return diag.Errorf("%s cannot be embedded as the source of an element", path).
			WithHelp("load a script with import(), and move a page's content into this one")
	case site.Kind == jsscan.Fetch && isWhole:
		return p.respond(site, parts[0])
	}
	return p.embed(site.Arg, p.Base)
}

func (p *pass) exists(url string) bool {
	_, ok := p.Site.Lookup(url, p.Base)
	return ok
}

// respond answers a fetch from memory, which unlike a data: URL works in every host.
func (p *pass) respond(site jsscan.Site, url string) error {
	target, err := p.Site.Find(url, p.Base)
	if err != nil {
		return err
	}
	if url, err = p.Assets.DataURL(target.Path); err != nil {
		return err
	}
	if asset.KindOf(target.Path) == asset.Wasm {
		p.Ledger.Needs(hosts.Wasm, target.Path, url, p.Place(site.Arg))
	}
	p.edits.Set(site.Span, "Promise.resolve("+snippet.Call(snippet.Respond, url))
	return nil
}

// leftover reports a local load that stays in the page. One that names a file
// is an error. A route is a warning, since views often keep one for use outside a host.
func (p *pass) leftover(site jsscan.Site, parts []string, err error) {
	path, _, _ := layout.Split(parts[len(parts)-1])
	switch {
	case asset.KindOf(path) != asset.Unknown, site.Kind == jsscan.WorkerFile:
		p.Ledger.Report(diag.Error, parts[0], p.Place(site.Arg), err)
	case site.Kind != jsscan.Source || strings.Contains(parts[0], "/"): // any object may have a "src"
		p.Ledger.Warn(parts[0], p.Place(site.Arg), err)
	}
}
