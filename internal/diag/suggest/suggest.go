// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to word, if any is close enough to be a
// likely slip. Letter case, hyphens and underscores make no difference.
func Nearest(word string, candidates []string) (nearest string, ok bool) {
	word = fold(word)
	limit := max(len(word)/3, 1)
	if len(word) >= 4 {
		limit = max(limit, 2) // two swapped letters are two edits
	}
	for _, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(word, fold(candidate)); distance <= limit {
			nearest, ok, limit = candidate, true, distance-1
		}
	}
	return nearest, ok
}

// Help returns advice for a word that is none of the candidates: the nearest
// one, or else all of them.
func Help(word string, candidates []string) string {
	if nearest, ok := Nearest(word, candidates); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of: " + strings.Join(candidates, ", ")
}

var separators = strings.NewReplacer("-", "", "_", "")

func fold(word string) string { return separators.Replace(strings.ToLower(word)) }
