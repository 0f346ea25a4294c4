package conform

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// A shape reports each way in which the value at a path departs from it.
type shape func(value any, path []string, report func(problem))

// A problem is a value that does not have its shape.
type problem struct {
	path []string // keys, and indexes in brackets
	// text completes a sentence whose subject is the value.
	text, help string
	// cause is set if the same mistake shows at other paths.
	cause string
}

// fields are the keys of an object. One that ends in ? may be left out, but may not be null.
type fields map[string]shape

func (f fields) with(others ...fields) fields {
	all := maps.Clone(f)
	for _, other := range others {
		maps.Copy(all, other)
	}
	return all
}

var (
	text      = where("a string", is[string])
	boolean   = where("true or false", is[bool])
	number    = where("a number", is[float64])
	anyObject = where("an object", is[map[string]any])
)

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isInteger(value any) bool {
	n, ok := value.(float64)
	return ok && n == math.Trunc(n)
}

// where is the shape of the values for which something holds.
func where(wanted string, holds func(any) bool) shape {
	return func(value any, path []string, report func(problem)) {
		if !holds(value) {
			report(problem{path: path, text: fmt.Sprintf("is %s, not %s", describe(value), wanted), help: "send " + wanted + " there"})
		}
	}
}

func oneOf(choices ...string) shape {
	return where(`"`+strings.Join(choices, `" or "`)+`"`, func(value any) bool {
		choice, _ := value.(string)
		return slices.Contains(choices, choice)
	})
}

func object(f fields) shape {
	keys := slices.Sorted(maps.Keys(f))
	return func(value any, path []string, report func(problem)) {
		o, ok := value.(map[string]any)
		if !ok {
			anyObject(value, path, report)
			return
		}
		for _, written := range keys {
			key, optional := strings.CutSuffix(written, "?")
			at := append(slices.Clip(path), key)
			switch member, present := o[key]; {
			case present && member == nil && optional:
				report(problem{at, "is null", "leave out a key that has no value, as exclude_none does in Python and omitempty in Go", "null"})
			case present:
				f[written](member, at, report)
			case !optional:
				// The shape knows what to advise.
				f[written](nil, at, func(p problem) { report(problem{at, "is missing", p.help, p.cause}) })
			}
		}
	}
}

func arrayOf(item shape) shape {
	return func(value any, path []string, report func(problem)) {
		where("an array", is[[]any])(value, path, report)
		items, _ := value.([]any)
		for i, member := range items {
			item(member, append(slices.Clip(path), fmt.Sprintf("[%d]", i)), report)
		}
	}
}

func objectOf(item shape) shape {
	return func(value any, path []string, report func(problem)) {
		anyObject(value, path, report)
		members, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(members)) {
			item(members[key], append(slices.Clip(path), key), report)
		}
	}
}

// chosen is the shape that an object's own keys call for.
func chosen(choose func(map[string]any) shape) shape {
	return func(value any, path []string, report func(problem)) {
		o, _ := value.(map[string]any)
		choose(o)(value, path, report)
	}
}

// advising gives the problems with the value itself a better help.
func (s shape) advising(help string) shape {
	return func(value any, path []string, report func(problem)) {
		s(value, path, func(p problem) {
			if len(p.path) == len(path) {
				p.help = help
			}
			report(p)
		})
	}
}

// causedBy gives the problems one cause, whatever their method and path.
func (s shape) causedBy(cause string) shape {
	return func(value any, path []string, report func(problem)) {
		s(value, path, func(p problem) {
			p.cause = cause
			report(p)
		})
	}
}

func describe(value any) string {
	switch v := value.(type) {
	case string:
		return fmt.Sprintf("the string %.30q", v)
	case []any:
		return "an array"
	case map[string]any:
		return "an object"
	}
	encoded, _ := json.Marshal(value) // it was read from JSON
	return string(encoded)
}
