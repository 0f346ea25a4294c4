package shape

// This file reads JSON with hujson, which keeps the order of keys. That order is the author's, and becomes the view's.

import (
	"encoding/json"
	"iter"

	"github.com/tailscale/hujson"
)

// A value is some JSON. It may be nil, for one that is absent.
type value = *hujson.Value

// parse returns nil for what is not JSON.
func parse(raw json.RawMessage) value {
	if !json.Valid(raw) { // which also bounds its depth
		return nil
	}
	root, _ := hujson.Parse(raw) // JSON always parses
	return &root
}

// kindOf returns a value's first character, with '0' for any number, or 0 if it is absent.
func kindOf(v value) hujson.Kind {
	if v == nil {
		return 0
	}
	return v.Value.Kind()
}

func members(v value) iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		if kindOf(v) != '{' {
			return
		}
		object := v.Value.(*hujson.Object)
		for i := range object.Members {
			if member := &object.Members[i]; !yield(textOf(&member.Name), &member.Value) {
				return
			}
		}
	}
}

func member(v value, key string) value {
	for name, found := range members(v) {
		if name == key {
			return found
		}
	}
	return nil
}

func items(v value) (all []value) {
	if kindOf(v) == '[' {
		list := v.Value.(*hujson.Array)
		for i := range list.Elements {
			all = append(all, &list.Elements[i])
		}
	}
	return all
}

func textOf(v value) string {
	if kindOf(v) != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}
