package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// locateAttrs pairs the attributes that the tokenizer decoded from a start tag
// with their spans, which it does not reveal.
func locateAttrs(document string, tag Span, decoded []html.Attribute) []Attr {
	if len(decoded) == 0 {
		return nil
	}
	unplaced := make(map[string]string, len(decoded))
	for _, attr := range slices.Backward(decoded) { // the first of a name wins
		unplaced[attr.Key] = attr.Val
	}
	attrs := make([]Attr, 0, len(unplaced))
	text := document[:tag.End-1]
	at := skip(text, tag.Start+1, func(b byte) bool { return !isSeparator(b) })
	for at = skip(text, at, isSeparator); at < len(text); at = skip(text, at, isSeparator) {
		attr := scanAttr(text, at)
		at = attr.Outer.End
		if value, ok := unplaced[attr.Name]; ok {
			delete(unplaced, attr.Name)
			attr.Value, attr.encoded = value, value != attr.Span.In(text)
			attrs = append(attrs, attr)
		}
	}
	return attrs
}

func isSeparator(b byte) bool { return isSpace(b) || b == '/' }

// scanAttr reads the attribute at start in a tag that has lost its final ">".
func scanAttr(tag string, start int) Attr {
	// The first character belongs to the name even if it is "=".
	nameEnd := skip(tag, start+1, func(b byte) bool { return !isSeparator(b) && b != '=' })
	attr := Attr{Name: attrName(tag[start:nameEnd]), Outer: Span{start, nameEnd}}
	attr.Span = Span{nameEnd, nameEnd}

	at := skip(tag, nameEnd, isSpace)
	if at == len(tag) || tag[at] != '=' {
		return attr
	}
	at = skip(tag, at+1, isSpace)
	if at < len(tag) && (tag[at] == '"' || tag[at] == '\'') {
		quote := tag[at]
		attr.Span = Span{at + 1, skip(tag, at+1, func(b byte) bool { return b != quote })}
		attr.Outer.End = min(attr.Span.End+1, len(tag))
		return attr
	}
	attr.Span = Span{at, skip(tag, at, func(b byte) bool { return !isSpace(b) })}
	attr.Outer.End = attr.Span.End
	return attr
}

// attrName spells a name as HTML does, lowering only ASCII letters.
func attrName(written string) string {
	name := []byte(written)
	for i, b := range name {
		if 'A' <= b && b <= 'Z' {
			name[i] = b + 'a' - 'A'
		}
	}
	return strings.ReplaceAll(string(name), "\x00", "\uFFFD")
}
