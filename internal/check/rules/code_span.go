package rules

import (
	"regexp"
	"sync"
	"unicode/utf16"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/markup"
)

// A locator returns each place in a view's HTML that a position from the browser may mean.
// A host writes the document into its frame, and then the browser counts from the start of a
// script and does not say of which.
type locator func(record.Code) []markup.Span

var (
	token       = regexp.MustCompile(`^(?:[\w$]+|\S)`)
	insideAWord = regexp.MustCompile(`^[\w$]{2}`)
)

func locatorOf(view *facts.View) locator {
	type script struct {
		*diag.Source
		start int
	}
	scripts := sync.OnceValue(func() (scripts []script) {
		for _, e := range markup.Parse(view.HTML) {
			if kind := e.Script(); kind == markup.Classic || kind == markup.Module {
				scripts = append(scripts, script{diag.NewSource("", e.Text.Span.In(view.HTML)), e.Text.Span.Start})
			}
		}
		return scripts
	})
	return func(code record.Code) (spans []markup.Span) {
		if code.Line <= 0 {
			return nil
		}
		for _, s := range scripts() {
			at := s.Offset(code.Line, code.Column)
			if code.InDocument {
				if at = byteOffset(view.HTML, code.Column-1) - s.start; at < 0 || at >= len(s.Text) {
					continue
				}
			}
			if word := token.FindString(s.Text[at:]); word != "" && (at == 0 || !insideAWord.MatchString(s.Text[at-1:])) {
				spans = append(spans, markup.Span{Start: at, End: at + len(word)}.Shift(s.start))
			}
		}
		return spans
	}
}

// byteOffset returns where in a text so many UTF-16 code units end.
func byteOffset(text string, units int) int {
	for i, r := range text {
		if units <= 0 {
			return i
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}

// span returns the place of a position, or the zero Span if that is not certain.
func (locate locator) span(code record.Code) markup.Span {
	if spans := locate(code); len(spans) == 1 {
		return spans[0]
	}
	return markup.Span{}
}

func spanOf(view *facts.View, code record.Code) markup.Span { return locatorOf(view).span(code) }
