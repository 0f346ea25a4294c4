package loads

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"mcpapp/internal/web/markup"
)

// jsxLoaders are the tags that are taken for elements in a call like h("img", { src }).
var jsxLoaders = strings.Fields("audio iframe img link script video")

// element returns a stand-in for the element that expr is known to be, or nil.
// It gathers the attributes that the script sets.
func (r *scriptReader) element(expr js.IExpr) *markup.Element {
	source := r.value(expr)
	if r.elements[source] == nil {
		if tag := r.tagOf(source); tag != "" {
			r.elements[source] = &markup.Element{Name: tag}
		}
	}
	return r.elements[source]
}

func (r *scriptReader) tagOf(expr js.IExpr) string {
	callee, args := invocation(expr)
	name := r.text(argument(args, 0)).value
	switch r.builtin(callee) {
	case "Image":
		return "img"
	case "Audio":
		return "audio"
	case "document.createElement":
		return strings.ToLower(name)
	case "document.getElementById":
		return r.tagByID(name)
	case "document.querySelector":
		if id, ok := strings.CutPrefix(name, "#"); ok {
			return r.tagByID(id)
		}
	}
	return ""
}

func (r *scriptReader) tagByID(id string) string {
	if e := r.byID[id]; e != nil {
		return e.Name
	}
	return ""
}

// set notes that a property or an attribute of target is given a value.
func (r *scriptReader) set(target js.IExpr, name string, value js.IExpr) {
	if name == "innerHTML" || name == "outerHTML" {
		r.readFragment(r.text(value))
	} else if e := r.element(target); e != nil {
		r.addAttr(e, name, value)
	} else if name == "src" && !r.isPlainObject(target) {
		r.unsure(r.text(value).value)
	}
}

func (s *script) isPlainObject(expr js.IExpr) bool {
	_, ok := s.value(expr).(*js.ObjectExpr)
	return ok
}

// elementMaker matches the names that compilers and libraries give the function that makes an element.
var elementMaker = regexp.MustCompile(`^_*(?:h|jsx(?:s|DEV)?|create\w*(?:Element|VNode|Block))\d*$`)

// makesElement reports whether a call like f("img", { src }) makes one. It may as well log an event, so
// the function's name must say so, or else a property that only an element has.
func makesElement(function string, properties js.IExpr) bool {
	object, ok := properties.(*js.ObjectExpr)
	return ok && (elementMaker.MatchString(function) || slices.ContainsFunc(object.List, func(p js.Property) bool {
		return p.Name != nil && slices.Contains(strings.Fields("alt class className style controls"), string(p.Name.Literal.Data))
	}))
}

func (r *scriptReader) setAll(e *markup.Element, properties js.IExpr) {
	object, ok := properties.(*js.ObjectExpr)
	if e == nil || !ok {
		return
	}
	for _, property := range object.List {
		if property.Name != nil && !property.Name.IsComputed() {
			r.addAttr(e, string(property.Name.Literal.Data), property.Value)
		}
	}
}

func (r *scriptReader) addAttr(e *markup.Element, name string, value js.IExpr) {
	t := r.text(value)
	e.Attrs = append(e.Attrs, markup.Attr{Name: strings.ToLower(name), Text: markup.Text{Value: t.value, Span: r.inner(t.token)}})
}

// readBuilt notes the loads of an element once all its attributes are known. Only
// whole URLs count: libraries hold patterns for icons and tiles that few apps ever ask for.
func (r *scriptReader) readBuilt(e *markup.Element) {
	loaded := map[*markup.Attr]bool{}
	for _, ref := range refsOf(e) {
		if inlineURL(ref.URL) == nil && !strings.Contains(ref.URL, hole) {
			r.load(ref.URL, ref.Directive, ref.Attr.Span)
			loaded[ref.Attr] = true
		}
	}
	for i := range e.Attrs {
		if attr := &e.Attrs[i]; attr.Name == "src" && !loaded[attr] {
			r.unsure(attr.Value)
		}
	}
}

// readFragment notes the loads of HTML that a script puts into the page.
func (r *scriptReader) readFragment(html text) {
	for _, e := range markup.Parse(html.value) {
		if e.Name == "script" { // one that is inserted as HTML never loads
			continue
		}
		for _, ref := range refsOf(e) {
			r.load(ref.URL, ref.Directive, r.find(html, ref.URL))
		}
	}
}
