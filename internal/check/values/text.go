// Package values tells which data is on a screen, and whether other data says as much.
//
// It compares what text means to a reader and not how it is written: letter case,
// punctuation, and the grouping and rounding of numbers make no difference.
package values

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word is a run of letters or of digits, or one character of a script without spaces.
type word struct {
	text       string // in lower case
	start, end int
}

type class int

const (
	other class = iota
	letter
	digit
	ideograph
)

func classOf(r rune) class {
	switch {
	case unicode.IsDigit(r):
		return digit
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		return ideograph
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	}
	return other
}

func wordsOf(text string) []word {
	var words []word
	start, current := 0, other
	flush := func(end int) {
		if current != other {
			words = append(words, word{strings.ToLower(text[start:end]), start, end})
		}
	}
	for i, r := range text {
		if next := classOf(r); next != current || next == ideograph {
			flush(i)
			start, current = i, next
		}
	}
	flush(len(text))
	return words
}

func (w word) class() class {
	r, _ := utf8.DecodeRuneInString(w.text)
	return classOf(r)
}

// keyOf joins words so that equal phrases are equal strings, and a part of a phrase is a substring.
func keyOf(words []word) string {
	var key strings.Builder
	key.WriteByte(' ')
	for _, w := range words {
		key.WriteString(w.text)
		key.WriteByte(' ')
	}
	return key.String()
}

// weight says how unlikely some words are to turn up by chance: about their length in letters.
func weight(words []word) int {
	letters, digits := 0, 0
	for _, w := range words {
		switch w.class() {
		case ideograph:
			letters += 2
		case letter:
			letters += utf8.RuneCountInString(w.text)
		default:
			digits += len(w.text)
		}
	}
	if letters == 0 && len(words) < 3 {
		return 0 // a number, which is compared by value
	}
	return letters + 2*digits
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}

// stockWords are values in all sorts of data, and words on all sorts of screens.
var stockWords = setOf("true false null none yes all text json data error success status type name value item items " +
	"list default auto light dark loading result results the and")

// calendarWords are what writing out a date adds to it.
var calendarWords = setOf("january february march april may june july august september october november december " +
	"jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday " +
	"mon tue wed thu fri sat sun st nd rd th am pm at of utc 年 月 日")
