package sample

import (
	"maps"
	"slices"
	"strings"
	"time"

	"mcpapp/internal/mcp/schema"
)

const (
	// maxSteps bounds the subschemas visited for one value, and maxDepth its nesting.
	maxSteps = 20000
	maxDepth = 24
	// maxChecks bounds the examples and offers that are checked for one value.
	maxChecks = 500
	// rows is the length of a list, and fullDepth the nesting past which a value holds only what it must.
	rows      = 3
	fullDepth = 7
)

// A generator makes one value from a schema. It aims to fit, and its caller checks that it did.
type generator struct {
	document any
	// day is the date around which others lie.
	day time.Time
	// wants says whether to include a property that is not required.
	wants func(property any, f field) bool
	// forView is set for a result, which a view is given, and not for arguments, which a server is.
	forView bool
	// variant picks among the values that would do.
	variant int
	// offers returns the values that a field should have, if any are known. A list ends where its IDs run out.
	offers func(node, field) []any

	steps, checks int
}

func (g *generator) root() (map[string]any, bool) {
	value, ok := g.value(map[string]any(nodeOf(g.document).and(node{"type": "object"})), field{})
	object, isObject := value.(map[string]any)
	return object, ok && isObject
}

func (g *generator) value(schema any, f field) (any, bool) {
	n, ok := g.flatten(schema, &f)
	if !ok || f.depth > maxDepth {
		return nil, false
	}
	return g.valueOf(n, f)
}

// flatten returns a schema with the keywords of its $ref and allOf as its own.
func (g *generator) flatten(schema any, f *field) (n node, ok bool) {
	if g.steps++; g.steps > maxSteps || schema == false {
		return nil, false
	}
	n = nodeOf(schema)
	parts := n.list("allOf")
	if ref := n.text("$ref"); ref != "" {
		followed := target(g.document, ref)
		if followed == nil || len(f.refs) > maxDepth {
			return nil, false
		}
		f.again = f.again || slices.Contains(f.refs, ref)
		f.refs, parts = append(slices.Clip(f.refs), ref), append(slices.Clip(parts), followed)
	}
	n = n.without("$ref").without("allOf")
	for _, part := range parts {
		flat, ok := g.flatten(part, f)
		if !ok {
			return nil, false
		}
		n = n.and(flat)
	}
	return n, true
}

func (g *generator) valueOf(n node, f field) (any, bool) {
	if value, ok := n["const"]; ok {
		return value, true
	}
	if n.nullable() && (f.isSetback() || f.again && n.kind() == "") {
		return nil, true
	}
	if choices := n.alternatives(); choices != nil {
		for _, choice := range choices {
			if choice["type"] == "null" {
				continue
			}
			if value, ok := g.value(map[string]any(choice), f); ok {
				return value, true
			}
		}
		return nil, n.nullable()
	}
	turn := f.row + g.variant
	if offers := g.offers(n, f); len(offers) > 0 {
		return offers[turn%len(offers)], f.row < len(offers) || !f.name.has(idWords)
	}
	if examples := n.list("examples"); turn < len(examples) && g.admits(n, examples[turn]) {
		return examples[turn], true
	}
	if choices := hopeful(n.list("enum")); len(choices) > 0 {
		return choices[turn%len(choices)], true
	}
	switch n.kind() {
	case "object":
		return g.object(n, f)
	case "array":
		return g.array(n, f)
	case "integer", "number":
		return number(n, f, turn)
	case "boolean":
		return boolean(f, turn), true
	case "null":
		return nil, true
	}
	return g.text(n, f, turn)
}

// hopeful returns the choices that tell of no failure, or all if there are none.
func hopeful(choices []any) []any {
	good := slices.DeleteFunc(slices.Clone(choices), func(choice any) bool {
		text, _ := choice.(string)
		return choice == nil || wordsOf(text).has("error failed failure fail denied invalid not")
	})
	if len(good) == 0 {
		return choices
	}
	return good
}

func boolean(f field, turn int) bool {
	if f.name.has("error failed truncated more next cancelled canceled disabled empty loading partial hidden dry force overwrite") {
		return false
	}
	return turn%2 == 0
}

// isSpare reports whether a value should hold only what it must.
func (f field) isSpare() bool { return f.again || f.depth > fullDepth }

func (g *generator) object(n node, f field) (any, bool) {
	properties := node{}
	for _, required := range n.list("required") {
		if name, ok := required.(string); ok {
			properties[name] = n["additionalProperties"]
		}
	}
	maps.Copy(properties, nodeOf(n["properties"]))
	if len(properties) == 0 {
		return g.dictionary(n, f)
	}
	object := map[string]any{}
	for _, name := range sortedKeys(properties) {
		inner, required := f.property(name), n.requires(name)
		if !required && (f.isSpare() || inner.isSetback() || !g.wants(properties[name], inner)) {
			continue
		}
		value, ok := g.value(properties[name], inner)
		if required && !ok {
			return nil, false
		}
		// What is known only to be an object is better left out than left empty.
		if members, isObject := value.(map[string]any); required || ok && (!isObject || len(members) > 0) {
			object[name] = value
		}
	}
	return object, true
}

// dictionary makes an object whose keys are data.
func (g *generator) dictionary(n node, f field) (any, bool) {
	object := map[string]any{}
	values, wanted := nodeOf(n["additionalProperties"]), rows
	if len(values) == 0 || f.isSpare() {
		wanted = 0
	}
	count := n.size(wanted, "minProperties", "maxProperties")
	for i := range count {
		entry := f.element(i, count)
		key, _ := g.value(n["propertyNames"], field{name: words{"category"}, row: i})
		name, isText := key.(string)
		value, ok := g.value(map[string]any(values), entry)
		if !isText || !ok {
			return nil, false
		}
		object[name] = value
	}
	return object, true
}

func (g *generator) array(n node, f field) (any, bool) {
	leading, rest := n.list("prefixItems"), n["items"]
	if leading == nil && n.list("items") != nil { // a tuple, as drafts before 2020 write it
		leading, rest = n.list("items"), n["additionalItems"]
	}
	wanted := rows
	if leading != nil || len(nodeOf(rest)) == 0 || f.isSpare() || f.isSetback() {
		wanted = len(leading)
	}
	count := n.size(wanted, "minItems", "maxItems")
	f.note = n.text("description")
	list, seen := []any{}, map[string]bool{}
	for i := range count {
		item := rest
		if i < len(leading) {
			item = leading[i]
		}
		value, ok := g.value(item, f.element(i, count))
		spelled := string(encode(value))
		// A view would draw a row of unknown fields as "undefined".
		isOfNoUse := seen[spelled] || g.forView && spelled == "{}"
		if needed := i < n.size(len(leading), "minItems", ""); !ok || isOfNoUse && !needed {
			return list, !needed
		}
		list, seen[spelled] = append(list, value), true
	}
	return list, true
}

// admits reports whether a value is known to fit a part of the generator's schema.
func (g *generator) admits(n node, value any) bool {
	if g.checks++; g.checks > maxChecks {
		return false
	}
	alone := func(n node) node { return n.without("$schema").without("$id") }
	const ref = `"$ref":"#`
	text := string(encode(alone(n)))
	if strings.Contains(text, ref) { // it leads into the document, so that goes along
		text = string(encode(node{"allOf": []any{alone(n)}, "$defs": node{"whole": alone(nodeOf(g.document))}}))
		text = strings.ReplaceAll(text, ref, ref+"/$defs/whole")
	}
	part, err := schema.Compile([]byte(text))
	return err == nil && part.Admits(encode(value))
}
