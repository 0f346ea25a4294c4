package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
)

// maxPlaceholderWords is the length beyond which a text is taken to say something.
const maxPlaceholderWords = 30

// resultData is what a result holds beyond its text and its own arguments.
type resultData struct {
	values  []string // strings, and numbers written out
	keys    []string // its own, and those of its arguments
	lengths []string // of its arrays
	// states are the values, booleans too, of the keys that do not just report success.
	states []string
}

func dataOf(call *facts.Call) resultData {
	var data, private, given resultData
	data.add(protocol.As[any](call.Result.StructuredContent))
	for key, value := range call.Result.Meta {
		if key != "ui" && !strings.Contains(key, "/") {
			private.add(protocol.As[any](value))
		}
	}
	// One or two private values are more likely to be a session or a cursor.
	if len(private.values) > 2 {
		data.values, data.keys = append(data.values, private.values...), append(data.keys, private.keys...)
	}
	given.add(protocol.As[any](call.Arguments))
	data.keys = append(data.keys, given.keys...)
	echoed := map[string]bool{}
	for _, value := range given.values {
		echoed[value] = true
	}
	data.values = slices.DeleteFunc(data.values, func(value string) bool {
		return echoed[value] || len(value) < maxQuoted && !slices.ContainsFunc(wordsOf(value), isTelling)
	})
	return data
}

func (d *resultData) add(value any) {
	switch v := value.(type) {
	case string:
		d.values = append(d.values, v)
	case float64:
		d.values = append(d.values, strconv.FormatFloat(v, 'f', -1, 64))
	case []any:
		d.lengths = append(d.lengths, strconv.Itoa(len(v)))
		for _, item := range v {
			d.add(item)
		}
	case map[string]any:
		for key, item := range v {
			d.keys = append(d.keys, key)
			d.add(item)
			switch item.(type) {
			case string, bool:
				if slices.ContainsFunc(wordsOf(key), isTelling) {
					d.states = append(d.states, fmt.Sprint(item))
				}
			}
		}
	}
}

func isTelling(word string) bool { return !emptyWords[word] && !showingWords[word] && !viewWords[word] }

// isPlaceholder reports whether text only says that there is an answer, or where it is.
func isPlaceholder(text string, tool *facts.Tool, data resultData) bool {
	words := wordsOf(text)
	if len(words) > maxPlaceholderWords || strings.Contains(text, "://") || isTerseAnswer(text, data) {
		return false
	}
	announces := hasAny(words, viewWords) || hasAny(words, showingWords)
	// The tool's own subject, and a count of it, are no answer in a text that only announces one.
	subject := []string{tool.Name, tool.Title}
	if announces {
		subject = slices.Concat(subject, data.keys, data.lengths, announcingWords)
	}
	isSubject := wordSet(strings.Join(subject, " "))
	telling := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !isTelling(word) || isSubject[word] })
	return len(telling) == 0 || sendsToView(text) && !mentionsAny(telling, data.values)
}

// isTerseAnswer reports whether text has no telling word and is an answer all the
// same: one of the result's values, or a symbol.
func isTerseAnswer(text string, data resultData) bool {
	isSymbol := func(r rune) bool { return unicode.Is(unicode.So, r) && !strings.ContainsRune("✅✓✔👍", r) }
	return slices.ContainsFunc(data.states, func(state string) bool { return strings.EqualFold(state, text) }) ||
		len(wordsOf(text)) == 0 && strings.ContainsFunc(text, isSymbol)
}

// sendsToView reports whether a text has a phrase like "in the widget", "shown below"
// or "displayed to the user". A lone "above" or "screen" may be part of a real answer.
func sendsToView(text string) bool {
	words := wordsOf(comparison.ReplaceAllString(text, ""))
	phrase := strings.Join(words, " ")
	return strings.Contains(phrase, "the widget") ||
		hasAny(words, showingWords) && (hasAny(words, viewWords) || strings.Contains(phrase, "to the user"))
}

// mentionsAny reports whether any of the words is a number, or is in one of the values.
func mentionsAny(words, values []string) bool {
	if slices.ContainsFunc(words, func(word string) bool { return strings.ContainsAny(word, "0123456789") }) {
		return true
	}
	return slices.ContainsFunc(values, func(value string) bool {
		return slices.ContainsFunc(wordsOf(value), func(word string) bool { return slices.Contains(words, word) })
	})
}
