package project

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tailscale/hujson"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
)

// formatVersion is the "version" of the project files that this program reads.
const formatVersion = 1

// Schema is the JSON Schema of the project file, for editors.
//
//go:embed schema.json
var Schema string

// A shape is the part of JSON Schema that [Schema] uses. The file is checked by
// walking it beside its shape, because a general validator could not say on
// which line a fault is, or which key was meant.
type shape struct {
	Ref        string            `json:"$ref"`
	Defs       map[string]*shape `json:"$defs"`
	Type       types             `json:"type"`
	Properties map[string]*shape `json:"properties"`
	Required   []string          `json:"required"`
	// OneOf lists keys of which there must be just one, and Dependent those that each key needs beside it.
	OneOf      []*shape            `json:"oneOf"`
	Dependent  map[string][]string `json:"dependentRequired"`
	MinKeys    int                 `json:"minProperties"`
	MinLength  int                 `json:"minLength"`
	Minimum    float64             `json:"minimum"`
	Maximum    float64             `json:"maximum"`
	Additional json.RawMessage     `json:"additionalProperties"`
	Items      *shape              `json:"items"`
	MinItems   int                 `json:"minItems"`
	Enum       []string            `json:"enum"`
	Examples   []json.RawMessage   `json:"examples"`
}

// types are the JSON types that a value may have.
type types []string

func (t *types) UnmarshalJSON(data []byte) error {
	*t = make(types, 1)
	if json.Unmarshal(data, &(*t)[0]) == nil {
		return nil
	}
	return json.Unmarshal(data, (*[]string)(t))
}

var parsedSchema = sync.OnceValue(func() *shape {
	s := new(shape)
	if err := json.Unmarshal([]byte(Schema), s); err != nil {
		panic("project: the embedded schema is invalid: " + err.Error())
	}
	return s
})

var typeNames = map[hujson.Kind]string{
	'{': "object", '[': "array", '"': "string", '0': "number", 't': "boolean", 'f': "boolean", 'n': "null",
}

// check returns the first way in which value, called name, departs from s.
func (d *document) check(value *hujson.Value, s *shape, name string) error {
	s = s.resolved()
	if got := typeNames[value.Value.Kind()]; !slices.Contains(s.Type, got) && (got != "number" || s.Type[0] != "integer") {
		return diag.Errorf("%s must be of type %s, not %s", name, strings.Join(s.Type, " or "), got).At(d.placeOf(value)).WithHelp("%s", s.example())
	}
	switch v := value.Value.(type) {
	case *hujson.Object:
		return d.checkObject(value, v, s, name)
	case *hujson.Array:
		if len(v.Elements) < s.MinItems {
			return diag.Errorf("%s is empty", name).At(d.placeOf(value)).WithHelp("%s", s.example())
		}
		for i := range v.Elements {
			if err := d.check(&v.Elements[i], s.Items, "each item of "+name); err != nil {
				return err
			}
		}
	case hujson.Literal:
		return d.checkLiteral(value, v, s, name)
	}
	return nil
}

func (s *shape) resolved() *shape {
	if name, ok := strings.CutPrefix(s.Ref, "#/$defs/"); ok {
		return parsedSchema().Defs[name]
	}
	return s
}

func (d *document) checkLiteral(value *hujson.Value, literal hujson.Literal, s *shape, name string) error {
	switch text := literal.String(); {
	case s.Enum != nil && !slices.Contains(s.Enum, text):
		return diag.Errorf("%s cannot be %q", name, text).At(d.placeOf(value)).WithHelp("%s", suggest.Help(text, s.Enum))
	case s.MinLength > 0 && strings.TrimSpace(text) == "":
		return diag.Errorf("%s is empty", name).At(d.placeOf(value)).WithHelp("%s", s.example())
	case s.Type[0] == "integer" && (strings.ContainsAny(text, ".eE") || literal.Float() < s.Minimum || literal.Float() > s.Maximum):
		return diag.Errorf("%s cannot be %s", name, text).At(d.placeOf(value)).WithHelp("write a whole number from %v to %v", s.Minimum, s.Maximum)
	}
	return nil
}

func (d *document) checkObject(value *hujson.Value, object *hujson.Object, s *shape, name string) error {
	if s.Properties == nil && s.Additional == nil {
		return nil // free-form, like a tool's arguments
	}
	var others *shape
	if json.Unmarshal(s.Additional, &others) != nil {
		others = nil // "additionalProperties": false
	}
	seen := map[string]bool{}
	for i := range object.Members {
		member := &object.Members[i]
		key := member.Name.Value.(hujson.Literal).String()
		property := cmp.Or(s.Properties[key], others)
		switch {
		case property == nil:
			return diag.Errorf("unknown key %q", key).At(d.placeOf(&member.Name)).
				WithHelp("%s", suggest.Help(key, slices.Sorted(maps.Keys(s.Properties))))
		case seen[key]:
			return diag.Errorf("the key %q appears twice", key).At(d.placeOf(&member.Name)).WithHelp("merge the two, or remove one")
		}
		seen[key] = true
		if err := d.check(&member.Value, property, fmt.Sprintf("%q", key)); err != nil {
			return err
		}
	}
	return d.checkKeys(value, seen, s, name)
}

// checkKeys checks which keys an object has together.
func (d *document) checkKeys(value *hujson.Value, has map[string]bool, s *shape, name string) error {
	required := slices.Clone(s.Required)
	for _, key := range slices.Sorted(maps.Keys(has)) {
		required = append(required, s.Dependent[key]...)
	}
	var choices, chosen []string
	for _, choice := range s.OneOf {
		if choices = append(choices, choice.Required[0]); has[choice.Required[0]] {
			chosen = append(chosen, choice.Required[0])
		}
	}
	switch place := d.placeOf(value); {
	case len(chosen) > 1:
		return diag.Errorf("%s takes one thing, and this has both %q and %q", name, chosen[0], chosen[1]).At(place).WithHelp("make an item of each")
	case len(choices) > 0 && len(chosen) == 0:
		return diag.Errorf("%s needs a key that says what it does", name).At(place).WithHelp("one of %s", strings.Join(choices, ", "))
	case len(has) < s.MinKeys:
		return diag.Errorf("%s is empty", name).At(place).WithHelp("%s", s.example())
	}
	for _, key := range required {
		if !has[key] {
			if !slices.Contains(s.Required, key) {
				name = "this item"
			}
			return diag.Errorf("%s needs a %q", name, key).At(d.placeOf(value)).WithHelp("%s", s.Properties[key].resolved().example())
		}
	}
	return nil
}

func (s *shape) example() string {
	if len(s.Examples) > 0 {
		return "for example, " + strings.Join(strings.Fields(string(s.Examples[0])), " ")
	}
	return map[string]string{
		"object": "write it between { and }",
		"array":  "write it between [ and ]",
		"string": "write it between double quotes",
	}[s.Type[0]]
}
