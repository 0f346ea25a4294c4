// Package conform tells where a server's answers depart from what the official TypeScript
// client accepts. Many hosts are built on that client, and it rejects a whole answer for one wrong key.
package conform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
)

// The official client's limits, unless a host raises them.
const (
	MaxStdioBytes = 10 << 20
	MaxPages      = 64
)

// A Request is what an answer answers.
type Request struct {
	Method string
	// Tool is the tool that was called, and URI the resource that was read.
	Tool, URI string
}

// Describe names the request in a message.
func (r Request) Describe() string {
	if r.URI == "" {
		return r.Method
	}
	return r.Method + " for " + r.URI
}

// A Fault is one thing that a client would reject.
type Fault struct {
	// Request also has the Tool of a fault in that tool's listing.
	Request
	// Field is the key at fault in the result, tool or resource, if one is.
	Field string
	// Cause is the same for the faults that one change would mend.
	Cause         string
	Message, Help string
	// Partial is set if only some hosts are affected.
	Partial bool
}

// TooLarge is the Cause of a message over [MaxStdioBytes].
const TooLarge = "too large"

// Result checks a result under the handshake's revisions, or else under the stateless one.
func Result(r Request, stateless bool, raw json.RawMessage) []Fault {
	check := results(stateless)[r.Method]
	if check == nil {
		return nil
	}
	result := protocol.As[any](raw)
	var faults []Fault
	check(result, nil, func(p problem) { faults = append(faults, faultOf(r, result, p)) })
	return faults
}

var index = regexp.MustCompile(`\[\d+\]`)

func faultOf(r Request, result any, p problem) Fault {
	f := Fault{Request: r, Help: p.help}
	path := p.path
	if item := listed(result, path); item != nil {
		name, _ := item["name"].(string)
		uri, _ := item["uri"].(string)
		if path[0] == "tools" && name != "" {
			f.Tool, path = name, path[2:]
		} else if path[0] != "tools" && cmp.Or(r.URI, uri) != "" {
			f.URI, path = cmp.Or(r.URI, uri), path[2:]
		}
	}
	if len(path) > 0 {
		f.Field = path[0]
	}
	place := cmp.Or(strings.ReplaceAll(strings.Join(path, "."), ".[", "["), "the result")
	f.Cause = cmp.Or(p.cause, r.Method+" "+index.ReplaceAllString(place, ""))
	f.Message = fmt.Sprintf("the official client rejects the answer to %s: %s %s", f.Describe(), place, p.text)
	return f
}

// listed returns the tool or resource that a path leads into, if it does.
func listed(result any, path []string) map[string]any {
	if len(path) < 3 || !slices.Contains([]string{"tools", "resources", "contents"}, path[0]) {
		return nil
	}
	var i int
	_, _ = fmt.Sscanf(path[1], "[%d]", &i) // arrayOf wrote it
	object, _ := result.(map[string]any)
	items, _ := object[path[0]].([]any)
	item, _ := items[i].(map[string]any)
	return item
}

// Envelope says what is wrong with the JSON-RPC around a result or an error, if anything is.
func Envelope(answer protocol.Object) string {
	allowed := []string{"jsonrpc", "id", "result"}
	if answer.Value("error") != nil {
		allowed[2] = "error"
		refusal := protocol.As[map[string]any](answer["error"])
		if !isInteger(refusal["code"]) || !is[string](refusal["message"]) {
			return `its "error" lacks a whole number as "code", or a string as "message"`
		}
	}
	if answer.Text("jsonrpc") != "2.0" {
		return `it lacks "jsonrpc": "2.0"`
	}
	for _, key := range slices.Sorted(maps.Keys(answer)) {
		if !slices.Contains(allowed, key) {
			return fmt.Sprintf("it has %q beside %q", key, allowed[2])
		}
	}
	return ""
}
