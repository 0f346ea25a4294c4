package diag

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// Sources are often minified, so an excerpt is a window of this many bytes.
const (
	windowContext = 36
	windowText    = 72
)

// markEvery spaces the marks inside a long line, in bytes. It bounds the work
// of finding a column, so a megabyte line with many faults stays linear.
const markEvery = 4096

// A Source is a named text in which byte offsets can be turned into places.
// It is safe for concurrent use, and costs nothing until a place is asked for.
type Source struct {
	Name  string
	Text  string
	marks func() []mark
}

// A mark is a known position: the start of a line, or a point within a long one.
type mark struct {
	offset, line, column int
}

// NewSource returns a Source. Its name is shown as given: see [DisplayPath].
func NewSource(name, text string) *Source {
	return &Source{Name: name, Text: text, marks: sync.OnceValue(func() []mark { return marksOf(text) })}
}

func marksOf(text string) []mark {
	at := mark{line: 1, column: 1}
	marks := []mark{at}
	for lastMarked := 0; at.offset < len(text); {
		at = at.next(text)
		if at.column == 1 || at.offset-lastMarked >= markEvery {
			marks, lastMarked = append(marks, at), at.offset
		}
	}
	return marks
}

// next returns the position one character on. LF, CRLF and CR each end a line.
func (m mark) next(text string) mark {
	r, size := utf8.DecodeRuneInString(text[m.offset:])
	m.offset += size
	if r == '\n' || r == '\r' && !strings.HasPrefix(text[m.offset:], "\n") {
		return mark{m.offset, m.line + 1, 1}
	}
	m.column += utf16.RuneLen(r)
	return m
}

// lastMark returns the last mark that is not past a position.
func (s *Source) lastMark(isPast func(mark) bool) mark {
	marks := s.marks()
	i, _ := slices.BinarySearchFunc(marks, 0, func(m mark, _ int) int {
		if isPast(m) {
			return 1
		}
		return -1
	})
	return marks[max(i-1, 0)]
}

// Place returns the place of the bytes from start up to end.
func (s *Source) Place(start, end int) Place {
	start = min(max(start, 0), len(s.Text))
	at := s.lastMark(func(m mark) bool { return m.offset > start })
	for at.offset < start {
		at = at.next(s.Text)
	}
	end = min(max(end, at.offset), len(s.Text))
	return Place{File: s.Name, Line: at.line, Column: at.column, Excerpt: s.excerpt(at.offset, end)}
}

// Offset is the inverse of Place: it returns the byte offset of a line and a
// column, both counted from 1. A column past the line's end gives that end.
func (s *Source) Offset(line, column int) int {
	at := s.lastMark(func(m mark) bool { return m.line > line || m.line == line && m.column > column })
	for at.offset < len(s.Text) && (at.line < line || at.column < column && !isLineEnd(s.Text[at.offset])) {
		at = at.next(s.Text)
	}
	return at.offset
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func (s *Source) excerpt(start, end int) Excerpt {
	excerpt := Excerpt{Before: lineTail(s.Text[:start], windowContext)}
	text, whole := lineHead(s.Text[start:end], windowText)
	excerpt.Text = text
	if whole {
		excerpt.After, _ = lineHead(s.Text[end:], windowContext)
	}
	return excerpt
}

// lineHead returns the first line of text, cut to limit bytes, and whether that is all of text.
func lineHead(text string, limit int) (head string, whole bool) {
	head = text[:min(len(text), limit)]
	if i := strings.IndexAny(head, "\r\n"); i >= 0 {
		return head[:i], false
	}
	if len(head) < len(text) && !isLineEnd(text[len(head)]) {
		return strings.ToValidUTF8(head, "") + "…", false
	}
	return head, len(head) == len(text)
}

// lineTail returns the last line of text, cut to limit bytes, without its indentation.
func lineTail(text string, limit int) string {
	cut := max(len(text)-limit, 0)
	tail := text[cut:]
	if i := strings.LastIndexAny(tail, "\r\n"); i >= 0 {
		return strings.TrimLeft(tail[i+1:], " \t")
	}
	if cut > 0 && !isLineEnd(text[cut-1]) {
		return "…" + strings.ToValidUTF8(tail, "")
	}
	return strings.TrimLeft(tail, " \t")
}
