package facts

import (
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/mcp/protocol"
)

// A Script is what a scenario does with its view. The zero value does nothing.
type Script struct {
	Steps []action.Step
	// Places has the place at which each step is written.
	Places []diag.Place
	// Stubs holds, by tool, the results that answer the view's calls in turn.
	Stubs map[string][]protocol.Result
}

// Stub returns the result for a view's call of a tool, which is its first if turn is 0. The last result repeats.
func (s Script) Stub(tool string, turn int) (result protocol.Result, ok bool) {
	results := s.Stubs[tool]
	if len(results) == 0 {
		return result, false
	}
	return results[min(turn, len(results)-1)], true
}

// An Unplayed is a scenario's call that the server gave no result for.
type Unplayed struct {
	*Call
	Reason string
}
