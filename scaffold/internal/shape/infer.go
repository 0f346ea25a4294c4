package shape

import (
	"encoding/json"
	"regexp"
	"slices"
)

// maxFields is the most keys that an object can have and not be taken for a Map.
const maxFields = 100

// dataKey matches a key that is more likely data than a field's name: a date, an ID, an address or a path.
var dataKey = regexp.MustCompile(`^\d|\d{3}|.[@/]`)

// OfData returns the shape of some JSON.
func OfData(data json.RawMessage) *Shape { return infer([]value{parse(data)}, 0) }

// Complete fills in, from some of its data, what a shape leaves open: all of it, or whole fields
// of its top object. It reports whether it did. Deeper parts are free-form by design, and stay so.
func (s *Shape) Complete(data json.RawMessage) (changed bool) {
	root := parse(data)
	learn := func(open *Shape, v value) *Shape {
		seen := infer([]value{v}, 0)
		if !open.IsOpen() || seen.IsOpen() || seen.IsScalar() {
			return open
		}
		changed = true
		if _, nullable := open.NonNull(); nullable {
			return union([]*Shape{seen, {Kind: Null}})
		}
		return seen
	}
	if s.Kind != Object {
		*s = *learn(s, root)
		return changed
	}
	for i, field := range s.Fields {
		s.Fields[i].Shape = learn(field.Shape, member(root, field.Key))
	}
	return changed
}

// infer returns the shape that all the values have.
func infer(values []value, depth int) *Shape {
	if depth > maxDepth {
		return &Shape{Kind: Unknown}
	}
	var choices []*Shape
	var objects, listed []value
	hasList, hasNull := false, false
	for _, v := range values {
		switch kindOf(v) {
		case '{':
			objects = append(objects, v)
		case '[':
			listed, hasList = append(listed, items(v)...), true
		case '"':
			choices = append(choices, &Shape{Kind: Text})
		case '0':
			choices = append(choices, &Shape{Kind: Number})
		case 't', 'f':
			choices = append(choices, &Shape{Kind: Boolean})
		case 'n':
			hasNull = true
		}
	}
	if hasList {
		choices = append(choices, &Shape{Kind: List, Item: infer(listed, depth+1)})
	}
	if objects != nil {
		choices = append(choices, inferObject(objects, depth+1))
	}
	if hasNull && choices != nil { // null alone tells nothing of what else may come
		choices = append(choices, &Shape{Kind: Null})
	}
	return union(choices)
}

func inferObject(objects []value, depth int) *Shape {
	var keys []string
	var all []value
	byKey := map[string][]value{}
	for _, object := range objects {
		for key, v := range members(object) {
			if byKey[key] == nil {
				keys = append(keys, key)
			}
			byKey[key], all = append(byKey[key], v), append(all, v)
		}
	}
	// Within a result, a lone object of numbers is most often a tally, whose keys differ the next time.
	isTally := depth > 1 && len(objects) == 1 && len(keys) > 1 && !slices.ContainsFunc(all, func(v value) bool { return kindOf(v) != '0' })
	if isTally || len(keys) > maxFields || !slices.ContainsFunc(keys, func(key string) bool { return !dataKey.MatchString(key) }) {
		return &Shape{Kind: Map, Item: infer(all, depth)}
	}
	object := &Shape{Kind: Object, Inferred: true}
	for _, key := range keys {
		object.Fields = append(object.Fields, Field{Key: key, Shape: infer(byKey[key], depth), Optional: len(byKey[key]) < len(objects)})
	}
	return object
}
