package asset

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// A sprite is an SVG file copied into the page, since <use> takes no data: URL.
//
// The file's URL becomes "#" and its name, and each id in it becomes the name,
// "#" and the id. So ids cannot clash with the page's, and a script that adds a
// fragment to the URL still arrives at the right element.
type sprite struct {
	name   string
	markup string
}

// SpriteURL returns the URL of an SVG file, or of an element in it, as a part of the page.
func (s *Store) SpriteURL(target layout.Target) (string, error) {
	text, err := s.ledger.ReadText(target.Path)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	sp, known := s.sprites[target.Path]
	if !known { // entered before it is converted, since sprites may refer to each other
		sp = &sprite{name: fmt.Sprintf("svg-%08x", crc32.ChecksumIEEE([]byte(text.Value)))}
		s.sprites[target.Path] = sp
	}
	s.mu.Unlock()
	if !known {
		sp.markup, err = s.convert(sp.name, text, target.Path)
	}
	return "#" + sp.name + target.Fragment, err
}

// Sprites returns an element that holds the sprites which text refers to, or "" if there are none.
func (s *Store) Sprites(text string) string {
	var used []string
	for grown := true; grown; {
		grown = false
		for _, sp := range s.sprites {
			refers := func(text string) bool { return strings.Contains(text, "#"+sp.name) }
			if !slices.Contains(used, sp.markup) && (refers(text) || slices.ContainsFunc(used, refers)) {
				used, grown = append(used, sp.markup), true
			}
		}
	}
	if len(used) == 0 {
		return ""
	}
	slices.Sort(used)
	// Not display:none, under which gradients and clip paths stop working.
	return `<svg aria-hidden="true" style="position:absolute;width:0;height:0;overflow:hidden">` + strings.Join(used, "") + "</svg>"
}

func (s *Store) convert(name string, text splice.Text, path string) (string, error) {
	elements := markup.Parse(text.Value)
	if len(elements) == 0 || elements[0].Name != "svg" {
		return "", diag.Errorf("%s is not an SVG document", diag.DisplayPath(path)).WithHelp("point <use> at a file whose root element is <svg>")
	}
	root := elements[0]
	var edits splice.Edits
	edits.Set(markup.Span{End: root.Tag.Start}, "")
	if !root.Has("id") {
		edits.Insert(root.Tag.Start+len("<svg"), splice.Plain(" "+inline.Attr("id", name)))
	}
	styled := slices.ContainsFunc(elements, (*markup.Element).IsStyle)
	for _, e := range elements {
		switch {
		case e.Name == "script": // it did not run in a file of its own
			edits.Set(e.Outer, "")
		case e.IsStyle():
			sheet := s.EmbedCSS(text.Part(e.Text), filepath.Dir(path))
			edits.Replace(e.Text.Span, inline.Foreign(confine(sheet, name)))
		default:
			if styled {
				edits.Insert(e.Tag.Start+len("<")+len(e.Name), splice.Plain(" data-"+name))
			}
			s.rename(e, name, filepath.Dir(path), text, &edits)
		}
	}
	return strings.TrimSpace(edits.Apply(text).Value), nil
}

// rename gives an element its id in the page, and makes its references follow.
func (s *Store) rename(e *markup.Element, name, dir string, text splice.Text, edits *splice.Edits) {
	if id := e.Attr("id"); id != nil {
		edits.Set(id.Outer, inline.Attr("id", name+"#"+id.Value))
	}
	refs := e.Refs()
	for _, attr := range []*markup.Attr{e.Attr("href"), e.Attr("xlink:href")} {
		// Gradients, patterns and text paths refer to other elements without loading anything.
		if attr != nil && strings.HasPrefix(attr.Value, "#") && !slices.ContainsFunc(refs, func(r markup.Ref) bool { return r.Attr == attr }) {
			refs = append(refs, markup.Ref{URL: attr.Value, Attr: attr, Part: markup.Span{End: len(attr.Value)}})
		}
	}
	rewriteAttrs(refs, edits, func(ref markup.Ref) (string, bool) {
		if strings.HasPrefix(ref.URL, "#") {
			return "#" + name + ref.URL, true
		}
		return s.embed(ref, dir, text, s.urlFor(e, ref))
	})
}

// confine keeps a sprite's style sheet from reaching the page, and makes it follow the new ids.
func confine(sheet splice.Text, name string) splice.Text {
	var edits splice.Edits
	var statement []markup.CSSToken
	var opaque []bool // for each open block, whether what it holds is not top-level selectors
	for token := range markup.CSSTokens(sheet.Value) {
		switch token.Kind {
		case css.LeftBraceToken:
			isRule := len(statement) > 0 && statement[0].Kind != css.AtKeywordToken
			if isRule && !slices.Contains(opaque, true) {
				confineSelector(statement, name, &edits)
			}
			opaque, statement = append(opaque, isRule || len(statement) > 0 && strings.HasSuffix(statement[0].Text, "keyframes")), nil
		case css.RightBraceToken:
			opaque, statement = opaque[:max(len(opaque)-1, 0)], nil
		case css.SemicolonToken:
			statement = nil
		case css.URLToken:
			if strings.HasPrefix(token.Value(), "#") {
				edits.Set(token.Span, written(markup.Ref{InCSS: true}, "#"+name+token.Value()))
			}
		default:
			statement = append(statement, token)
		}
	}
	return edits.Apply(sheet)
}

func confineSelector(selector []markup.CSSToken, name string, edits *splice.Edits) {
	edits.Insert(selector[0].Span.Start, splice.Plain(":is("))
	for _, token := range selector {
		if token.Kind == css.HashToken {
			edits.Set(token.Span, "#"+name+`\`+token.Text)
		}
	}
	edits.Insert(selector[len(selector)-1].Span.End, splice.Plain("):where([data-"+name+"])"))
}
