package apps

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Schema describes T, whose slices are never nil.
// The schema that the SDK infers lets every list be null, which a view would have to expect.
func Schema[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // as mcp.AddTool does, for a type that is not JSON
	}
	forbidNullLists(schema)
	return schema
}

func forbidNullLists(schema *jsonschema.Schema) {
	if slices.Contains(schema.Types, "array") {
		schema.Type, schema.Types = "array", nil
		forbidNullLists(schema.Items)
	}
	for _, property := range schema.Properties {
		forbidNullLists(property)
	}
}
