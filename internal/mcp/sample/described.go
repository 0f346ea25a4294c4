package sample

import (
	"encoding/json"
	"regexp"
	"strings"

	"mcpapp/internal/mcp/protocol"
)

var (
	// lead matches the words before an example.
	lead = regexp.MustCompile(`(?i)\b(?:e\.g\b\.?|eg\b\.?|for example|for instance|examples?\b|such as|like\b|one of|defaults?\b(?: to| is)?)[:,\s]*`)
	// quoted matches a value in quotes. An apostrophe within a word starts none.
	quoted = regexp.MustCompile("\"([^\"\n]+)\"|`([^`\n]+)`|“([^”\n]+)”|\\B'([^'\n]+)'\\B")
	// sentenceEnd and separator cut up examples that are not in quotes.
	sentenceEnd = regexp.MustCompile(`[;)\n]|\.(?:\s|$)`)
	separator   = regexp.MustCompile(`,\s+(?:or\s+)?|\s+or\s+|\s*\|\s*`)
)

// described returns the examples for a field in its own description, and in what its tool's says of it.
func described(tool protocol.Tool, n node, f field) []any {
	values := examplesIn(n.text("description") + "\n" + f.note)
	// The tool's description may have a line for each argument, or a call: show(city="Faro").
	name := regexp.QuoteMeta(f.key)
	if assigned, err := regexp.Compile(`\b` + name + `["']?\s*[:=]\s*(["'\[{].*)|(?m:^\W*` + name + `\b(.*))`); err == nil && f.key != "" {
		for _, match := range assigned.FindAllStringSubmatch(tool.Description, maxSeenRows) {
			examples := examplesAt(match[1])
			values = append(append(values, examples[:min(len(examples), 1)]...), examplesIn(match[2])...)
		}
	}
	return values
}

// examplesIn returns what a text gives as examples, and then whatever else it has in quotes.
func examplesIn(text string) (values []any) {
	for _, at := range lead.FindAllStringIndex(text, maxSeenRows) {
		values = append(values, examplesAt(text[at[1]:])...)
	}
	return append(values, quotedIn(text)...)
}

// examplesAt returns the examples that a text starts with.
func examplesAt(text string) (values []any) {
	switch value := decode(json.RawMessage(text)); value.(type) {
	case []any, map[string]any:
		return []any{value, string(encode(value))}
	}
	line, _, _ := strings.Cut(text, "\n")
	if at := quoted.FindStringIndex(line); at != nil && !sentenceEnd.MatchString(line[:at[0]]) {
		return quotedIn(line)
	}
	for _, example := range separator.Split(sentenceEnd.Split(line, 2)[0], maxSeenRows) {
		if count := len(strings.Fields(example)); count > 0 && count <= 4 && example != "etc" {
			values = append(values, readings(strings.TrimSpace(example))...)
		}
	}
	return values
}

func quotedIn(text string) (values []any) {
	for _, match := range quoted.FindAllStringSubmatch(text, maxSeenRows) {
		values = append(values, readings(strings.Join(match[1:], ""))...)
	}
	return values
}

// readings returns a text, and what it stands for if it is JSON.
func readings(text string) []any {
	if json.Valid([]byte(text)) {
		return []any{decode([]byte(text)), text}
	}
	return []any{text}
}
