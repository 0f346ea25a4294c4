package vary

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

// A document is the data of a result: its structuredContent, or else its text, which may be JSON.
type document struct {
	original protocol.Result
	root     any
	// schema is nil if there is none that can be used.
	schema *schema.Schema
	// fromGoTypes is set if Go's SDK inferred the schema. It then lets every list be null or empty, whatever the server sends.
	fromGoTypes bool
	// inText is set if the first block of the content is the data too.
	inText bool
}

var goSlice = regexp.MustCompile(`"type":\s*\["null",\s*"array"\]`)

// read returns nil for a result that has no data.
func read(result protocol.Result, outputSchema json.RawMessage) *document {
	d := &document{original: result, root: decode(result.StructuredContent)}
	if len(result.Content) > 0 && result.Content[0].Text("type") == "text" {
		text := result.Content[0].Text("text")
		var parsed any = text
		if trimmed := strings.TrimSpace(text); strings.IndexAny(trimmed, "[{") == 0 && json.Valid([]byte(trimmed)) {
			parsed = decode([]byte(trimmed))
		}
		if d.inText = d.root == nil || reflect.DeepEqual(parsed, d.root); d.inText {
			d.root = parsed
		}
	}
	if d.root == nil {
		return nil
	}
	if result.StructuredContent != nil && outputSchema != nil {
		if compiled, err := schema.CompileRequiringDefaults(outputSchema); err == nil {
			d.schema, d.fromGoTypes = compiled, goSlice.Match(outputSchema)
		}
		if !d.isValid() { // then it says nothing of a variant either
			d.schema = nil
		}
	}
	return d
}

func decode(raw []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // what is absent is nil
	return value
}

func encode(value any) json.RawMessage {
	raw, _ := json.Marshal(value) // it was all read from JSON
	return raw
}

// edited returns a copy with a change.
func (d *document) edited(change func(root *any)) *document {
	edited := *d
	edited.root = decode(encode(d.root))
	change(&edited.root)
	return &edited
}

func (d *document) isValid() bool { return d.schema == nil || d.schema.Admits(encode(d.root)) }

// describes reports whether the schema has anything to say of a field, as it has if it rejects a value of another type.
func (d *document) describes(f field) bool {
	return d.schema != nil && !d.edited(func(root *any) {
		replace(root, f.path, func(value any) any {
			if _, isBool := value.(bool); isBool {
				return []any{}
			}
			return true
		})
	}).isValid()
}

// result returns the original result with this data in it.
func (d *document) result() json.RawMessage {
	result := protocol.As[protocol.Object](d.original.Raw)
	if d.original.StructuredContent != nil {
		result["structuredContent"] = encode(d.root)
	}
	if d.inText {
		text, isText := d.root.(string)
		if !isText {
			text = string(encode(d.root))
		}
		content := slices.Clone(d.original.Content)
		content[0] = maps.Clone(content[0])
		content[0]["text"] = encode(text)
		result["content"] = encode(content)
	}
	return encode(result)
}
