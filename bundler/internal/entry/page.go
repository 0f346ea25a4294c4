// Package entry rewrites an HTML entry so that it refers to no local file.
//
// Each tag is replaced where it stands, and every other byte is left alone.
// Merging or hoisting would change the cascade, the order of scripts, and what a template holds.
package entry

import (
	"path/filepath"
	"slices"

	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/markup"
)

// A page is one entry on its way to being a bundle.
type page struct {
	compile.Environment
	session *compile.Session
	// path is the entry, as if it lay in the folder that its URLs start from.
	path     string
	document splice.Text
	elements []*markup.Element
	edits    splice.Edits

	// minifyInline extends minification to the classic scripts that are written in the page.
	minifyInline bool
	modules      []moduleTag
	sheets       []sheetTag
	// firstImporter is the first element that needs the module graph.
	firstImporter *markup.Element
	marked        int // how many elements have been given a marker
}

// Bundle returns the document at path with all that it refers to inlined. Faults are in the ledger.
func Bundle(path string, document splice.Text, session *compile.Session, cache *compile.Cache, minifyInline bool) splice.Text {
	p := &page{Environment: session.Environment, session: session, minifyInline: minifyInline}
	p.document = p.applyBase(substituteEnv(document, p.Env))
	p.path = filepath.Join(p.Site.Dir, filepath.Base(path))
	p.elements = markup.Parse(p.document.Value)
	for _, e := range p.elements {
		p.visit(e)
		if p.firstImporter == nil && session.Modules() > 0 {
			p.firstImporter = e
		}
	}

	sheets := make([]compile.Source, len(p.sheets))
	for i, sheet := range p.sheets {
		sheets[i] = sheet.source
	}
	direct := session.Modules() == 1 && len(p.modules) == 1 && !p.modules[0].element.Inert
	linked := session.Link(cache, sheets, direct)
	p.judgeLoads()
	p.placeSheets(linked)
	p.placeModules(linked.Script, direct)
	return p.addSprites(p.edits.Apply(p.document))
}

func (p *page) visit(e *markup.Element) {
	switch {
	case e.Name == "script":
		p.script(e)
	case e.IsStyle():
		p.sheets = append(p.sheets, sheetTag{e, p.inline(e)})
	case e.Name == "link":
		p.link(e)
	case e.Name == "meta":
		p.meta(e)
	default:
		p.checkSrcdoc(e)
		p.handlers(e)
		p.embedAttrs(e)
		p.scriptedAttrs(e)
	}
}

func (p *page) embedAttrs(e *markup.Element) {
	refs := e.Refs()
	if e.Name == "base" { // a local one has been applied, and loads nothing
		refs = slices.DeleteFunc(refs, func(ref markup.Ref) bool { return markup.ReachOf(ref.URL) == markup.Local })
	}
	p.Assets.EmbedAttrs(e, refs, p.Site.Dir, p.document, &p.edits)
}

func (p *page) inline(e *markup.Element) compile.Source {
	return compile.Source{Path: p.path, Inline: new(p.document.Part(e.Text))}
}

func (p *page) fail(at markup.Span, err error) { p.Ledger.Fail(p.document.Place(at), err) }

// find returns the first element of a name that is not in a template.
func find(elements []*markup.Element, name string) *markup.Element {
	for _, e := range elements {
		if e.Name == name && !e.Inert {
			return e
		}
	}
	return nil
}

// outside returns the offset before e, or before the template or SVG that holds
// it: the nearest place where an added script is sure to run, once.
func outside(e *markup.Element) int {
	for e.Parent != nil && (e.Inert || e.Parent.Foreign) {
		e = e.Parent
	}
	return e.Tag.Start
}
