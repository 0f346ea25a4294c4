package loads

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/importmap"
	"mcpapp/internal/web/markup"
)

// Parse reads an HTML document. Any text is one, so it cannot fail.
func Parse(html string) *Page {
	r := newReader(html)
	elements := slices.DeleteFunc(markup.Parse(html), r.unusedTemplates())
	r.findBase(elements)
	for _, e := range elements {
		r.readElement(e)
	}
	for _, s := range r.scripts {
		r.readScript(s)
	}
	r.readLinks(elements)
	return r.finish()
}

// finish returns what has been read, in order.
func (r *reader) finish() *Page {
	slices.SortStableFunc(r.Loads, func(a, b Load) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(r.Uses, func(a, b Use) int { return cmp.Compare(a.Start, b.Start) })
	return new(r.Page)
}

type reader struct {
	Page
	html      string
	base      *url.URL
	byID      map[string]*markup.Element
	scripts   []*script
	redefined map[string]bool
	imports   *importmap.Map
	// badImportMap says that a map is malformed, so what its author meant to import is not known.
	badImportMap bool
}

// pagePath is where a view is taken to be. A host serves it at a path of its own
// choosing, so only a scope for the page's folder or for the root can apply.
const pagePath = "/"

func newReader(html string) *reader {
	return &reader{html: html, byID: map[string]*markup.Element{}, redefined: map[string]bool{}, imports: importmap.New(pagePath, "/")}
}

// unusedTemplates returns a test, to be given elements in order, for those in a
// template whose ID nothing else mentions.
func (r *reader) unusedTemplates() func(*markup.Element) bool {
	const maxSearches = 100 // each reads the whole document
	unused, searches := map[*markup.Element]bool{}, 0
	return func(e *markup.Element) bool {
		if id := e.Get("id"); e.Name == "template" && id != "" && !e.Has("shadowrootmode") && searches < maxSearches {
			searches++
			unused[e] = !strings.Contains(r.html[:e.Tag.Start], id) && !strings.Contains(r.html[e.Tag.End:], id)
		}
		if unused[e.Parent] {
			unused[e] = true
		}
		return unused[e]
	}
}

func (r *reader) findBase(elements []*markup.Element) {
	i := slices.IndexFunc(elements, func(e *markup.Element) bool { return e.Name == "base" && e.Has("href") && !e.Inert })
	if i < 0 {
		return
	}
	if ref := elements[i].Refs(); len(ref) > 0 && markup.ReachOf(ref[0].URL) == markup.Remote {
		r.load(ref[0].URL, csp.BaseURI, ref[0].Span)
		r.base = markup.ParseRemote(ref[0].URL)
	}
}

func (r *reader) noteID(e *markup.Element) {
	if id := e.Get("id"); id != "" && r.byID[id] == nil {
		r.byID[id] = e
	}
}

func (r *reader) readElement(e *markup.Element) {
	r.noteID(e)
	for _, ref := range refsOf(e) {
		r.load(ref.URL, ref.Directive, ref.Span)
	}
	for _, attr := range e.Attrs {
		if strings.HasPrefix(attr.Name, "on") && strings.Contains(attr.Value, "(") {
			r.addScript(attr.Text, EventHandler)
		}
	}
	if e.Has("src") {
		return
	}
	switch e.Script() {
	case markup.Classic:
		r.addScript(e.Text, ClassicScript)
	case markup.Module:
		r.addScript(e.Text, ModuleScript)
	case markup.ImportMap:
		doc, err := importmap.Parse(e.Text.Value)
		r.imports.Add(doc)
		r.badImportMap = r.badImportMap || err != nil
	}
}

// refsOf returns what an element and its style sheet make a frame request.
func refsOf(e *markup.Element) []markup.Ref {
	refs := neededBy(e)
	if e.IsStyle() {
		for _, ref := range markup.CSSRefs(e.Text.Value) {
			if ref.Role != markup.Spare {
				ref.Span = e.Text.Locate(ref.Span)
				refs = append(refs, ref)
			}
		}
	}
	if srcdoc := e.Attr("srcdoc"); srcdoc != nil && e.Name == "iframe" { // its document inherits the policy
		for _, inner := range markup.Parse(srcdoc.Value) {
			for _, ref := range neededBy(inner) {
				ref.Attr, ref.Span = srcdoc, srcdoc.Locate(ref.Span)
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

func neededBy(e *markup.Element) []markup.Ref {
	return slices.DeleteFunc(e.Refs(), func(ref markup.Ref) bool {
		isPrefetch := ref.Directive == csp.Default
		return ref.Role == markup.Icon || isPrefetch || ref.Directive == csp.BaseURI
	})
}

func (r *reader) addScript(code markup.Text, kind ScriptKind) {
	s, err := parseScript(code.Value, code.Span.Start, kind, r.redefined)
	if err == nil {
		r.scripts = append(r.scripts, s)
	} else if kind != EventHandler { // an attribute such as "once" need not be code
		r.Unread = append(r.Unread, code.Span)
	}
}

// readLinks notes the links that need a popup or a download, provided that no
// script could take their clicks over.
func (r *reader) readLinks(elements []*markup.Element) {
	var uses []Use
	for _, e := range elements {
		switch {
		case e.Name == "script" && e.Has("src"):
			return
		case e.Name != "a" || !e.Has("href"):
		case e.Has("download"):
			uses = append(uses, Use{e.Attr("download").Outer, feature.Download, "a download link"})
		case e.Keyword("target") == "_blank":
			uses = append(uses, Use{e.Attr("target").Outer, feature.Popup, `target="_blank"`})
		}
	}
	if len(uses) > 0 && !strings.Contains(r.html, "click") && !strings.Contains(r.html, "Click") {
		r.Uses = append(r.Uses, uses...)
	}
}

// load notes a request for a URL, unless too little of it is known to judge it.
func (r *reader) load(written string, directive csp.Directive, span markup.Span) {
	known, ok := knownPart(markup.CleanURL(written))
	if !ok {
		r.unsure(written)
		return
	}
	load := Load{Span: span, Directive: directive, Written: strings.ReplaceAll(written, hole, Computed)}
	switch markup.ReachOf(known) {
	case markup.Remote:
		if load.URL = markup.ParseRemote(known); load.URL == nil {
			return
		}
	case markup.Local:
		if relative, err := url.Parse(known); err == nil && r.base != nil && !relative.IsAbs() {
			load.URL, load.Base = r.base.ResolveReference(relative), r.base
		}
	case markup.Contained:
		if load.URL = inlineURL(known); load.URL == nil {
			return
		}
	}
	r.Loads = append(r.Loads, load)
}

// unsure notes a URL that may be requested, if its start is written out.
func (r *reader) unsure(written string) {
	if !strings.HasPrefix(written, hole) && inlineURL(written) == nil {
		r.Unsure = append(r.Unsure, strings.ReplaceAll(written, hole, Computed))
	}
}

// inlineURL returns the scheme of a data: or blob: URL, and nil for any other.
func inlineURL(text string) *url.URL {
	if scheme := strings.ToLower(text[:min(len(text), len("data:"))]); scheme == "data:" || scheme == "blob:" {
		return &url.URL{Scheme: strings.TrimSuffix(scheme, ":")}
	}
	return nil
}

// placeholders open a part that a script or a template engine fills in.
var placeholders = []string{hole, "{{", "{%", "${", "<%", "<?"}

// knownPart returns a URL up to its first placeholder, and whether that much
// decides where the request goes.
func knownPart(written string) (known string, ok bool) {
	if inlineURL(written) != nil {
		return written, true
	}
	known = written
	for _, placeholder := range placeholders {
		known, _, _ = strings.Cut(known, placeholder)
	}
	if known == written {
		return known, true
	}
	if markup.ReachOf(known) != markup.Remote {
		return known, strings.Contains(strings.TrimPrefix(known, "/"), "/") || strings.Contains(known, "?")
	}
	_, authority, _ := strings.Cut(known, "//")
	if strings.ContainsAny(authority, "/?#") {
		return known, true
	}
	// In `${API}${path}` a whole origin comes first; in `https://tile${n}.example.com` it does not.
	rest := strings.ReplaceAll(written[len(known):], hole, "")
	return known, strings.Contains(authority, ".") && strings.TrimRight(authority, ".-:") == authority &&
		(rest == "" || rest[0] == '?')
}
