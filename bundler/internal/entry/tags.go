package entry

import (
	"slices"
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/markup"
)

// fetchAttrs say how a file is fetched, and so mean nothing once it is inlined.
var fetchAttrs = strings.Fields("as async blocking charset crossorigin defer fetchpriority href integrity referrerpolicy rel src xlink:href")

// attrsOf returns the attributes of e as written, each after a space, but for fetchAttrs and those named.
func (p *page) attrsOf(e *markup.Element, except ...string) string {
	var kept strings.Builder
	for _, attr := range e.Attrs {
		if !slices.Contains(fetchAttrs, attr.Name) && !slices.Contains(except, attr.Name) {
			kept.WriteString(" " + attr.Outer.In(p.document.Value))
		}
	}
	return kept.String()
}

// element returns a script or style element that holds code.
func element(name, attrs string, code splice.Text, foreign bool) []splice.Text {
	switch {
	case foreign:
		code = inline.Foreign(code)
	case name == "script":
		code = inline.Script(code)
	default:
		code = inline.Style(code)
	}
	return []splice.Text{splice.Plain("<" + name + attrs + ">"), code, splice.Plain("</" + name + ">")}
}

func classicScript(code string) []splice.Text {
	return element("script", "", splice.Plain(code), false)
}

func moduleScript(code splice.Text) []splice.Text {
	return element("script", ` type="module"`, code, false)
}

// sourceOf returns the script or style sheet that a reference names, if it is one to inline.
func (p *page) sourceOf(ref markup.Ref) (compile.Source, bool) {
	if content, ok := asset.Decode(ref.URL); ok { // hosts block code from data: URLs
		text := splice.Derived(p.document.Part(ref.Attr.Text), content, nil)
		return compile.Source{Path: p.path, Inline: &text}, true
	}
	if !p.Assets.IsLocal(ref, p.document) {
		return compile.Source{}, false
	}
	target, err := p.Site.Find(ref.URL, p.Site.Dir)
	if err != nil {
		p.fail(ref.Span, err)
	}
	return compile.Source{Path: target.Path}, err == nil
}

// fileRef returns the reference in the src or href of a script or link element.
func fileRef(e *markup.Element) (markup.Ref, bool) {
	for _, ref := range e.Refs() {
		if !ref.InCSS && ref.Attr.Name != "imagesrcset" {
			return ref, true
		}
	}
	return markup.Ref{}, false
}
