package shape

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strings"
)

// maxDepth bounds the nesting of what is described. Anything deeper is Unknown.
const maxDepth = 32

// OfSchema returns the shape of the values that a JSON Schema admits. What it cannot read is Unknown.
func OfSchema(schema json.RawMessage) *Shape {
	r := reader{document: parse(schema), objects: map[value]*Shape{}, steps: 50_000}
	return r.read(r.document, 0)
}

type reader struct {
	document value
	// objects holds the Object that each schema gave, so that a second $ref to it, or one from within, finds the same.
	objects map[value]*Shape
	// within holds the schemas that are being read, since the innermost object.
	within []value
	// steps bounds the work, since $refs can make a small schema stand for a vast one.
	steps int
}

func (r *reader) read(schema value, depth int) *Shape {
	if r.steps--; r.steps < 0 || depth > maxDepth || kindOf(schema) != '{' {
		return &Shape{Kind: Unknown}
	}
	// A schema that leads back to itself by way of no object, as that of any JSON does, has no shape to show.
	if slices.Contains(r.within, schema) {
		return &Shape{Kind: Unknown}
	}
	defer func(outer []value) { r.within = outer }(r.within)
	r.within = append(r.within, schema)

	choices := r.choices(schema, depth+1)
	if kindOf(member(schema, "nullable")) == 't' && len(choices) > 0 {
		choices = append(choices, &Shape{Kind: Null})
	}
	return union(choices)
}

func (r *reader) choices(schema value, depth int) (choices []*Shape) {
	values := items(member(schema, "enum"))
	if constant := member(schema, "const"); constant != nil {
		values = []value{constant}
	}
	for _, v := range values {
		choices = append(choices, literal(v))
	}
	if choices != nil {
		return choices
	}

	bases := r.bases(schema)
	hasOwnFields := member(schema, "properties") != nil
	if len(bases) == 1 && !hasOwnFields {
		base := r.read(bases[0], depth)
		if ref := textOf(member(schema, "$ref")); base.Kind == Object && strings.HasPrefix(ref, "#/") {
			base.Name = cmp.Or(base.Name, path.Base(ref))
		}
		return []*Shape{base}
	}
	if alternatives := items(cmp.Or(member(schema, "anyOf"), member(schema, "oneOf"))); alternatives != nil && !hasOwnFields {
		for _, alternative := range alternatives {
			choices = append(choices, r.read(alternative, depth))
		}
		return choices
	}
	for _, name := range typesOf(schema) {
		choices = append(choices, r.ofType(name, schema, depth))
	}
	return choices
}

func literal(v value) *Shape {
	switch kindOf(v) {
	case 'n':
		return &Shape{Kind: Null}
	case '"':
		return &Shape{Kind: Literal, JSON: Quote(textOf(v))}
	case '{', '[':
		return &Shape{Kind: Unknown}
	}
	return &Shape{Kind: Literal, JSON: strings.TrimSpace(v.String())}
}

// typesOf returns the types that a schema names, or else implies.
func typesOf(schema value) (names []string) {
	for _, name := range append(items(member(schema, "type")), member(schema, "type")) {
		if textOf(name) != "" {
			names = append(names, textOf(name))
		}
	}
	switch {
	case names != nil:
		return names
	case member(schema, "properties") != nil, member(schema, "allOf") != nil:
		return []string{"object"}
	case member(schema, "items") != nil:
		return []string{"array"}
	}
	return nil
}

func (r *reader) ofType(name string, schema value, depth int) *Shape {
	switch name {
	case "null":
		return &Shape{Kind: Null}
	case "boolean":
		return &Shape{Kind: Boolean}
	case "number", "integer":
		return &Shape{Kind: Number}
	case "string":
		return &Shape{Kind: Text}
	case "array":
		return r.list(schema, depth)
	case "object":
		return r.object(schema, depth)
	}
	return &Shape{Kind: Unknown}
}

// list takes a tuple for a list of any of its parts.
func (r *reader) list(schema value, depth int) *Shape {
	item := member(schema, "items")
	parts := slices.Concat(items(member(schema, "prefixItems")), items(item))
	if kindOf(item) == '{' {
		parts = append(parts, item)
	}
	var choices []*Shape
	for _, part := range parts {
		choices = append(choices, r.read(part, depth))
	}
	return &Shape{Kind: List, Item: union(choices)}
}

func (r *reader) object(schema value, depth int) *Shape {
	if object := r.objects[schema]; object != nil {
		return object
	}
	object := &Shape{Kind: Object, Name: textOf(member(schema, "title"))}
	var properties []value
	required, declared := map[string]bool{}, map[string]bool{}
	for _, part := range r.parts(schema, nil) {
		for _, key := range items(member(part, "required")) {
			required[textOf(key)] = true
		}
		for key, property := range members(member(part, "properties")) {
			if !declared[key] {
				declared[key], properties = true, append(properties, property)
				object.Fields = append(object.Fields, Field{Key: key, Description: textOf(member(property, "description"))})
			}
		}
	}
	switch {
	case properties == nil && member(schema, "type") == nil:
		return &Shape{Kind: Unknown}
	case properties == nil:
		return &Shape{Kind: Map, Item: r.read(member(schema, "additionalProperties"), depth)}
	}
	r.objects[schema], r.within = object, nil
	for i, property := range properties {
		field := &object.Fields[i]
		field.Shape, field.Optional = r.read(property, depth), !required[field.Key]
	}
	return object
}

// parts adds to found a schema and all that it builds on.
func (r *reader) parts(schema value, found []value) []value {
	if slices.Contains(found, schema) {
		return found
	}
	found = append(found, schema)
	for _, base := range r.bases(schema) {
		found = r.parts(base, found)
	}
	return found
}

// bases returns the schemas that one takes in, by allOf or by a $ref within the document.
func (r *reader) bases(schema value) []value {
	bases := items(member(schema, "allOf"))
	if fragment, isLocal := strings.CutPrefix(textOf(member(schema, "$ref")), "#"); isLocal {
		if pointer, err := url.PathUnescape(fragment); err == nil {
			bases = append(bases, r.document.Find(pointer))
		}
	}
	return bases
}
