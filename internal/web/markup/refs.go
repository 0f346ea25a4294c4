package markup

import (
	"slices"
	"strings"

	"mcpapp/internal/web/csp"
)

// A Ref is a URL that a browser loads. Links, namespaces and metadata are not Refs.
type Ref struct {
	// URL is decoded from HTML and CSS escapes and is clean, but keeps its percent-encoding.
	URL       string
	Directive csp.Directive
	Role      Role
	// Span covers the URL as written in the text that was scanned.
	Span Span
	// Attr is the attribute that holds the URL, if one does, and Part is the
	// span of Attr.Value, or of the CSS text, that another URL would replace.
	// In CSS, that is the whole url() or string.
	Attr *Attr
	Part Span
	// InCSS says that Part is CSS syntax.
	InCSS bool
}

// A Role tells the loads that a view depends on from those that it does not.
type Role int

// The roles of a Ref.
const (
	Needed Role = iota
	Icon        // an icon or a manifest, which a browser does not load for a frame
	Hint        // a preload or prefetch, which only warms the cache
	Spare       // the value of a custom property, which is loaded only if a rule that applies uses it
)

// urlAttrs says which attributes of which elements load what.
var urlAttrs = map[string]map[string]csp.Directive{
	"audio":  {"src": csp.Media},
	"base":   {"href": csp.BaseURI},
	"body":   {"background": csp.Image},
	"embed":  {"src": csp.Object},
	"frame":  {"src": csp.Frame},
	"iframe": {"src": csp.Frame},
	"img":    {"src": csp.Image, "srcset": csp.Image},
	"input":  {"src": csp.Image},
	"link":   {"href": csp.Default, "imagesrcset": csp.Image},
	"object": {"data": csp.Object},
	"script": {"src": csp.Script},
	"source": {"src": csp.Media, "srcset": csp.Image},
	"table":  {"background": csp.Image},
	"td":     {"background": csp.Image},
	"th":     {"background": csp.Image},
	"tr":     {"background": csp.Image},
	"track":  {"src": csp.Media},
	"video":  {"src": csp.Media, "poster": csp.Image},
}

// svgHrefs says what the href, or failing that the xlink:href, of an SVG element loads.
var svgHrefs = map[string]csp.Directive{"feimage": csp.Image, "image": csp.Image, "script": csp.Script, "use": csp.Image}

// svgPaints are the SVG attributes whose value is CSS that may hold a url().
var svgPaints = strings.Fields("clip-path cursor fill filter marker-end marker-mid marker-start mask stroke")

var preloads = map[string]csp.Directive{
	"audio": csp.Media, "fetch": csp.Connect, "font": csp.Font, "image": csp.Image, "script": csp.Script,
	"style": csp.Style, "track": csp.Media, "video": csp.Media, "worker": csp.Worker,
}

// Refs returns every URL in the attributes of e, CSS ones included, with spans
// in the document. For the content of a style element, see [CSSRefs].
func (e *Element) Refs() []Ref {
	var refs []Ref
	for i := range e.Attrs {
		attr := &e.Attrs[i]
		for _, ref := range e.refsIn(attr) {
			ref.Attr, ref.Span = attr, attr.Locate(ref.Span)
			refs = append(refs, ref)
		}
	}
	return refs
}

func (e *Element) refsIn(attr *Attr) []Ref {
	if attr.Name == "style" || e.Foreign && slices.Contains(svgPaints, attr.Name) {
		return CSSRefs(attr.Value)
	}
	directive, role := e.loads(attr.Name)
	if directive == "" {
		return nil
	}
	parts := []Span{{0, len(attr.Value)}}
	if strings.HasSuffix(attr.Name, "srcset") {
		parts = Srcset(attr.Value)
	}
	refs := make([]Ref, len(parts))
	for i, part := range parts {
		refs[i] = Ref{URL: CleanURL(part.In(attr.Value)), Directive: directive, Role: role, Span: part, Part: part}
	}
	return refs
}

// loads returns what an attribute of e loads, or no directive if it loads nothing.
func (e *Element) loads(name string) (csp.Directive, Role) {
	directive := urlAttrs[e.Name][name]
	if e.Foreign {
		directive = ""
		if name == "href" || name == "xlink:href" && !e.Has("href") {
			directive = svgHrefs[e.Name]
		}
	}
	switch {
	case directive == "",
		e.Name == "script" && e.Script() != Classic && e.Script() != Module,
		e.Name == "input" && e.Keyword("type") != "image",
		e.Name == "iframe" && e.Has("srcdoc"):
		return "", Needed
	case e.Name == "link":
		return e.linkLoads()
	}
	return directive, Needed
}

func (e *Element) linkLoads() (csp.Directive, Role) {
	switch {
	case e.HasRel("stylesheet"):
		return csp.Style, Needed
	case e.HasRel("modulepreload"):
		return csp.Script, Hint
	case e.HasRel("preload"):
		return preloads[e.Keyword("as")], Hint
	case e.HasRel("prefetch"):
		return csp.Default, Hint
	case e.HasRel("manifest"):
		return csp.Default, Icon
	case strings.Contains(e.Keyword("rel"), "icon"), e.HasRel("apple-touch-startup-image"):
		return csp.Image, Icon
	}
	return "", Needed
}
