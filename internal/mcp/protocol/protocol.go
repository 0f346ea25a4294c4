// Package protocol reads the MCP messages that make up an app.
//
// The types are forgiving and keep their raw JSON. A linter has to see exactly
// what a server sent, and a host has to pass exactly that on to the view, so
// nothing here rejects a field of the wrong type or drops an unknown one.
package protocol

import (
	"cmp"
	"encoding/json"
	"strings"
)

const (
	// ExtensionID is the client capability that announces support for views.
	ExtensionID = "io.modelcontextprotocol/ui"
	// MIMEType is the type of a view. Hosts compare it as a string.
	MIMEType = "text/html;profile=mcp-app"
	// Scheme starts the URI of a view.
	Scheme = "ui://"
	// HeaderKeyword marks, in an input schema, an argument that is repeated as an HTTP header.
	HeaderKeyword = "x-mcp-header"
)

// FlatResourceURIKey is the key of a tool's _meta that linked a view before _meta.ui.resourceUri did.
const FlatResourceURIKey = "ui/resourceUri"

// An Object is a JSON object whose values are read on demand. Unlike a struct
// given to encoding/json it tells letter case apart, as hosts do.
type Object map[string]json.RawMessage

// As returns raw as a T, or the zero T if it is absent or something else.
func As[T any](raw json.RawMessage) T {
	var value, zero T
	if json.Unmarshal(raw, &value) != nil {
		return zero
	}
	return value
}

// Value returns the value of key, or nil if it is absent or null.
func (o Object) Value(key string) json.RawMessage {
	if string(o[key]) == "null" {
		return nil
	}
	return o[key]
}

// Object returns the value of key if it is an object, or else nil.
func (o Object) Object(key string) Object { return As[Object](o[key]) }

// Text returns the value of key if it is a string, or else "".
func (o Object) Text(key string) string { return As[string](o[key]) }

// Texts returns the strings in the value of key, if it is an array.
func (o Object) Texts(key string) []string {
	var texts []string
	for _, item := range As[[]any](o[key]) {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Brief returns the start of a server's own words, in quotes and on one line.
func Brief(text string) string {
	const limit = 160
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(runes) > limit {
		runes = append(runes[:limit], '…')
	}
	return `"` + cmp.Or(string(runes), "…") + `"`
}
