package sample

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

// A Guess is a set of arguments that a tool may accept.
type Guess struct {
	Arguments json.RawMessage
	// Blind is set if an ID in it is made up, so that another tool's result may yet give a better guess.
	Blind bool
}

// An attempt is one way to guess.
type attempt struct {
	// source is where the values come from, as far as it has any.
	source  source
	variant int
	// optional adds the optional arguments for which a value is known, since some tools need one of them.
	optional bool
}

type source int

const (
	fromResults source = iota
	fromDescription
	fromSchema
)

var attempts = []attempt{
	{source: fromResults},
	{source: fromDescription},
	{source: fromResults, variant: 1},
	{source: fromSchema},
	{source: fromResults, optional: true},
	{source: fromDescription, variant: 1},
	{source: fromSchema, variant: 1},
	{source: fromSchema, variant: 2},
}

// Guesses returns distinct arguments that fit a tool's inputSchema, the likeliest first. What the
// schema does not supply comes from other tools' results, from the description, or is made up.
// No guess names a real host or a path outside the working folder, unless the schema does.
func Guesses(tool protocol.Tool, seen *Seen, today time.Time) []Guess {
	supplied, missing := schema.Fill(tool.InputSchema, nil)
	input, unreadable := schema.Compile(tool.InputSchema)
	document := decode(tool.InputSchema)
	var guesses []Guess
	for _, a := range attempts {
		g := &guesser{tool: tool, seen: seen, attempt: a}
		g.generator = generator{document: document, day: today.UTC().Truncate(24 * time.Hour), variant: a.variant, offers: g.known, wants: g.isWanted}
		arguments, ok := g.root()
		if !ok {
			continue
		}
		maps.Copy(arguments, nodeOf(decode(supplied)))
		guess := Guess{encode(arguments), g.blind}
		isNew := !slices.ContainsFunc(guesses, func(other Guess) bool { return string(other.Arguments) == string(guess.Arguments) })
		isSupplied := len(missing) == 0 && len(arguments) == len(nodeOf(decode(supplied)))
		if isNew && (isSupplied || unreadable != nil || input.Admits(guess.Arguments)) {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

type guesser struct {
	generator
	tool    protocol.Tool
	seen    *Seen
	attempt attempt
	blind   bool
}

// known returns the values for a field that need not be made up.
func (g *guesser) known(n node, f field) []any {
	if n["default"] != nil && !f.listed {
		return []any{n["default"]}
	}
	if f.depth == 0 || n["examples"] != nil || n["enum"] != nil {
		return nil
	}
	var sources [][]any
	switch g.attempt.source {
	case fromResults:
		sources = [][]any{g.seen.matching(g.tool, n.kind(), f), described(g.tool, n, f)}
	case fromDescription:
		sources = [][]any{described(g.tool, n, f), g.seen.matching(g.tool, n.kind(), f)}
	}
	for _, values := range sources {
		if values = g.usable(n, f, values); len(values) > 0 {
			return values
		}
	}
	if kind := n.kind(); kind != "array" && kind != "object" && f.name.has(idWords) {
		g.blind = true
	}
	return nil
}

// usable returns the first few values that fit a field, and can do no harm there.
func (g *guesser) usable(n node, f field, values []any) (usable []any) {
	const most, tried = 4, 12
	kind := n.kind()
	values = slices.DeleteFunc(values, func(value any) bool { return !mayBe(kind, value) || !isHarmless(value, f) })
	for _, value := range values[:min(len(values), tried)] {
		isNew := !slices.ContainsFunc(usable, func(other any) bool { return string(encode(other)) == string(encode(value)) })
		if isNew && len(usable) < most && g.admits(n, value) {
			usable = append(usable, value)
		}
	}
	return usable
}

// mayBe reports whether a value is of a schema's kind, which saves asking the validator.
func mayBe(kind string, value any) bool {
	switch value.(type) {
	case string:
		return kind == "string" || kind == ""
	case json.Number:
		return kind == "number" || kind == "integer" || kind == ""
	case []any:
		return kind == "array" || kind == ""
	case map[string]any:
		return kind == "object" || kind == ""
	}
	return false
}

func (g *guesser) isWanted(property any, f field) bool {
	if !g.attempt.optional {
		return false
	}
	n, ok := g.flatten(property, &f)
	return ok && (n["examples"] != nil || len(g.seen.matching(g.tool, n.kind(), f)) > 0 || len(described(g.tool, n, f)) > 0)
}
