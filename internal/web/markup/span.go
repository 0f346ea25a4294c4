// Package markup finds what HTML and CSS refer to, and exactly where.
//
// It builds no tree and prints nothing back. Everything it reports has a span
// in the original text, so a caller can point at a fault, or splice in an edit
// and leave every other byte as the author wrote it.
package markup

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Shift returns s moved on by offset bytes.
func (s Span) Shift(offset int) Span { return Span{s.Start + offset, s.End + offset} }

// A Text is an attribute's value or an element's content, as a browser reads it.
type Text struct {
	// Value has its character references decoded.
	Value string
	// Span covers the text as written, without quotes or tags.
	Span Span
	// encoded says that Value differs from what is written.
	encoded bool
}

// Locate turns a span of t.Value into a span of the document. Where decoding
// has moved the offsets, that is all of t.
func (t Text) Locate(part Span) Span {
	if t.encoded {
		return t.Span
	}
	return part.Shift(t.Span.Start)
}

const whitespace = " \t\n\f\r"

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\n' || b == '\f' || b == '\r' }

// skip returns the offset of the first byte, from at on, that does not match.
func skip(text string, at int, matches func(byte) bool) int {
	for at < len(text) && matches(text[at]) {
		at++
	}
	return at
}
