package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

// A Caller is whoever wants a tool called. It decides what becomes of a write.
type Caller int

// The callers.
const (
	// Unasked is mcpapp itself, which writes only under [Policy.CallAll].
	Unasked Caller = iota
	// View is a view that no person is using, after an action. It writes only what the [Policy]
	// allows, once for each set of arguments.
	View
	// LoadingView is such a view before any action.
	LoadingView
	// ScriptedView is a view in which a scenario's steps are taken. It writes only what the [Policy] allows, each time.
	ScriptedView
	// Named is a flag or a scenario. It writes once for each set of arguments.
	Named
	// Person is someone at the preview, each of whose calls is sent.
	Person
)

// isUnusedView reports whether the caller is a view that no person is using.
func (c Caller) isUnusedView() bool { return c == View || c == LoadingView || c == ScriptedView }

// A Policy decides which calls may reach the server. The zero value allows a view no write.
type Policy struct {
	// AllowCalls names the tools that a view may call although they write.
	AllowCalls []string
	// CallAll lets through each tool that has a view, and each that a view calls as it loads, unless it is destructive.
	CallAll bool
}

// Withheld is the error of a request that was kept from the server.
type Withheld diag.Obstacle

func (w Withheld) Error() string { return w.Reason }

// Withholds returns why a caller must not call a tool, or nil if it may. It never advises a call of a destructive tool.
func (p Policy) Withholds(tool protocol.Tool, from Caller) *diag.Obstacle {
	byView := from.isUnusedView()
	// These are the calls that it takes to put a view on screen.
	shows := from == LoadingView && tool.Raw != nil || from == Unasked && tool.ResourceURI() != "" && tool.VisibleTo(protocol.Model)
	switch {
	case !tool.Writes(), from == Named, from == Person, byView && slices.Contains(p.AllowCalls, tool.Name), p.CallAll && shows && !tool.Destroys():
		return nil
	case byView && tool.Destroys():
		return &diag.Obstacle{Reason: fmt.Sprintf("the view calls a tool that is marked destructiveHint: %q", tool.Name)}
	case byView:
		return &diag.Obstacle{
			Reason: fmt.Sprintf("the view calls a tool that is not marked readOnlyHint: %q", tool.Name),
			Flags:  []string{"--allow-call", tool.Name},
		}
	}
	return whyNotCalled(tool, shows)
}

// whyNotCalled explains why mcpapp itself leaves a tool that writes alone.
func whyNotCalled(tool protocol.Tool, hasView bool) *diag.Obstacle {
	switch {
	case !hasView: // a check of one schema is not worth a call that may write
		return &diag.Obstacle{Reason: "it was not called, since it may write and shows no view"}
	case !tool.Destroys():
		return &diag.Obstacle{
			Reason: "it was not called, since it lacks readOnlyHint",
			Help:   "mark it readOnlyHint if it only reads; if not, lint a test server with --call-all",
		}
	}
	withheld := &diag.Obstacle{Reason: "it was not called, since it is marked destructiveHint"}
	if tool.OutputSchema == nil {
		withheld.Help = `give it an outputSchema, from which lint makes a sample, or a scenario with a "result"`
	}
	return withheld
}

// Withholds is as [Policy.Withholds], for the server's policy.
func (s *Server) Withholds(tool protocol.Tool, from Caller) *diag.Obstacle {
	return s.options.Policy.Withholds(tool, from)
}

// keptWrites holds the outcome of each write, so that other hosts and themes get it replayed.
// A failure is kept too: a write that was not answered may still have happened.
type keptWrites struct{ outcomes sync.Map }

func (k *keptWrites) once(c Call, send func() (protocol.Result, error)) (protocol.Result, error) {
	outcome, _ := k.outcomes.LoadOrStore([2]string{c.Tool, canonical(c.Arguments)}, sync.OnceValues(send))
	return outcome.(func() (protocol.Result, error))()
}

// again sends a write that may have been sent before, and keeps its outcome if it is the first.
func (k *keptWrites) again(c Call, send func() (protocol.Result, error)) (protocol.Result, error) {
	send = sync.OnceValues(send)
	k.outcomes.LoadOrStore([2]string{c.Tool, canonical(c.Arguments)}, send)
	return send()
}

// SameArguments reports whether two calls have the same arguments, however they are spelled.
func SameArguments(a, b json.RawMessage) bool { return canonical(a) == canonical(b) }

// canonical spells arguments the same whatever the order of their keys and the space between them.
func canonical(arguments json.RawMessage) string {
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	value := map[string]any{}
	if len(arguments) > 0 && decoder.Decode(&value) != nil {
		return string(arguments)
	}
	spelled, _ := json.Marshal(value) // what was decoded can be encoded
	return string(spelled)
}
