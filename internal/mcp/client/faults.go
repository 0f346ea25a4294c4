package client

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/protocol"
)

type faultKey struct {
	conform.Request
	cause string
}

// Faults returns what the official client would have rejected so far, in an order that timing does not change.
func (c *Conn) Faults() []conform.Fault {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.SortedFunc(maps.Values(c.faults), func(a, b conform.Fault) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Method, b.Method), cmp.Compare(a.URI, b.URI), cmp.Compare(a.Cause, b.Cause))
	})
}

// note keeps the first fault of each request and cause.
func (c *Conn) note(faults ...conform.Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range faults {
		key := faultKey{f.Request, f.Cause}
		if _, known := c.faults[key]; !known {
			c.faults[key] = f
		}
	}
}

// forgetFaults drops those of a list that is being read again.
func (c *Conn) forgetFaults(method string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.faults, func(key faultKey, _ conform.Fault) bool { return key.Method == method })
}

// vet sees each message before it is decoded, and returns what to decode in its place. An answer that
// cannot be decoded fails its request at once, which would otherwise time out or end the connection.
func (c *Conn) vet(message []byte) []byte {
	var answer protocol.Object
	syntax := json.Unmarshal(message, &answer)
	number, ok := answeredNumber(message, answer)
	id, _ := jsonrpc.MakeID(float64(number)) // fails only for other types
	request := c.awaited(id)
	if !ok || request == nil {
		return message
	}
	if _, piped := c.link.(*stdioLink); piped && len(message) >= conform.MaxStdioBytes {
		c.note(conform.Fault{
			Request: request.Request, Cause: conform.TooLarge,
			Message: fmt.Sprintf("the answer to %s is over %d MiB, at which the official client closes a stdio connection", request.Describe(), conform.MaxStdioBytes>>20),
			Help:    "send less: load data through tools a page at a time, and large libraries from a declared origin",
		})
	}
	fault := conform.Fault{Request: request.Request, Cause: "envelope", Help: `answer with "jsonrpc", "id", and either "result" or "error"`}
	why := conform.Envelope(answer)
	if bad, ok := errors.AsType[*json.SyntaxError](syntax); ok {
		near := message[max(bad.Offset-24, 0):min(bad.Offset+8, int64(len(message)))]
		why = "it is not valid JSON, near `" + string(bytes.ToValidUTF8(near, nil)) + "`"
		if c.secrets.Redact(string(message)) != string(message) { // the excerpt could hold part of a secret
			why = "it is not valid JSON"
		}
		fault.Cause, fault.Help = "syntax", "JSON has no NaN or Infinity: send null, and have Python check with allow_nan=False"
	}
	if why == "" && answer.Text("id") == "" {
		return message
	}
	// A server of the older revision is not to blame for how it refuses to be discovered.
	if why != "" && request.Method != "server/discover" {
		fault.Message = fmt.Sprintf("the official client cannot read the answer to %s: %s", request.Describe(), why)
		c.note(fault)
	}
	c.settle(responseOf(id, answer, diag.Errorf("%w of %s: %s", ErrMalformed, request.Method, why).WithHelp("%s", fault.Help)))
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"result":{}}`, number) // which nobody awaits any more
}

// responseOf reads what it can from an answer that the SDK might not.
func responseOf(id jsonrpc.ID, answer protocol.Object, unreadable error) *jsonrpc.Response {
	if refusal := protocol.As[*RPCError](answer["error"]); refusal != nil {
		return &jsonrpc.Response{ID: id, Error: refusal}
	}
	if answer.Value("result") != nil {
		return &jsonrpc.Response{ID: id, Result: answer["result"]}
	}
	return &jsonrpc.Response{ID: id, Error: unreadable}
}

// In invalid JSON the id can be told from those in the result only at either end, where serialisers put it.
var (
	leadingID  = regexp.MustCompile(`^\s*\{\s*(?:"jsonrpc"\s*:\s*"2.0"\s*,\s*)?"id"\s*:\s*(\d+)\s*,\s*"(?:jsonrpc|result|error)"`)
	trailingID = regexp.MustCompile(`"id"\s*:\s*(\d+)\s*(?:,\s*"jsonrpc"\s*:\s*"2.0"\s*)?\}\s*$`)
)

// answeredNumber returns the id in a message that is an answer. The message is not valid JSON if answer is nil.
func answeredNumber(message []byte, answer protocol.Object) (number int, ok bool) {
	var digits []byte
	if answer != nil {
		// A line of a log may have an id too.
		if answer["method"] == nil && (answer["jsonrpc"] != nil || answer.Object("result") != nil) {
			digits = bytes.Trim(answer["id"], `"`) // the official client takes "1" for 1
		}
	} else if whole := bytes.TrimSpace(message); bytes.HasPrefix(whole, []byte("{")) && bytes.HasSuffix(whole, []byte("}")) {
		const end = 100
		match := leadingID.FindSubmatch(whole[:min(len(whole), end)])
		if match == nil && bytes.Contains(whole, []byte(`"jsonrpc"`)) && bytes.Contains(whole, []byte(`"result"`)) {
			match = trailingID.FindSubmatch(whole[max(len(whole)-end, 0):])
		}
		if match != nil {
			digits = match[1]
		}
	}
	number, err := strconv.Atoi(string(digits))
	return number, err == nil
}
