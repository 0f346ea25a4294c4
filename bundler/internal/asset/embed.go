package asset

import (
	"path/filepath"
	"strings"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// EmbedCSS returns a style sheet from dir with its images and fonts embedded. Its imports are left alone.
func (s *Store) EmbedCSS(sheet splice.Text, dir string) splice.Text {
	var edits splice.Edits
	for _, ref := range markup.CSSRefs(sheet.Value) {
		if ref.Directive == csp.Style {
			continue
		}
		if url, ok := s.embed(ref, dir, sheet, s.URL); ok {
			edits.Set(ref.Part, written(ref, url))
		}
	}
	return edits.Apply(sheet)
}

// EmbedAttrs adds to edits what embeds the files that the attributes of e name.
// refs are those of its references to deal with, and document is the text around it.
func (s *Store) EmbedAttrs(e *markup.Element, refs []markup.Ref, dir string, document splice.Text, edits *splice.Edits) {
	rewriteAttrs(refs, edits, func(ref markup.Ref) (string, bool) {
		return s.embed(ref, dir, document, s.urlFor(e, ref))
	})
}

func (s *Store) urlFor(e *markup.Element, ref markup.Ref) func(layout.Target) (string, error) {
	if e.Name == "use" && !ref.InCSS {
		return s.SpriteURL
	}
	return s.URL
}

// rewriteAttrs adds to edits the attributes that hold refs, with the URLs that replace returns.
func rewriteAttrs(refs []markup.Ref, edits *splice.Edits, replace func(markup.Ref) (string, bool)) {
	values := map[*markup.Attr]*splice.Edits{}
	for _, ref := range refs {
		if url, ok := replace(ref); ok {
			if values[ref.Attr] == nil {
				values[ref.Attr] = new(splice.Edits)
			}
			values[ref.Attr].Set(ref.Part, written(ref, url))
		}
	}
	for attr, value := range values {
		edits.Set(attr.Outer, inline.Attr(attr.Name, value.Apply(splice.Plain(attr.Value)).Value))
	}
}

var cssEscaper = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// written returns what takes the place of ref.Part.
func written(ref markup.Ref, url string) string {
	if ref.InCSS {
		return "url('" + cssEscaper.Replace(url) + "')"
	}
	return url
}

// embed returns the URL that replaces a reference in text, if any does.
func (s *Store) embed(ref markup.Ref, dir string, text splice.Text, urlOf func(layout.Target) (string, error)) (string, bool) {
	if !s.IsLocal(ref, text) {
		return "", false
	}
	if urlPath, _, _ := layout.Split(ref.URL); ref.Directive == csp.Font && isObsoleteFont(urlPath) {
		return "data:,", true // no browser reads these, and packages often leave them out
	}
	target, err := s.site.Find(ref.URL, dir)
	var url string
	switch {
	case ref.Directive == csp.Frame || ref.Directive == csp.Object:
		err = diag.Errorf("%s cannot be embedded: hosts block frames and objects made from data: URLs", ref.URL).
			WithHelp("show an image with <img>, move a page's content into this one, or serve it from a declared origin")
	case err == nil:
		url, err = urlOf(target)
	}
	// Packages ship rules whose files they leave out, which matters only if the page uses the rule.
	if isLeftOut := target.Path == "" && s.site.IsLibrary(filepath.Join(dir, "sheet")); err != nil && (isLeftOut || isArbitraryValue(ref, text.Value)) {
		s.ledger.Warn(ledger.UnbundledAsset, "", text.Place(ref.Span), err)
	} else if err != nil {
		s.ledger.Fail(text.Place(ref.Span), err)
	}
	return url, err == nil
}

// isArbitraryValue reports whether a URL is in the rule for a class such as bg-[url(a.png)].
// Tailwind makes one of whatever looks like a class, even in a README, so the page may not use it.
func isArbitraryValue(ref markup.Ref, sheet string) bool {
	before := sheet[:ref.Span.Start]
	return ref.Attr == nil && strings.Contains(before[strings.LastIndexByte(before, '}')+1:], `\[url\(`)
}

func isObsoleteFont(path string) bool {
	return layout.Ext(path) == ".eot" || layout.Ext(path) == ".svg"
}

// IsLocal reports whether a reference in text names a file to embed. If it is remote, that is recorded.
func (s *Store) IsLocal(ref markup.Ref, text splice.Text) bool {
	reach := markup.ReachOf(ref.URL)
	if reach == markup.Remote && ref.Role != markup.Icon && ref.Directive != csp.Default { // a prefetch is free to fail
		s.ledger.Remote(ledger.Remote{URL: ref.URL, Directive: ref.Directive, Place: text.Place(ref.Span)})
	}
	return reach == markup.Local && !isPlaceholder(ref.URL)
}

// isPlaceholder reports whether a URL is for a template engine to fill in.
func isPlaceholder(url string) bool {
	return strings.Contains(url, "{{") || strings.Contains(url, "${") || strings.Contains(url, "<%")
}
