package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func TestPlace(t *testing.T) {
	long := strings.Repeat("x", 3*markEvery)
	for _, test := range []struct {
		name, text, fault string
		line, column      int
		excerpt           Excerpt
	}{
		{"first line", "let a = b;\nmore", "b", 1, 9, Excerpt{"let a = ", "b", ";"}},
		{"CRLF", "one\r\n  two three\r\n", "two", 2, 3, Excerpt{"", "two", " three"}},
		{"lone CR", "one\rtwo", "two", 2, 1, Excerpt{"", "two", ""}},
		{"UTF-16 columns", "é😀 here", "here", 1, 5, Excerpt{"é😀 ", "here", ""}},
		{"over two lines", "a {\nb }", "{\nb", 1, 3, Excerpt{"a ", "{", ""}},
		{
			"minified", long + "FAULT" + long, "FAULT", 1, len(long) + 1,
			Excerpt{"…" + long[:windowContext], "FAULT", long[:windowContext] + "…"},
		},
		{"long fault", "<" + long + ">", long, 1, 2, Excerpt{"<", long[:windowText] + "…", ""}},
	} {
		t.Run(test.name, func(t *testing.T) {
			start := strings.Index(test.text, test.fault)
			source := NewSource("f", test.text)
			want := Place{"f", test.line, test.column, test.excerpt}
			if got := source.Place(start, start+len(test.fault)); got != want {
				t.Errorf("Place = %+v, want %+v", got, want)
			}
			if got := source.Offset(test.line, test.column); got != start {
				t.Errorf("Offset = %d, want %d", got, start)
			}
		})
	}
}

func TestOffsetOutOfRange(t *testing.T) {
	source := NewSource("f", "ab\ncd")
	for _, test := range []struct{ line, column, want int }{{1, 99, 2}, {9, 1, 5}, {0, 0, 0}} {
		if got := source.Offset(test.line, test.column); got != test.want {
			t.Errorf("Offset(%d, %d) = %d, want %d", test.line, test.column, got, test.want)
		}
	}
}

func FuzzPlace(f *testing.F) {
	f.Add("a\nb😀c\n", 7, 8)
	f.Add("\xff\r\n", -1, 99)
	f.Fuzz(func(t *testing.T, text string, start, end int) {
		place := NewSource("f", text).Place(start, end)
		if start < 0 || start > len(text) || !utf8.ValidString(text[:start]) || !utf8.ValidString(text) || strings.Contains(text, "\r") {
			return // it only has to survive these
		}
		lines := strings.Split(text[:start], "\n")
		column := len(utf16.Encode([]rune(lines[len(lines)-1]))) + 1
		if place.Line != len(lines) || place.Column != column {
			t.Errorf("got %d:%d, want %d:%d", place.Line, place.Column, len(lines), column)
		}
	})
}

func TestFrom(t *testing.T) {
	inner := Errorf("reading: %w", fs.ErrNotExist).WithHelp("create it")
	err := fmt.Errorf("loading: %w", Errorf("%w", inner).At(Place{File: "f", Line: 2}))
	want := []Diagnostic{{
		Severity: Error, Message: "loading: reading: file does not exist", Help: "create it", Place: Place{File: "f", Line: 2},
	}}
	if got := From(err); !reflect.DeepEqual(got, want) {
		t.Errorf("From = %+v, want %+v", got, want)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}

	list := List{{Message: "one", Tool: "t"}, {Message: "two", Place: Place{File: "f", Line: 1, Column: 2}}}
	if got := From(fmt.Errorf("building: %w", list)); !reflect.DeepEqual(got, []Diagnostic(list)) {
		t.Errorf("From = %+v, want the list", got)
	}
	if got, want := list.Error(), "tool \"t\": one\nf:1:2: two"; got != want {
		t.Errorf("Error = %q, want %q", got, want)
	}
}
