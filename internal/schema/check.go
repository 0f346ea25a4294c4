// Package schema works with a tool's JSON Schemas: it fills in arguments from one,
// and finds where a result breaks the other.
package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"mcpapp/internal/protocol"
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
	if top, ok := s.document.(map[string]any); ok {
		// The validator knows two drafts, and tools' schemas read alike in the others.
		if draft, _ := top["$schema"].(string); strings.Contains(draft, "draft-0") {
			top["$schema"] = "http://json-schema.org/draft-07/schema#"
		} else {
			delete(top, "$schema")
		}
	}
	dropForeignPatterns(s.document)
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

// dropForeignPatterns removes the patterns that only JavaScript can run, such as
// the lookaheads in zod's email format, so that the rest can still be checked.
func dropForeignPatterns(node any) {
	switch n := node.(type) {
	case []any:
		for _, item := range n {
			dropForeignPatterns(item)
		}
	case map[string]any:
		if pattern, ok := n["pattern"].(string); ok {
			if _, err := regexp.Compile(pattern); err != nil {
				delete(n, "pattern")
			}
		}
		for _, value := range n {
			dropForeignPatterns(value)
		}
	}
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
	return &Breach{path, reason(err)}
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
func reason(err error) string {
	text, _, _ := strings.Cut(err.Error(), "\n")
	for strings.HasPrefix(text, "validating ") {
		_, rest, ok := strings.Cut(text, ": ")
		if !ok {
			break
		}
		text = rest
	}
	if strings.HasPrefix(text, "anyOf") || strings.HasPrefix(text, "oneOf") {
		return "it does not fit the alternatives of " + text[:len("anyOf")]
	}
	return strings.ReplaceAll(strings.TrimPrefix(text, "type: "), "<invalid reflect.Value>", "null")
}
