// Package sample makes up values from a tool's JSON Schemas: a result for a tool that may
// not be called, and arguments for one that may.
//
// A value looks like real data of its field's name, and a result is the same on every run.
// Addresses are under [Domain].
package sample

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

// Domain is reserved for examples, so nothing that is made up can name a real party.
const Domain = "example.com"

// ErrNoSchema is the error for a tool that does not say what its result holds.
var ErrNoSchema = errors.New("it has no outputSchema that says what its data holds")

// Day is the date around which those of a result lie.
var Day = time.Date(2026, time.March, 9, 0, 0, 0, 0, time.UTC)

// Result returns a successful result that fits a tool's outputSchema. A field that has the
// name of one of the arguments, which may be nil, has its value. An error completes "no sample
// could be made, since ...".
func Result(tool protocol.Tool, arguments json.RawMessage) (protocol.Result, error) {
	if tool.OutputSchema == nil {
		return protocol.Result{}, ErrNoSchema
	}
	output, err := schema.Compile(tool.OutputSchema)
	if err != nil {
		return protocol.Result{}, fmt.Errorf("its outputSchema cannot be read: %w", err)
	}
	document := decode(tool.OutputSchema)
	// An optional field can bring in a condition that is not met, such as dependentRequired.
	for _, optional := range []bool{true, false} {
		g := &generator{document: document, day: Day, forView: true, wants: func(any, field) bool { return optional }}
		g.offers = echo(g, arguments)
		value, ok := g.root()
		data := encode(value)
		switch {
		case ok && optional && isBlank(value):
			return protocol.Result{}, ErrNoSchema
		case ok && !isBlank(value) && output.Admits(data):
			// The text is the data again, as the spec advises and SDKs do. Some views read only that.
			return protocol.ParseResult(encode(map[string]any{
				"content":           []any{map[string]string{"type": "text", "text": string(data)}},
				"structuredContent": data,
			}))
		}
	}
	return protocol.Result{}, errors.New("no value was found that fits its outputSchema")
}

// isBlank reports whether a value has nothing to show, as that of a schema for "a list of objects" has not.
func isBlank(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return !slices.ContainsFunc(sortedKeys(v), func(name string) bool { return !isBlank(v[name]) })
	}
	return false
}

// echo offers each argument to the fields of its name. In a list only the first row gets it, so that rows differ.
func echo(g *generator, arguments json.RawMessage) func(node, field) []any {
	given, _ := decode(arguments).(map[string]any)
	names := sortedKeys(given)
	return func(n node, f field) []any {
		for _, name := range names {
			if f.row == 0 && !f.item && given[name] != nil && f.answersTo(wordsOf(name)) && g.admits(n, given[name]) {
				return []any{given[name]}
			}
		}
		return nil
	}
}
