package server

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	accent = regexp.MustCompile(`\pM`)
	word   = regexp.MustCompile(`[\pL\pN]+`)
	plural = regexp.MustCompile(`(ss|sh|ch|x)es$|(..[^s])s$`)
)

// hasWords reports whether text has every word of query, whole.
func hasWords(text, query string) bool {
	have := wordsOf(text)
	return !slices.ContainsFunc(wordsOf(query), func(w string) bool { return !slices.Contains(have, w) })
}

// wordsOf drops letter case, accents and plural endings, so that "Cafés" gives "cafe".
func wordsOf(text string) []string {
	words := word.FindAllString(accent.ReplaceAllString(norm.NFD.String(strings.ToLower(text)), ""), -1)
	for i, w := range words {
		if stem, found := strings.CutSuffix(w, "ies"); found {
			w = stem + "y"
		}
		words[i] = plural.ReplaceAllString(w, "$1$2")
	}
	return words
}
