package entry

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

var envPlaceholder = regexp.MustCompile(`%[A-Z]\w+%`)

// substituteEnv fills in %VITE_NAME% and the like, and leaves any other name alone.
func substituteEnv(document splice.Text, env map[string]any) splice.Text {
	var edits splice.Edits
	for _, match := range envPlaceholder.FindAllStringIndex(document.Value, -1) {
		span := markup.Span{Start: match[0], End: match[1]}
		if value, ok := env[strings.Trim(span.In(document.Value), "%")]; ok {
			edits.Set(span, fmt.Sprint(value))
		}
	}
	return edits.Apply(document)
}

var baseTag = regexp.MustCompile(`<(?i:base)\s`)

// applyBase makes the page's URLs start from where its base element says.
func (p *page) applyBase(document splice.Text) splice.Text {
	if !baseTag.MatchString(document.Value) {
		return document
	}
	elements := markup.Parse(document.Value)
	base := find(elements, "base")
	if base == nil {
		return document
	}
	switch href := markup.CleanURL(base.Get("href")); markup.ReachOf(href) {
	case markup.Remote:
		return absolutize(document, elements, markup.ParseRemote(href))
	case markup.Local:
		urlPath, _, _ := layout.Split(href)
		folder, _ := path.Split(urlPath)
		if strings.HasPrefix(folder, "/") {
			p.Site.Dir = p.Site.RootOf(folder)
		}
		p.Site.Dir = filepath.Join(p.Site.Dir, folder)
	}
	return document
}

// absolutize writes out the URLs that a remote base makes remote, so that none is taken for a file.
func absolutize(document splice.Text, elements []*markup.Element, base *url.URL) splice.Text {
	var edits splice.Edits
	resolve := func(ref markup.Ref, at markup.Span) {
		relative, err := url.Parse(ref.URL)
		if err == nil && base != nil && markup.ReachOf(ref.URL) == markup.Local && at.In(document.Value) == ref.URL {
			edits.Set(at, base.ResolveReference(relative).String())
		}
	}
	for _, e := range elements {
		for _, ref := range e.Refs() {
			resolve(ref, ref.Span)
		}
		if e.IsStyle() {
			for _, ref := range markup.CSSRefs(e.Text.Value) {
				resolve(ref, e.Text.Locate(ref.Span))
			}
		}
	}
	return edits.Apply(document)
}

var codeDirective = regexp.MustCompile(`(?:default|script|style)-src[^;]*`)

func (p *page) meta(e *markup.Element) {
	switch {
	case e.Has("charset") && e.Keyword("charset") != "utf-8": // whatever the entry was, the bundle is UTF-8
		p.edits.Set(e.Attr("charset").Outer, inline.Attr("charset", "utf-8"))
	case e.Keyword("http-equiv") == "content-type" && e.Has("content") && !strings.Contains(e.Keyword("content"), "utf-8"):
		p.edits.Set(e.Attr("content").Outer, inline.Attr("content", "text/html; charset=utf-8"))
	case e.Keyword("http-equiv") == "content-security-policy" && forbidsInline(e.Keyword("content")):
		p.fail(e.Tag, diag.Errorf("the page's own policy would block the scripts and styles that are inlined in it").
			WithHelp("remove this element: a host sets the policy, from _meta.ui.csp"))
	}
}

func forbidsInline(policy string) bool {
	allows := map[string]bool{"default-src": true}
	for _, directive := range codeDirective.FindAllString(policy, -1) {
		allows[strings.Fields(directive)[0]] = strings.Contains(directive, "'unsafe-inline'")
	}
	for _, name := range []string{"script-src", "style-src"} {
		if allowed, set := allows[name]; set && !allowed || !set && !allows["default-src"] {
			return true
		}
	}
	return false
}

// checkSrcdoc refuses a file named by a document that is written in an attribute.
func (p *page) checkSrcdoc(e *markup.Element) {
	srcdoc := e.Attr("srcdoc")
	if e.Name != "iframe" || srcdoc == nil {
		return
	}
	inner := p.document.Part(srcdoc.Text)
	for _, nested := range markup.Parse(srcdoc.Value) {
		for _, ref := range nested.Refs() {
			if p.Assets.IsLocal(ref, inner) {
				p.Ledger.Fail(inner.Place(ref.Span), diag.Errorf("%s is named in a srcdoc, where files are not embedded", ref.URL).
					WithHelp("write its content into the srcdoc, or build the frame from a script that imports it"))
			}
		}
	}
}
