package protocol

import (
	"encoding/json"
	"errors"
	"strings"
)

// A Result is the answer to tools/call. It marshals to the JSON it was read from.
type Result struct {
	Content           []Object
	StructuredContent json.RawMessage // nil if absent
	IsError           bool
	Meta              Object
	Raw               json.RawMessage
}

// ParseResult reads a tool result. It fails only on a shape that no client
// could use, and even then returns what it could read.
func ParseResult(raw json.RawMessage) (Result, error) {
	o := As[Object](raw)
	result := Result{
		Content:           As[[]Object](o["content"]),
		StructuredContent: o.Value("structuredContent"),
		IsError:           As[bool](o["isError"]),
		Meta:              o.Object("_meta"),
		Raw:               raw,
	}
	switch {
	case o == nil:
		return result, errors.New("the result is not a JSON object")
	case result.Content == nil && o.Value("content") != nil:
		return result, errors.New(`the result's "content" is not an array of content blocks`)
	}
	return result, nil
}

// ErrorResult returns the result of a tool that failed with message.
func ErrorResult(message string) Result {
	// Neither call can fail on a value made of strings.
	raw, _ := json.Marshal(map[string]any{
		"content": []any{map[string]string{"type": "text", "text": message}},
		"isError": true,
	})
	result, _ := ParseResult(raw)
	return result
}

// MarshalJSON returns r.Raw.
func (r Result) MarshalJSON() ([]byte, error) { return r.Raw.MarshalJSON() }

// IsComponentTree reports whether the result's structuredContent is a screen for Prefab to draw, and not data.
func (r Result) IsComponentTree() bool { return As[Object](r.StructuredContent)["$prefab"] != nil }

// Text returns the text in the result's content.
func (r Result) Text() string { return TextOf(r.Content) }

// TextOf returns the text of content blocks, one to a line. That of an embedded
// resource counts, unless the resource is a view.
func TextOf(blocks []Object) string {
	var texts []string
	for _, block := range blocks {
		switch block.Text("type") {
		case "text":
			texts = append(texts, block.Text("text"))
		case "resource":
			resource := block.Object("resource")
			if text := resource.Text("text"); text != "" && !strings.HasPrefix(resource.Text("uri"), Scheme) {
				texts = append(texts, text)
			}
		}
	}
	return strings.Join(texts, "\n")
}
