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
	Type       string            `json:"type"`
	Properties map[string]*shape `json:"properties"`
	Required   []string          `json:"required"`
	Additional json.RawMessage   `json:"additionalProperties"`
	Items      *shape            `json:"items"`
	MinItems   int               `json:"minItems"`
	Enum       []string          `json:"enum"`
	Examples   []json.RawMessage `json:"examples"`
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
	if got := typeNames[value.Value.Kind()]; got != s.Type {
		return diag.Errorf("%s must be of type %s, not %s", name, s.Type, got).At(d.placeOf(value)).WithHelp("%s", s.example())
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
		if s.Enum != nil && !slices.Contains(s.Enum, v.String()) {
			return diag.Errorf("%s cannot be %q", name, v.String()).At(d.placeOf(value)).WithHelp("%s", suggest.Help(v.String(), s.Enum))
		}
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
	for _, key := range s.Required {
		if !seen[key] {
			return diag.Errorf("%s needs a %q", name, key).At(d.placeOf(value)).WithHelp("%s", s.Properties[key].example())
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
	}[s.Type]
}
