package sample

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A node is one schema object. That of the schema true is empty.
type node map[string]any

func nodeOf(schema any) node {
	n, _ := schema.(map[string]any)
	return n
}

func (n node) text(key string) string {
	text, _ := n[key].(string)
	return text
}

func (n node) list(key string) []any {
	list, _ := n[key].([]any)
	return list
}

func (n node) number(key string) (value float64, ok bool) {
	number, _ := n[key].(json.Number)
	value, err := number.Float64()
	return value, err == nil
}

// size brings a wanted length within the bounds that two keywords set.
func (n node) size(wanted int, minKey, maxKey string) int {
	const ceiling = 1 << 20 // keeps the conversion exact
	if most, ok := n.number(maxKey); ok {
		wanted = min(wanted, int(max(0, min(most, ceiling))))
	}
	least, _ := n.number(minKey)
	return max(wanted, int(max(0, min(least, ceiling))))
}

func (n node) requires(name string) bool { return slices.Contains(n.list("required"), any(name)) }

// kind returns the type of the values to make, which is "" if the schema does not tell.
func (n node) kind() string {
	if kind := n.text("type"); kind != "" {
		return kind
	}
	for _, listed := range n.list("type") {
		if kind, _ := listed.(string); kind != "null" || len(n.list("type")) == 1 {
			return kind
		}
	}
	switch {
	case n["properties"] != nil, n["required"] != nil, n["additionalProperties"] != nil:
		return "object"
	case n["items"] != nil, n["prefixItems"] != nil:
		return "array"
	case n["minimum"] != nil, n["maximum"] != nil:
		return "number"
	case n["pattern"] != nil, n["format"] != nil, n["minLength"] != nil:
		return "string"
	}
	return ""
}

// alternatives returns the choices of anyOf or oneOf, each with the keywords that stand beside them.
func (n node) alternatives() []node {
	for _, key := range []string{"anyOf", "oneOf"} {
		var choices []node
		for _, choice := range n.list(key) {
			if choice != false {
				choices = append(choices, n.without(key).and(nodeOf(choice)))
			}
		}
		if choices != nil {
			return choices
		}
	}
	return nil
}

func (n node) nullable() bool {
	return n["type"] == "null" || slices.Contains(n.list("type"), any("null")) || slices.ContainsFunc(n.alternatives(), func(choice node) bool { return choice["type"] == "null" })
}

func (n node) without(key string) node {
	rest := maps.Clone(n)
	delete(rest, key)
	return rest
}

// and returns a schema with the keywords of both. Where they differ, n's stand.
func (n node) and(other node) node {
	both := node{}
	maps.Copy(both, other)
	maps.Copy(both, n)
	if n["required"] != nil {
		both["required"] = slices.Concat(n.list("required"), other.list("required"))
	}
	if mine, theirs := nodeOf(n["properties"]), nodeOf(other["properties"]); mine != nil && theirs != nil {
		properties := maps.Clone(theirs)
		for name, property := range mine {
			properties[name] = map[string]any(nodeOf(property).and(nodeOf(theirs[name])))
		}
		both["properties"] = map[string]any(properties)
	}
	return both
}

// target returns what a $ref within the document leads to, or nil.
func target(document any, ref string) any {
	fragment, local := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(fragment)
	if !local || err != nil || pointer != "" && pointer[0] != '/' {
		return nil
	}
	for _, token := range strings.Split(pointer, "/")[1:] {
		list, _ := document.([]any)
		document = nodeOf(document)[strings.NewReplacer("~1", "/", "~0", "~").Replace(token)]
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(list) {
			document = list[i]
		}
	}
	return document
}

// decode reads JSON, and keeps each number as it is written. It returns nil for what is not JSON.
func decode(raw json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// encode writes a value that was decoded or generated, which cannot fail.
func encode(value any) json.RawMessage {
	raw, _ := json.Marshal(value)
	return raw
}

func sortedKeys[M ~map[string]V, V any](m M) []string { return slices.Sorted(maps.Keys(m)) }
