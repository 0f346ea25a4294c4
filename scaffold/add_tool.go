package scaffold

// This file reads a tool from a running server: its declaration, and a result if it may be called.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/sample"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/project"
	"mcpapp/scaffold/internal/viewcode"
)

// requestTimeout bounds each request, as it does by default in lint.
const requestTimeout = 30 * time.Second

// A reading is what was learned of a tool.
type reading struct {
	tool      protocol.Tool
	arguments json.RawMessage
	result    *protocol.Result // a good one, or nil
	// unanswered says why there is no result.
	unanswered string
}

// readTool reads the tool of that name, or else the one that must be meant, for the view at uri.
func (h *home) readTool(ctx context.Context, name, uri string) (*reading, error) {
	h.Progress("connecting to " + app.Label(h.server))
	server, err := app.Connect(ctx, h.server, app.Options{})
	if err != nil {
		return nil, err
	}
	defer server.Close()
	if name == "" {
		if name, err = h.chooseTool(server.Tools()); err != nil {
			return nil, err
		}
	}
	r := new(reading)
	if r.tool, err = server.Tool(name); err != nil {
		return nil, err
	}
	for _, other := range server.Tools() {
		if uri != "" && other.ResourceURI() == uri && other.Name != name {
			return nil, diag.Errorf("the tool %q already has a view at %s, so nothing was written", other.Name, uri).WithHelp(otherName)
		}
	}
	if withheld := server.Withholds(r.tool, app.Unasked); withheld != nil {
		r.unanswered = "it lacks readOnlyHint, and was not called"
	} else {
		h.call(ctx, server, r)
	}
	r.arguments = app.WithoutKeys(h.server, r.arguments)
	return r, context.Cause(ctx)
}

// call gets a result of a read-only tool. Only if neither a scenario nor its schema supplies arguments
// that give data does it guess as lint does, for which it calls the other read-only tools too.
func (h *home) call(ctx context.Context, server *app.Server, r *reading) {
	var given json.RawMessage
	if i := slices.IndexFunc(h.project.Scenarios, func(s project.Scenario) bool { return s.Tool == r.tool.Name && s.Result == nil }); i >= 0 {
		given = h.project.Scenarios[i].Arguments
	}
	if arguments, missing := schema.Fill(r.tool.InputSchema, given); len(missing) == 0 {
		h.Progress("calling " + r.tool.Name)
		limited, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		result, err := server.Call(limited, app.Call{Tool: r.tool.Name, Arguments: arguments, From: app.Unasked})
		switch {
		case err == nil && !result.IsError:
			r.arguments, r.result = arguments, &result
			return
		case limited.Err() != nil || server.Err() != nil:
			r.unanswered = "its call was not answered: " + protocol.Brief(fmt.Sprint(cmp.Or(err, limited.Err(), server.Err())))
			return
		}
	}
	known, err := gather.Everything(ctx, gather.Input{
		Project: &project.Project{Dir: h.project.Dir, Server: h.server}, Server: server, Timeout: requestTimeout, Progress: h.Progress,
	}, nil)
	if err != nil {
		r.unanswered = "the search for its arguments failed: " + protocol.Brief(err.Error())
		return
	}
	tool := known.Tool(r.tool.Name)
	for _, call := range tool.Calls {
		if call.Good() {
			r.arguments, r.result = call.Arguments, &call.Result
			return
		}
	}
	r.unanswered = app.Redactor(h.server)(cmp.Or(tool.Unanswered, &diag.Obstacle{Reason: "it gave no result"}).Reason)
}

// chooseTool returns the only tool that could be meant, or else asks.
func (h *home) chooseTool(tools []protocol.Tool) (string, error) {
	if len(tools) == 0 {
		return "", diag.Errorf("the server has no tools").WithHelp("a view shows a tool's result, so give it a tool first")
	}
	plain := strings.NewReplacer("-", "", "_", "", ".", "")
	fold := func(name string) string { return plain.Replace(strings.ToLower(name)) }
	bare := slices.DeleteFunc(slices.Clone(tools), func(t protocol.Tool) bool { return t.ResourceURI() != "" || !t.VisibleTo(protocol.Model) })
	for _, isMeant := range []func(protocol.Tool) bool{
		func(protocol.Tool) bool { return true },
		func(t protocol.Tool) bool { return fold(t.Name) == fold(h.Name) },
		func(t protocol.Tool) bool { return strings.Contains(fold(t.Name), fold(h.Name)) && !t.Writes() },
		func(t protocol.Tool) bool { return strings.Contains(fold(t.Name), fold(h.Name)) },
	} {
		if meant := slices.DeleteFunc(slices.Clone(bare), func(t protocol.Tool) bool { return !isMeant(t) }); len(meant) == 1 {
			return meant[0].Name, nil
		}
	}
	if len(bare) == 0 {
		return "", diag.Errorf("each tool that the model can call has a view already").WithHelp("to give one another view, name it with --tool")
	}

	var choices []Tool
	var names []string
	for _, tool := range bare {
		choices, names = append(choices, Tool{tool.Name, tool.Description}), append(names, strconv.Quote(tool.Name))
	}
	if h.Choose != nil {
		return h.Choose(choices)
	}
	return "", diag.Errorf("%d tools have no view, so nothing was written\n%s", len(bare), strings.Join(names, "\n")).
		WithHelp("name one, as in --tool %s", diag.ShellWord(bare[0].Name))
}

// scenario returns the call that gave a result. Without one, it has a made-up result, since
// lint would otherwise take the scenario as leave to call a tool that may write.
func (r *reading) scenario(name, uri string) project.Scenario {
	if r.result != nil {
		return project.Scenario{Name: name, Tool: r.tool.Name, Arguments: unlessEmpty(r.arguments)}
	}
	made := project.Scenario{Name: name + " (made up)", Tool: r.tool.Name, View: uri}
	if guesses := sample.Guesses(r.tool, new(sample.Seen), sample.Day); len(guesses) > 0 {
		made.Arguments = unlessEmpty(guesses[0].Arguments)
	}
	made.Result = json.RawMessage(`{"content": [{"type": "text", "text": "Put a result of the tool here, in mcpapp.json."}]}`)
	if result, err := sample.Result(r.tool, made.Arguments); err == nil {
		made.Result = result.Raw
	}
	return made
}

func unlessEmpty(arguments json.RawMessage) json.RawMessage {
	if app.SameArguments(arguments, nil) {
		return nil
	}
	return arguments
}

// notes tells the user how far the view rests on the real tool.
func (r *reading) notes(data viewcode.Data, name, uri string) (notes []string) {
	if old := r.tool.ResourceURI(); old != "" && old != uri {
		notes = append(notes, fmt.Sprintf("The tool already has the view %s. A tool has one, so replace its link to that.", old))
	}
	if r.result == nil {
		notes = append(notes, fmt.Sprintf("The tool gave no result: %s. So the scenario has a made-up one. Delete its \"result\" once lint may call the tool.", strings.TrimSuffix(r.unanswered, ".")))
	}
	switch update := "`mcpapp add " + name + " --update-types`"; {
	case data.FromResult:
		notes = append(notes, "No outputSchema describes the data, so its type comes from one result. If you add one, run "+update+".")
	case !data.FromSchema:
		notes = append(notes, "The shape of the data is not known, so the view lays out whatever it gets. For a type, give the tool an outputSchema and run "+update+".")
	}
	return notes
}
