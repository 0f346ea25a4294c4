package sample

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// lookaround matches an assertion that holds no group, or only flat ones.
var lookaround = regexp.MustCompile(`\(\?<?[=!](?:\\.|[^()\\]|\((?:\\.|[^()\\])*\))*\)`)

// withoutLookarounds returns a JavaScript pattern as Go can read it. It then admits more, so a value still has to be checked.
func withoutLookarounds(pattern string) string { return lookaround.ReplaceAllString(pattern, "") }

// matching returns a string that matches a pattern, and whose length is acceptable.
func matching(pattern string, turn int, acceptable func(length int) bool) (string, bool) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", false
	}
	for _, repeats := range []int{3, 1, 2, 4, 5, 6, 8, 12, 16, 24, 32, 64, 0} {
		w := patternWriter{turn: turn, repeats: repeats}
		if w.write(parsed); w.Len() <= maxText && acceptable(utf8.RuneCountInString(w.String())) {
			return w.String(), true
		}
	}
	return "", false
}

type patternWriter struct {
	strings.Builder
	turn int
	// repeats is how often a character is repeated where the pattern leaves that open.
	repeats int
}

func (w *patternWriter) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		w.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		w.WriteRune(w.pick(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.WriteRune('a')
	case syntax.OpAlternate:
		w.write(re.Sub[w.turn%len(re.Sub)])
	case syntax.OpConcat, syntax.OpCapture:
		for _, part := range re.Sub {
			w.write(part)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		for i := w.count(re); i > 0 && w.Len() <= maxText; i-- {
			w.write(re.Sub[0])
		}
	}
}

func (w *patternWriter) count(re *syntax.Regexp) int {
	count := w.repeats
	if part := re.Sub[0]; len(part.Sub) > 0 { // repeats of repeats would multiply
		count = 0
	}
	switch {
	case re.Op == syntax.OpPlus:
		return max(count, 1)
	case re.Op == syntax.OpRepeat && re.Max >= 0:
		return min(max(count, re.Min), re.Max)
	}
	return max(count, re.Min)
}

// pick returns a character from a class, which is a list of ranges. It prefers letters and digits.
func (w *patternWriter) pick(class []rune) rune {
	for _, liked := range []string{"abc", "ABC", "123", "0-_. "} {
		for i := range liked {
			r := rune(liked[(i+w.turn)%len(liked)])
			for j := 0; j < len(class); j += 2 {
				if class[j] <= r && r <= class[j+1] {
					return r
				}
			}
		}
	}
	if len(class) == 0 {
		return utf8.RuneError
	}
	return class[0]
}
