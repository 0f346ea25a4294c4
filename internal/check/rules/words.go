package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordsOf splits prose or an identifier into words, in lower case and in the singular.
func wordsOf(text string) []string {
	words := splitWords(text)
	for i, word := range words {
		words[i] = singular(word)
	}
	return words
}

// splitWords splits at anything but letters and digits, and inside camelCase.
func splitWords(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// singular is crude, but gives the two forms of nearly any word one spelling.
func singular(word string) string {
	switch {
	case len(word) <= 2 || strings.HasSuffix(word, "ss"):
		return word
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		return word[:len(word)-len("ies")] + "y"
	case strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "sses"):
		return word[:len(word)-len("es")]
	}
	return strings.TrimSuffix(word, "s")
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range wordsOf(text) {
		set[word] = true
	}
	return set
}

func hasAny(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

// isEnglish reports whether text is surely English.
func isEnglish(text string) bool {
	// The names of tools are English in any language.
	prose := splitWords(strings.Join(slices.DeleteFunc(strings.Fields(text), isIdentifier), " "))
	distinct := func(list []string) int {
		return count(list, func(word string) bool { return slices.Contains(prose, word) })
	}
	words := splitWords(text)
	if accented := count(words, func(word string) bool { return len(word) > utf8.RuneCountInString(word) }); accented*8 > len(words) {
		return false
	}
	return distinct(englishOnly) > distinct(notEnglish) || distinct(englishToo) > 1 && distinct(notEnglish) == 0
}

func isIdentifier(token string) bool { return len(splitWords(token)) > 1 }

func count(words []string, counts func(string) bool) int {
	return len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !counts(word) }))
}
