package sample

import (
	"regexp"
	"slices"
	"strings"
)

// A field is the place for which a value is wanted.
type field struct {
	// name has the words of the property's name, and owner those of the property that holds it.
	name, owner words
	// key is the name as it is written, and note the description of the list that holds an item.
	key, note string
	// item is set for an item of the list that has the name, and listed for anything within a list.
	item, listed bool
	// row tells the rows of lists apart.
	row   int
	depth int
	// refs are those that were followed on the way here, and again says that one was followed twice.
	refs  []string
	again bool
}

func (f field) property(name string) field {
	f.name, f.owner, f.key, f.note, f.item = wordsOf(name), f.name, name, "", false
	f.depth++
	return f
}

func (f field) element(index, count int) field {
	f.item, f.listed, f.row = true, true, f.row*count+index
	f.depth++
	return f
}

// answersTo reports whether a name is the field's, as "ticketId" is that of the id of a ticket.
func (f field) answersTo(name words) bool {
	return slices.Equal(name, f.name) || slices.Equal(name, slices.Concat(f.owner, f.name))
}

// words are the parts of a name, in lower case and in the singular.
type words []string

var wordPattern = regexp.MustCompile(`\p{Lu}+s?\b|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)

func wordsOf(name string) words {
	var all words
	for _, word := range wordPattern.FindAllString(strings.ReplaceAll(name, "_", " "), -1) {
		all = append(all, singular(strings.ToLower(word)))
	}
	return all
}

func singular(word string) string {
	switch {
	case word == "series", len(word) < 3, strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), strings.HasSuffix(word, "is"), word == "has":
		return word
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "ches"), word == "statuses":
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}

// last returns the word that says what a thing is, or "".
func (w words) last() string {
	if len(w) == 0 {
		return ""
	}
	return w[len(w)-1]
}

// has reports whether any of the words is in a list, which is separated by spaces.
func (w words) has(list string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return isOneOf(word, list) })
}

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// isSetback reports whether a field would tell of a failure, or of more to come, by holding anything.
func (f field) isSetback() bool {
	return isOneOf(f.name.last(), "error err failure exception warning cursor") || slices.Equal(f.name, words{"error", "message"}) ||
		slices.Equal(f.name, words{"error", "code"}) || f.name.has("next") && f.name.has("page token offset")
}
