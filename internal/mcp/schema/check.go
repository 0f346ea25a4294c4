// Package schema works with a tool's JSON Schemas: it fills in arguments from one,
// and finds where a result breaks the other.
package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"mcpapp/internal/mcp/protocol"
)

// A Schema is a JSON Schema that values can be checked against.
type Schema struct {
	document any
	root     *jsonschema.Schema
	parts    map[string]*jsonschema.Resolved // by JSON Pointer
}

// A Breach is a value that a schema rejects.
type Breach struct {
	// Path leads to the value, as in ".jobs[0].salary". It is empty for the whole.
	Path   string
	Reason string
}

// Compile prepares a schema. It fails on one that refers to another document.
func Compile(raw json.RawMessage) (*Schema, error) {
	s := &Schema{document: protocol.As[any](raw), root: new(jsonschema.Schema), parts: map[string]*jsonschema.Resolved{}}
	if err := makePortable(s.document); err != nil {
		return nil, err
	}
	portable, err := json.Marshal(s.document)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(portable, s.root); err != nil {
		return nil, err
	}
	s.parts[""], err = s.root.Resolve(nil)
	return s, err
}

// Check returns the first breach in a value, or nil.
//
// The validator stops at whichever fault its maps yield first, and names the place
// in the schema. Descending here gives the same answer each time, and the place in the value.
func (s *Schema) Check(value json.RawMessage) *Breach {
	return s.check("", protocol.As[any](value), "", maxDepth)
}

func (s *Schema) check(pointer string, value any, path string, depth int) *Breach {
	part := s.part(pointer)
	if part == nil {
		return nil
	}
	err := part.Validate(value)
	if err == nil {
		return nil
	}
	if depth > 0 {
		if inner := s.descend(pointer, value, path, depth-1); inner != nil {
			return inner
		}
	}
	return &Breach{path, reason(err, at(s.document, pointer), value)}
}

func (s *Schema) descend(pointer string, value any, path string, depth int) *Breach {
	node := at(s.document, pointer)
	if target, ok := localRef(node); ok {
		return s.check(target, value, path, depth)
	}
	switch v := value.(type) {
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if properties[key] == nil {
				continue
			}
			if breach := s.check(pointer+"/properties/"+escapeToken.Replace(key), v[key], path+"."+key, depth); breach != nil {
				return breach
			}
		}
	case []any:
		if _, uniform := node["items"].(map[string]any); !uniform || node["prefixItems"] != nil {
			return nil
		}
		for i, item := range v {
			if breach := s.check(pointer+"/items", item, fmt.Sprintf("%s[%d]", path, i), depth); breach != nil {
				return breach
			}
		}
	}
	return nil
}

// part returns a validator for the subschema at a JSON Pointer, or nil.
func (s *Schema) part(pointer string) *jsonschema.Resolved {
	if _, known := s.parts[pointer]; !known {
		ref := url.URL{Scheme: "schema", Path: "/root", Fragment: pointer}
		wrapper := &jsonschema.Schema{Schema: s.root.Schema, Ref: ref.String()}
		load := func(*url.URL) (*jsonschema.Schema, error) { return s.root, nil }
		s.parts[pointer], _ = wrapper.Resolve(&jsonschema.ResolveOptions{Loader: load}) // nil leaves the fault with the parent
	}
	return s.parts[pointer]
}

// reason returns a validator's error without its trail through the schema.
func reason(err error, node map[string]any, value any) string {
	text, _, _ := strings.Cut(err.Error(), "\n")
	for strings.HasPrefix(text, "validating ") && strings.Contains(text, ": ") {
		_, text, _ = strings.Cut(text, ": ")
	}
	keyword, _, _ := strings.Cut(text, ":")
	switch wanted, _ := node["type"].(string); {
	case keyword == "anyOf" || keyword == "oneOf":
		return "it does not fit the alternatives of " + keyword
	case keyword == "type" && wanted != "":
		return fmt.Sprintf("it is %s, not %s", describe(value), withArticle(wanted))
	case strings.HasPrefix(text, "unexpected additional properties"):
		properties, _ := node["properties"].(map[string]any)
		object, _ := value.(map[string]any)
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(key string) bool { return properties[key] != nil })
		return fmt.Sprintf("it has properties that are not allowed: %q", keys)
	}
	return strings.ReplaceAll(text, "<invalid reflect.Value>", "null")
}

func describe(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("the string %.30q", v)
	case []any:
		return "an array"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}

func withArticle(kind string) string {
	switch kind {
	case "null":
		return kind
	case "array", "integer", "object":
		return "an " + kind
	}
	return "a " + kind
}
