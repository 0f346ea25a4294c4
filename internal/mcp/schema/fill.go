package schema

import (
	"bytes"
	"encoding/json"

	"mcpapp/internal/mcp/protocol"
)

// maxFillSteps bounds the subschemas visited for one call.
const maxFillSteps = 1000

// Fill returns the given arguments, which may be nil, with those that they lack taken
// from the schema: a default, or for a required one also an example. It invents nothing:
// missing names the required arguments for which the schema offers no value.
func Fill(inputSchema, given json.RawMessage) (arguments json.RawMessage, missing []string) {
	f := filler{steps: maxFillSteps}
	decoder := json.NewDecoder(bytes.NewReader(inputSchema))
	decoder.UseNumber()
	_ = decoder.Decode(&f.document) // a tool without a schema takes no arguments

	filled := map[string]any{}
	root := f.follow(at(f.document, ""))
	if example, ok := suggested(root); ok && given == nil {
		if whole, isObject := example.(map[string]any); isObject {
			filled = whole
		}
	}
	for key, value := range protocol.As[protocol.Object](given) {
		filled[key] = value
	}
	// The server would apply a default itself, but a view that draws from its input would not.
	properties, _ := root["properties"].(map[string]any)
	for name, schema := range properties {
		property, _ := schema.(map[string]any)
		if _, given := filled[name]; !given && property["default"] != nil {
			filled[name] = property["default"]
		}
	}
	missing = f.complete(root, filled)
	arguments, _ = json.Marshal(filled) // it was all read from JSON
	return arguments, missing
}

type filler struct {
	document any
	steps    int
}

func (f *filler) follow(node map[string]any) map[string]any {
	for range maxDepth {
		pointer, ok := localRef(node)
		if !ok {
			break
		}
		node = at(f.document, pointer)
	}
	return node
}

// complete adds the required properties that an object lacks, and names those it cannot.
func (f *filler) complete(node, object map[string]any) (missing []string) {
	properties, _ := node["properties"].(map[string]any)
	required, _ := node["required"].([]any)
	for _, item := range required {
		name, _ := item.(string)
		if _, given := object[name]; given {
			continue
		}
		if value, ok := f.value(properties[name]); ok {
			object[name] = value
		} else {
			missing = append(missing, name)
		}
	}
	return missing
}

func (f *filler) value(schema any) (value any, ok bool) {
	node, _ := schema.(map[string]any)
	if f.steps--; f.steps < 0 || node == nil {
		return nil, false
	}
	if value, ok := suggested(node); ok {
		return value, true
	}
	if pointer, ok := localRef(node); ok {
		return f.value(at(f.document, pointer))
	}
	for _, key := range []string{"anyOf", "oneOf", "allOf"} {
		alternatives, _ := node[key].([]any)
		for _, alternative := range alternatives {
			if value, ok := f.value(alternative); ok {
				return value, true
			}
		}
	}
	if item, ok := f.value(node["items"]); ok {
		return []any{item}, true
	}
	if node["properties"] == nil {
		return nil, false
	}
	object := map[string]any{}
	missing := f.complete(node, object)
	return object, len(missing) == 0 && len(object) > 0 // an empty one would be invented
}

// suggested returns the value that a schema itself offers.
func suggested(node map[string]any) (value any, ok bool) {
	if value = node["default"]; value != nil {
		return value, true
	}
	if examples, _ := node["examples"].([]any); len(examples) > 0 {
		return examples[0], true
	}
	value, ok = node["const"]
	return value, ok
}
