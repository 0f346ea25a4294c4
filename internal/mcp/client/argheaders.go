package client

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"

	"golang.org/x/net/http/httpguts"

	"mcpapp/internal/mcp/protocol"
)

type argumentHeadersKey struct{}

// withArgumentHeaders arranges for a call over HTTP to repeat, as headers, the
// arguments that the schema marks with x-mcp-header. The newer revision lets a
// server refuse a call without them.
func withArgumentHeaders(ctx context.Context, schema, arguments json.RawMessage) context.Context {
	headers := http.Header{}
	addArgumentHeaders(headers, protocol.As[protocol.Object](schema), protocol.As[protocol.Object](arguments))
	return context.WithValue(ctx, argumentHeadersKey{}, headers)
}

func argumentHeaders(ctx context.Context) http.Header {
	headers, _ := ctx.Value(argumentHeadersKey{}).(http.Header)
	return headers
}

func addArgumentHeaders(headers http.Header, schema, arguments protocol.Object) {
	properties := schema.Object("properties")
	for key, value := range arguments {
		property := properties.Object(key)
		if name := property.Text(protocol.HeaderKeyword); httpguts.ValidHeaderFieldName(name) && arguments.Value(key) != nil {
			headers.Set("Mcp-Param-"+name, headerValue(value))
		} else if property != nil {
			addArgumentHeaders(headers, property, arguments.Object(key))
		}
	}
}

func headerValue(value json.RawMessage) string {
	const prefix, suffix = "=?base64?", "?="
	text := string(value)
	if strings.HasPrefix(text, `"`) {
		text = protocol.As[string](value)
	}
	unprintable := strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	if unprintable || text != strings.TrimSpace(text) || strings.HasPrefix(text, prefix) {
		return prefix + base64.StdEncoding.EncodeToString([]byte(text)) + suffix
	}
	return text
}
