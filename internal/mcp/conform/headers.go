package conform

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"mcpapp/internal/mcp/protocol"
)

// The keywords, other than "properties", that hold subschemas: by name, or else one or a list.
var (
	schemasByName = []string{"patternProperties", "dependentSchemas", "$defs", "definitions"}
	otherSchemas  = []string{
		"items", "prefixItems", "contains", "additionalProperties", "unevaluatedProperties", "unevaluatedItems",
		"propertyNames", "oneOf", "anyOf", "allOf", "not", "if", "then", "else",
	}
)

// ArgumentHeaders checks a tool's x-mcp-header keywords, which count over HTTP under the stateless revision.
func ArgumentHeaders(tool protocol.Tool) []Fault {
	if !strings.Contains(string(tool.InputSchema), protocol.HeaderKeyword) {
		return nil
	}
	s := headerScan{seen: map[string]bool{}}
	if s.visit(protocol.As[any](tool.InputSchema), false, true); s.fault == "" {
		return nil
	}
	return []Fault{{
		Request: Request{Method: "tools/list", Tool: tool.Name}, Field: "inputSchema", Cause: protocol.HeaderKeyword,
		Message: fmt.Sprintf("the official client drops the tool: its %s %s", protocol.HeaderKeyword, s.fault),
		Help:    `give each a distinct header name, on a string, integer or boolean that only "properties" lead to`,
	}}
}

type headerScan struct {
	seen  map[string]bool
	fault string
}

func (s *headerScan) visit(value any, isProperty, reachable bool) {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			s.visit(item, false, false)
		}
	}
	node, _ := value.(map[string]any)
	if header, ok := node[protocol.HeaderKeyword]; ok && s.fault == "" {
		s.fault = s.judge(header, node["type"], isProperty && reachable)
	}
	for _, keyword := range slices.Sorted(maps.Keys(node)) {
		if keyword == "properties" || slices.Contains(schemasByName, keyword) {
			byName, _ := node[keyword].(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(byName)) {
				s.visit(byName[name], true, reachable && keyword == "properties")
			}
		} else if slices.Contains(otherSchemas, keyword) {
			s.visit(node[keyword], false, false)
		}
	}
}

func (s *headerScan) judge(header, kind any, wellPlaced bool) string {
	name, _ := header.(string)
	switch {
	case !httpguts.ValidHeaderFieldName(name):
		return "is " + describe(header) + ", which cannot name a header"
	case !wellPlaced:
		return fmt.Sprintf("%q is not on a plain property", name)
	case kind != "string" && kind != "integer" && kind != "boolean":
		return fmt.Sprintf("%q is on a property whose type is not string, integer or boolean", name)
	case s.seen[strings.ToLower(name)]:
		return fmt.Sprintf("%q is used twice", name)
	}
	s.seen[strings.ToLower(name)] = true
	return ""
}
