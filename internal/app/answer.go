package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/sample"
	"mcpapp/internal/mcp/schema"
)

// A Reply is what a view gets for a request.
type Reply struct {
	Result json.RawMessage
	// Source is empty if Result is the failure that Breach gives.
	Source record.Source
	// Breach says how a call's arguments break the tool's inputSchema. Such a call is not sent.
	Breach *schema.Breach
}

// Answer is as [Server.Forward], for a view that no person is using. It fails a call whose
// arguments a server's SDK would reject, and answers a withheld write with a sample
// if it can, so that the view goes on. s may be nil.
func (s *Server) Answer(ctx context.Context, r Request) (Reply, error) {
	tool, unknown := s.Tool(r.Params.Text("name"))
	isCall, arguments := r.Method == "tools/call" && unknown == nil, r.Params.Value("arguments")
	if isCall {
		if breach := breachOf(tool, arguments); breach != nil {
			failure := protocol.ErrorResult(fmt.Sprintf("Invalid arguments for tool %s: arguments%s: %s", tool.Name, breach.Path, breach.Reason))
			return Reply{Result: failure.Raw, Breach: breach}, nil
		}
	}
	if r.Stub != nil {
		return Reply{Result: r.Stub, Source: record.FromScenario}, nil
	}
	result, err := s.Forward(ctx, r)
	withheld, isWithheld := errors.AsType[Withheld](err)
	if !isCall || !isWithheld {
		return Reply{Result: result, Source: record.FromServer}, err
	}
	made, err := sample.Result(tool, arguments)
	switch {
	case errors.Is(err, sample.ErrNoSchema):
		withheld.Help = `give that tool an answer under a scenario's "stubs", or an outputSchema, from which lint makes a sample`
	case err != nil:
		withheld.Reason += ", for which no sample could be made, since " + err.Error()
	default:
		return Reply{Result: made.Raw, Source: record.FromSample}, nil
	}
	return Reply{}, withheld
}

// WouldWrite reports whether [Server.Answer] would send a request to a tool that writes. s may be nil.
func (s *Server) WouldWrite(r Request) bool {
	tool, unknown := s.Tool(r.Params.Text("name"))
	return r.Method == "tools/call" && unknown == nil && tool.Writes() && s.Withholds(tool, r.From) == nil &&
		breachOf(tool, r.Params.Value("arguments")) == nil
}

// breachOf returns where arguments, which may be nil, break a tool's inputSchema. One that cannot be read admits any.
func breachOf(tool protocol.Tool, arguments json.RawMessage) *schema.Breach {
	input, err := schema.Compile(tool.InputSchema)
	if tool.InputSchema == nil || err != nil {
		return nil
	}
	if arguments == nil {
		arguments = json.RawMessage("{}")
	}
	breach, _ := input.Check(arguments) // with no verdict, the server decides
	return breach
}
