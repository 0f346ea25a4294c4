// Package vary derives, from one good result of a tool, others that its server could also send.
//
// It asks the tool's outputSchema about each, and drops those that the schema rejects.
// IDs, URLs, dates and words that look like an enum's are left alone.
package vary

import (
	"encoding/json"
	"slices"
	"strings"

	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

// A result with a list of more than largeList rows is cut to shortList of them.
const (
	largeList = 200
	shortList = 20
)

// A Variant is another result.
type Variant struct {
	Name   record.Variation
	Result json.RawMessage
	// Vouched is set if the outputSchema describes what was varied, and allows it.
	Vouched bool
	// Deeper is set if the first screen does not show what was varied, and a later one may.
	Deeper bool
	// Unlikely is set if the tool's arguments seem to rule it out. It is good only for comparing.
	Unlikely bool
}

// A Sight is what is known of how a view uses its data.
type Sight struct {
	// Source is the view's HTML.
	Source string
	// First holds the lines of its first screen, and Ever those of all that it showed.
	First, Ever []string
	// Arguments are those of its call, and InputSchema is their tool's.
	Arguments, InputSchema json.RawMessage
}

// Results returns the variants of a result, those that find the most first.
func Results(result protocol.Result, outputSchema json.RawMessage, sight Sight) []Variant {
	d := read(result, outputSchema)
	if d == nil || result.IsComponentTree() { // other data would make its server build another tree
		return nil
	}
	v := varier{document: d, sight: sight, first: screenText(sight.First), ever: screenText(sight.Ever)}
	fields := v.fields()
	for _, f := range fields {
		v.empty(f)
	}
	v.texts(fields)
	for _, f := range fields {
		v.absent(f)
	}
	for _, f := range fields {
		v.twins(f)
	}
	return v.variants
}

// Shortened returns a large result with only the start of each list. Any other, and one that may not be cut, stays whole.
func Shortened(result protocol.Result, outputSchema json.RawMessage) (short protocol.Result, isCut bool) {
	d := read(result, outputSchema)
	if d == nil || !slices.ContainsFunc(d.fields(), func(f field) bool { return f.longestList() > largeList }) {
		return result, false
	}
	if d = d.edited(func(root *any) { cutLists(root, shortList) }); !d.isValid() {
		return result, false
	}
	short, _ = protocol.ParseResult(d.result()) // only its lists have changed
	return short, true
}

// Emptied returns a result with nothing in its outermost lists, if it has any and its schema allows that.
func Emptied(result protocol.Result, outputSchema json.RawMessage) (Variant, bool) {
	d := read(result, outputSchema)
	if d == nil {
		return Variant{}, false
	}
	lists := slices.DeleteFunc(d.fields(), func(f field) bool { return !f.isList() || f.inList })
	emptied := d.edited(func(root *any) {
		for _, f := range lists {
			replace(root, f.path, func(any) any { return []any{} })
		}
	})
	if len(lists) == 0 || !emptied.isValid() {
		return Variant{}, false
	}
	return Variant{Name: record.Empty, Result: emptied.result(), Vouched: d.describes(lists[0])}, true
}

// Partial returns arguments as they may stand while a model is still writing them: the last is cut short or absent.
func Partial(arguments json.RawMessage) json.RawMessage {
	object, _ := decode(arguments).(map[string]any)
	partial, _ := json.Marshal(halfOf(object)) // it was all read from JSON
	return partial
}

type varier struct {
	*document
	sight       Sight
	first, ever string
	variants    []Variant
}

func screenText(lines []string) string { return strings.ToLower(strings.Join(lines, "\n")) }

func (v *varier) add(name record.Variation, d *document, deeper bool) *Variant {
	v.variants = append(v.variants, Variant{Name: name, Result: d.result(), Deeper: deeper})
	return &v.variants[len(v.variants)-1]
}

// isRead reports whether the view's code could name a field.
func (v *varier) isRead(f field) bool {
	return len(f.path) == 0 || strings.Contains(v.sight.Source, f.key())
}

// empty empties a list, and with it any lists beside it that hold one more value for each of its items.
func (v *varier) empty(f field) {
	if !f.isList() || f.inList && !v.isRead(f) {
		return
	}
	columns := slices.DeleteFunc(v.fields(), func(other field) bool { return !f.isColumnBeside(other) })
	if len(columns) > 0 && columns[0].name() != f.name() {
		return
	}
	emptied := v.edited(func(root *any) {
		for _, column := range append(columns, f) {
			replace(root, column.path, func(any) any { return []any{} })
		}
	})
	if emptied.isValid() {
		variant := v.add(record.Empty.Of(f.name()), emptied, f.inList && !f.isShownIn(v.first))
		mirrors := v.mirrorsArgument(f)
		variant.Vouched = v.describes(f) && (!mirrors || !v.fromGoTypes)
		variant.Unlikely = mirrors && v.needsItemsIn(f.key())
	}
}

// mirrorsArgument reports whether a list has a row for each item of an argument of its name.
func (v *varier) mirrorsArgument(f field) bool {
	arguments, _ := decode(v.sight.Arguments).(map[string]any)
	items, _ := arguments[f.key()].([]any)
	return !f.inList && len(items) > 0 && len(items) == f.longestList()
}

// needsItemsIn reports whether the inputSchema forbids one of the call's arguments to be empty.
func (v *varier) needsItemsIn(argument string) bool {
	arguments, _ := decode(v.sight.Arguments).(map[string]any)
	input, err := schema.Compile(v.sight.InputSchema)
	arguments[argument] = []any{}
	return err == nil && input.Admits(v.sight.Arguments) && !input.Admits(encode(arguments))
}

// absent leaves out a field that the schema calls optional, or else makes it null if the schema allows that.
func (v *varier) absent(f field) {
	if len(f.path) == 0 || !v.isRead(f) || !v.describes(f) {
		return
	}
	for _, kind := range []record.Variation{record.Missing, record.Null} {
		var absence any
		if kind == record.Missing {
			absence = removed
		}
		if without := v.edited(func(root *any) { replace(root, f.path, func(any) any { return absence }) }); without.isValid() {
			v.add(kind.Of(f.name()), without, !f.isShownIn(v.first)).Vouched = !f.isList() || !v.fromGoTypes
			return
		}
	}
}

// twins gives the second row of a list the free text of the first, which breaks a view that keys its rows by text.
func (v *varier) twins(f field) {
	if f.inList || f.longestList() < 2 || !f.isShownIn(v.first) {
		return
	}
	changed := false
	twinned := v.edited(func(root *any) {
		replace(root, f.path, func(list any) any {
			rows, _ := list.([]any)
			first, _ := rows[0].(map[string]any)
			second, _ := rows[1].(map[string]any)
			for key, value := range first {
				if text, ok := value.(string); ok && second[key] != nil && second[key] != value && isFreeText(key, text) {
					second[key], changed = text, true
				}
			}
			return list
		})
	})
	if changed && twinned.isValid() {
		v.add(record.Twins.Of(f.name()), twinned, false).Vouched = v.describes(f)
	}
}
