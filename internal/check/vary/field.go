package vary

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// maxFields bounds the fields that are looked at, since an object may be a map with any number of keys.
const maxFields = 100

// A field is all the values at one path of keys. Lists are passed through, so "jobs.title" is the title of every job.
type field struct {
	path   []string
	values []any
	inList bool
}

// fields lists the document's fields, the outermost first.
func (d *document) fields() []field {
	fields := []field{{values: []any{d.root}}}
	for i := 0; i < len(fields) && len(fields) < maxFields; i++ {
		parent := fields[i]
		children := map[string][]any{}
		for _, item := range parent.items() {
			object, _ := item.(map[string]any)
			for key, value := range object {
				if value != nil {
					children[key] = append(children[key], value)
				}
			}
		}
		for _, key := range slices.Sorted(maps.Keys(children)) {
			fields = append(fields, field{append(slices.Clip(parent.path), key), children[key], parent.inList || parent.longestList() > 0})
		}
	}
	return fields[:min(len(fields), maxFields)]
}

func (f field) name() string { return cmp.Or(strings.Join(f.path, "."), "content") }

func (f field) key() string {
	if len(f.path) == 0 {
		return "text"
	}
	return f.path[len(f.path)-1]
}

// items returns its values, with each list among them replaced by its items.
func (f field) items() (items []any) {
	for _, value := range f.values {
		if list, ok := value.([]any); ok {
			items = append(items, field{values: list}.items()...)
		} else {
			items = append(items, value)
		}
	}
	return items
}

func (f field) texts() (texts []string) {
	for _, item := range f.items() {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

func (f field) longestList() (longest int) {
	for _, value := range f.values {
		list, _ := value.([]any)
		longest = max(longest, len(list))
	}
	return longest
}

// isList reports whether it is a list with items. A few numbers are more likely a point, a range or a colour.
func (f field) isList() bool {
	const longestTuple = 4
	if f.longestList() == 0 {
		return false
	}
	return f.longestList() > longestTuple || slices.ContainsFunc(f.items(), func(item any) bool {
		_, isNumber := item.(json.Number)
		return !isNumber
	})
}

// isColumnBeside reports whether two lists of plain values have one length, and are labels and figures for
// each other. They are if they have one parent, or if one is a series of numbers that is as long in every row.
func (f field) isColumnBeside(other field) bool {
	isColumn := func(f field) bool {
		return len(f.path) > 0 && f.longestList() > 1 && !slices.ContainsFunc(f.items(), func(item any) bool {
			_, isObject := item.(map[string]any)
			return isObject
		})
	}
	if !isColumn(f) || !isColumn(other) || f.longestList() != other.longestList() {
		return false
	}
	return slices.Equal(f.path[:len(f.path)-1], other.path[:len(other.path)-1]) || f.isSeries() || other.isSeries()
}

func (f field) isSeries() bool {
	items := f.items()
	if !f.inList || len(items) != len(f.values)*f.longestList() {
		return false
	}
	_, isNumber := items[0].(json.Number)
	return isNumber
}

// isShownIn reports whether a screen has any text or number that is in the field, at any depth.
func (f field) isShownIn(screen string) (shown bool) {
	var values any = f.values
	eachValue(&values, func(value *any) {
		switch v := (*value).(type) {
		case string:
			shown = shown || isIn(screen, v)
		case json.Number:
			shown = shown || isIn(screen, v.String())
		}
	})
	return shown
}

// removed, as a replacement, takes the key out of its object.
var removed any = struct{}{}

// replace changes each value that is at a path, and is not null.
func replace(node *any, path []string, change func(any) any) {
	if len(path) == 0 {
		*node = change(*node)
		return
	}
	switch v := (*node).(type) {
	case []any:
		for i := range v {
			replace(&v[i], path, change)
		}
	case map[string]any:
		if child := v[path[0]]; child != nil {
			replace(&child, path[1:], change)
			v[path[0]] = child
			if _, isRemoved := child.(struct{}); isRemoved {
				delete(v, path[0])
			}
		}
	}
}

// eachValue visits a value, and then all that is in it.
func eachValue(node *any, visit func(*any)) {
	visit(node)
	switch v := (*node).(type) {
	case []any:
		for i := range v {
			eachValue(&v[i], visit)
		}
	case map[string]any:
		for key, child := range v {
			eachValue(&child, visit)
			v[key] = child
		}
	}
}

func cutLists(root *any, length int) {
	eachValue(root, func(value *any) {
		if list, ok := (*value).([]any); ok && len(list) > length {
			*value = list[:length]
		}
	})
}

// halfOf returns the start of a value, in the way that a stream of JSON is completed.
func halfOf(value any) any {
	switch v := value.(type) {
	case string:
		return string([]rune(v)[:len([]rune(v))/2])
	case []any:
		return v[:len(v)/2]
	case map[string]any:
		half := map[string]any{}
		keys := slices.Sorted(maps.Keys(v))
		for _, key := range keys[:(len(keys)+1)/2] {
			half[key] = halfOf(v[key])
		}
		return half
	}
	return value
}
