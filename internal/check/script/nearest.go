package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxNearest is how many near misses a failure names.
const maxNearest = 3

func nearest(wanted string, texts []string) []string {
	return nearestBy(wanted, texts, func(text string) string { return text })
}

// nearestBy returns the few items whose text has the most of what is wanted, and then the least else.
// It compares pairs of characters, which suits a word in a long line and a language without spaces.
func nearestBy[T any](wanted string, items []T, textOf func(T) string) []T {
	type rated struct {
		item         T
		shared, size int
	}
	var all []rated
	sought, seen := pairsOf(wanted), map[string]bool{}
	for _, item := range items {
		text, key := textOf(item), fmt.Sprint(item)
		if seen[key] {
			continue
		}
		r := rated{item: item, size: len(text)}
		for pair := range pairsOf(text) {
			if sought[pair] {
				r.shared++
			}
		}
		all, seen[key] = append(all, r), true
	}
	slices.SortStableFunc(all, func(a, b rated) int {
		return cmp.Or(cmp.Compare(b.shared, a.shared), min(a.shared, 1)*cmp.Compare(a.size, b.size))
	})
	var best []T
	for _, r := range all[:min(len(all), maxNearest)] {
		best = append(best, r.item)
	}
	return best
}

func pairsOf(text string) map[[2]rune]bool {
	pairs, last := map[[2]rune]bool{}, ' '
	for _, r := range strings.ToLower(text) {
		pairs[[2]rune{last, r}], last = true, r
	}
	return pairs
}
