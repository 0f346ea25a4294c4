package sample

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
)

const (
	// maxSeen bounds the values kept of one result, and maxSeenRows the rows read of one list.
	maxSeen     = 2000
	maxSeenRows = 4
	// idWords end the name of something that a server looks a thing up by.
	idWords = "id key slug code uuid sku"
)

// Seen holds the values in the results of a server's tools, from which arguments for its
// other tools can be taken. The zero value holds none.
type Seen struct{ values []seenValue }

type seenValue struct {
	field
	tool string
	// about has the words of the tool's name and of the value's owner, which say what kind of thing it belongs to.
	about words
	value any
}

// labelled matches "id: A-17" in a text.
var labelled = regexp.MustCompile("(?i)\\b(\\w*(?:id|key|slug|code))\\W{0,2}[:=][ *\"'`]*([\\w.-]*\\w)")

// Add takes in a tool's result.
func (s *Seen) Add(tool protocol.Tool, result protocol.Result) {
	limit := len(s.values) + maxSeen
	var add func(value any, f field)
	add = func(value any, f field) {
		if len(s.values) >= limit || value == "" {
			return
		}
		list, isList := value.([]any)
		if !isList || len(list) > 0 {
			s.values = append(s.values, seenValue{f, tool.Name, slices.Concat(wordsOf(tool.Name), f.owner), value})
		}
		for _, item := range list[:min(len(list), maxSeenRows)] {
			add(item, f)
		}
		for _, name := range sortedKeys(nodeOf(value)) {
			add(nodeOf(value)[name], f.property(name))
		}
	}
	if data := dataOf(result); data != nil {
		add(data, field{})
		return
	}
	for _, match := range labelled.FindAllStringSubmatch(result.Text(), maxSeenRows*maxSeenRows) {
		add(match[2], field{}.property(match[1]))
		if number, ok := decode([]byte(match[2])).(json.Number); ok {
			add(number, field{}.property(match[1]))
		}
	}
}

// matching returns the values that other tools gave for something like a field. They are those of the best match alone.
func (s *Seen) matching(tool protocol.Tool, kind string, f field) (values []any) {
	about, best := slices.Concat(wordsOf(tool.Name), f.owner), 1
	for _, seen := range s.values {
		likeness := seen.likeness(f, about)
		if seen.tool == tool.Name || likeness < best || !mayBe(kind, seen.value) {
			continue
		}
		if likeness > best {
			values, best = nil, likeness
		}
		value := seen.value
		if text, isText := value.(string); isText && f.isQuery() && !seen.isQuery() {
			value, _, _ = strings.Cut(text, " ")
		}
		values = append(values, value)
	}
	return values
}

// likeness grades how well a value suits a field of a tool that is about something. It is 0 if not at all.
func (v seenValue) likeness(f field, about words) int {
	last, isID := f.name.last(), isOneOf(f.name.last(), idWords)
	switch {
	case len(f.name) == 0 || len(v.name) == 0:
		return 0
	case len(f.name) > 1 && v.answersTo(f.name): // ticket_id, from ticketId or a ticket's id
		return 4
	case len(f.name) > 1 && slices.Equal(v.name, words{last}) && slices.Contains(v.about, f.name[len(f.name)-2]):
		return 3
	case len(f.name) == 1 && v.name.last() == last && (len(v.name) == 1 || isID) && about.sharesTopic(slices.Concat(v.about, v.name[:len(v.name)-1])):
		return 3
	case slices.Equal(f.name, v.name):
		return 2
	case isOneOf(v.name.last(), "name "+idWords) && (slices.Equal(f.name, v.owner) || slices.Equal(f.name, v.name[:len(v.name)-1])): // city, from a city's name
		return 2
	case isID && v.name.last() == last && (len(f.name) == 1 || len(v.name) == 1), f.isQuery() && isOneOf(v.name.last(), "title name"):
		return 1
	}
	return 0
}

// sharesTopic reports whether two names have a word in common, other than what any tool's name may have.
func (w words) sharesTopic(other words) bool {
	return slices.ContainsFunc(w, func(word string) bool {
		return slices.Contains(other, word) && !isOneOf(word, "get list show search find render view read by result item data")
	})
}

func (f field) isQuery() bool { return isOneOf(f.name.last(), "query q search keyword term") }
