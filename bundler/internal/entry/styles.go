package entry

import (
	"regexp"
	"slices"
	"strings"

	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/fonts"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// A sheetTag is a style element, or a link to a style sheet.
type sheetTag struct {
	element *markup.Element
	source  compile.Source
}

func (p *page) link(e *markup.Element) {
	ref, hasRef := fileRef(e)
	switch {
	// A preload that makes itself a style sheet is a common way to load one late.
	case hasRef && ref.Directive == csp.Style && (ref.Role == markup.Needed || strings.Contains(e.Get("onload"), "stylesheet")):
		if source, ok := p.sourceOf(ref); ok {
			p.sheets = append(p.sheets, sheetTag{e, source})
		}
	case hasRef && ref.Role == markup.Icon && ref.Directive == csp.Image:
		p.icon(e, ref)
	default: // a hint or a manifest: nothing local is left to be fetched early or installed
		isLocal := func(ref markup.Ref) bool { return p.Assets.IsLocal(ref, p.document) }
		if slices.ContainsFunc(e.Refs(), isLocal) {
			p.edits.Set(e.Outer, "")
		}
	}
}

// icon embeds an icon. No frame shows one, so a missing file is not worth a failed build.
func (p *page) icon(e *markup.Element, ref markup.Ref) {
	if !p.Assets.IsLocal(ref, p.document) {
		return
	}
	if _, err := p.Site.Find(ref.URL, p.Site.Dir); err != nil {
		p.Ledger.Warn(ledger.Build, "", p.document.Place(ref.Span), err)
		p.edits.Set(e.Outer, "")
		return
	}
	p.embedAttrs(e)
}

func (p *page) placeSheets(linked compile.Linked) {
	for i, tag := range p.sheets {
		e := tag.element
		sheet := p.finish(linked.Sheets[i], outside(e))
		if e.Name == "link" {
			p.replaceLink(e, sheet)
		} else {
			p.edits.Replace(e.Outer, element("style", p.attrsOf(e), sheet, e.Foreign)...)
		}
	}
	if linked.Style.Value != "" {
		at := p.endOfHead()
		p.edits.Insert(at, element("style", "", p.finish(linked.Style, at), false)...)
	}
}

// esbuild nests a remote import in a data: URL, which hosts block, when it must combine conditions.
var nestedImport = regexp.MustCompile(`@import ?["']data:text/css,@import`)

// finish returns a linked sheet without its fonts, which a script at an offset then adds.
func (p *page) finish(sheet splice.Text, at int) splice.Text {
	if nestedImport.MatchString(sheet.Value) {
		p.fail(markup.Span{Start: at, End: at}, diag.Errorf("a remote @import lies under two sets of conditions, which cannot be inlined").
			WithHelp("move it to the top of the outermost style sheet"))
	}
	rest, script := fonts.Extract(sheet)
	if script != "" {
		p.edits.Insert(at, classicScript(script)...)
	}
	return rest
}

func (p *page) replaceLink(e *markup.Element, sheet splice.Text) {
	attrs := p.attrsOf(e, "type")
	if e.HasRel("alternate") { // off until a script says otherwise; a title would turn it on
		attrs = p.attrsOf(e, "type", "title", "disabled") + " disabled"
	}
	p.edits.Replace(e.Outer, element("style", attrs, sheet, false)...)
	if e.HasRel("alternate") || e.Has("disabled") {
		p.edits.Replace(e.Outer, classicScript(snippet.Call(snippet.DisableSheet))...)
	}
}

// endOfHead returns where the CSS that scripts import goes: after the sheets in the head, as with Vite.
func (p *page) endOfHead() int {
	if head := find(p.elements, "head"); head != nil && head.EndTag.End > head.EndTag.Start {
		return head.EndTag.Start
	}
	if body := find(p.elements, "body"); body != nil {
		return body.Tag.Start
	}
	at := outside(p.firstImporter)
	for _, tag := range p.sheets {
		if e := tag.element; !e.Inert && !e.Foreign {
			at = max(at, e.Outer.End)
		}
	}
	return at
}
