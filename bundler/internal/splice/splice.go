// Package splice edits text while remembering where each byte came from, so
// that a fault found at any stage of a build is shown in the author's file.
package splice

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// An Origin turns a span of a text into a place in a source file.
type Origin func(markup.Span) diag.Place

// A Text is a string with its origin, which is nil for text that the bundler made up.
type Text struct {
	Value  string
	Origin Origin
}

// File returns the content of the file at path as a Text.
func File(path, content string) Text {
	source := lazySource(path, content)
	return Text{content, func(span markup.Span) diag.Place { return source().Place(span.Start, span.End) }}
}

// Plain returns a Text with no origin of its own.
func Plain(value string) Text { return Text{Value: value} }

// Place returns the place that a span of t came from.
func (t Text) Place(span markup.Span) diag.Place {
	if t.Origin == nil {
		return diag.Place{}
	}
	return t.Origin(span)
}

// Part returns an attribute's value or an element's content, given that t is the document.
func (t Text) Part(part markup.Text) Text {
	return Text{part.Value, func(span markup.Span) diag.Place { return t.Place(part.Locate(span)) }}
}

// Edits is a set of changes to one text. The zero value is empty.
type Edits struct{ list []edit }

type edit struct {
	span markup.Span
	with Text
}

// Replace puts texts in place of a span. Those without an origin take that of the span.
func (e *Edits) Replace(span markup.Span, texts ...Text) {
	for _, text := range texts {
		e.list = append(e.list, edit{span, text})
	}
}

// Set is Replace for one plain string.
func (e *Edits) Set(span markup.Span, value string) { e.Replace(span, Plain(value)) }

// Insert adds texts at an offset, after any that were inserted there before.
func (e *Edits) Insert(at int, texts ...Text) { e.Replace(markup.Span{Start: at, End: at}, texts...) }

// Apply returns text with the edits made. Of two that overlap, the one that starts first wins.
func (e *Edits) Apply(text Text) Text {
	if len(e.list) == 0 {
		return text
	}
	slices.SortStableFunc(e.list, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(a.span.End, b.span.End))
	})
	var pieces []Text
	var done markup.Span
	for _, edit := range e.list {
		if edit.span.Start < done.End && edit.span != done {
			continue
		}
		if edit.with.Origin == nil {
			edit.with.Origin = func(markup.Span) diag.Place { return text.Place(edit.span) }
		}
		pieces = append(pieces, text.slice(done.End, max(done.End, edit.span.Start)), edit.with)
		done = edit.span
	}
	return join(append(pieces, text.slice(done.End, len(text.Value))))
}

func (t Text) slice(start, end int) Text {
	return Text{t.Value[start:end], func(span markup.Span) diag.Place { return t.Place(span.Shift(start)) }}
}

func join(pieces []Text) Text {
	values, starts := make([]string, len(pieces)), make([]int, len(pieces))
	size := 0
	for i, piece := range pieces {
		values[i], starts[i] = piece.Value, size
		size += len(piece.Value)
	}
	return Text{strings.Join(values, ""), func(span markup.Span) diag.Place {
		i := max(sort.SearchInts(starts, span.Start+1)-1, 0)
		span = span.Shift(-starts[i])
		span.End = min(span.End, len(pieces[i].Value))
		return pieces[i].Place(span)
	}}
}
