package markup

import (
	"regexp"
	"slices"
	"strings"
)

// An Element is one start tag, with its content if that is a script or a style sheet.
type Element struct {
	Name  string // in lower case
	Attrs []Attr // without the repeats that a browser ignores
	// Tag covers the start tag.
	Tag Span
	// EndTag covers the end tag. It is empty if none is written.
	EndTag Span
	// Text is the content of a script or style element, and empty for any other.
	Text Text
	// Outer covers a script or style element with its end tag. For any other, it is Tag.
	Outer Span
	// Parent is the nearest element left open. End tags that are only implied,
	// such as that of a paragraph, close nothing.
	Parent *Element
	// Foreign says that the element is SVG or MathML.
	Foreign bool
	// Inert says that it is in a template, and does nothing until that is used.
	Inert bool
}

// An Attr is one attribute.
type Attr struct {
	Name string // in lower case
	Text
	// Outer covers the name, the value and its quotes.
	Outer Span
}

// Attr returns the attribute of that name, or nil.
func (e *Element) Attr(name string) *Attr {
	for i := range e.Attrs {
		if e.Attrs[i].Name == name {
			return &e.Attrs[i]
		}
	}
	return nil
}

// Has reports whether e has the attribute.
func (e *Element) Has(name string) bool { return e.Attr(name) != nil }

// Get returns the value of an attribute, or "" if there is none.
func (e *Element) Get(name string) string {
	if attr := e.Attr(name); attr != nil {
		return attr.Value
	}
	return ""
}

// Keyword returns the value of an attribute that ignores case and outer space.
func (e *Element) Keyword(name string) string {
	return strings.ToLower(strings.Trim(e.Get(name), whitespace))
}

// HasRel reports whether the rel attribute lists a keyword.
func (e *Element) HasRel(keyword string) bool {
	return slices.Contains(strings.Fields(e.Keyword("rel")), keyword)
}

// A ScriptKind says what a browser does with a script element.
type ScriptKind int

// The kinds of script element.
const (
	NotScript ScriptKind = iota // another element, a data block, or a fallback marked nomodule
	Classic
	Module
	ImportMap
)

var javaScriptType = regexp.MustCompile(
	`^((text|application)/(x-)?(java|ecma)script|text/(javascript1\.[0-5]|jscript|livescript))?$`)

// Script returns the kind of script that e is.
func (e *Element) Script() ScriptKind {
	if e.Name != "script" {
		return NotScript
	}
	switch kind := e.Keyword("type"); {
	case kind == "module":
		return Module
	case kind == "importmap":
		return ImportMap
	case javaScriptType.MatchString(kind) && !e.Has("nomodule"):
		return Classic
	}
	return NotScript
}

// IsStyle reports whether e is a style element that holds CSS.
func (e *Element) IsStyle() bool {
	return e.Name == "style" && (e.Keyword("type") == "" || e.Keyword("type") == "text/css")
}
