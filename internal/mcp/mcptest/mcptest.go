// Package mcptest is a scriptable MCP server for tests. It sends exactly what its
// script says, mistakes included, which no SDK would let a server do.
package mcptest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strconv"
	"sync"
)

// A Script says what a server offers, and how it misbehaves.
type Script struct {
	// Tools is the list. A map with no inputSchema is given one that takes any arguments.
	Tools []any `json:"tools"`
	// ToolsWithoutUI, if set, replaces them for a client that lacks the UI extension.
	ToolsWithoutUI []any `json:"toolsWithoutUI"`
	// Resources is the listing, and Contents the items that a read looks among.
	// An item's "file" names a file that holds its "text".
	Resources []any            `json:"resources"`
	Contents  []map[string]any `json:"contents"`
	// Results holds each tool's result. ResultsWithoutUI replaces it for a client
	// that lacks the UI extension.
	Results          map[string]json.RawMessage `json:"results"`
	ResultsWithoutUI map[string]json.RawMessage `json:"resultsWithoutUI"`
	// Answers replaces the result of a method.
	Answers map[string]json.RawMessage `json:"answers"`
	// Faults gives a method a fault.
	Faults map[string]Fault `json:"faults"`
	// PageSize, if set, splits tools/list into pages.
	PageSize int `json:"pageSize"`
	// Stdout and Stderr are written as they are when a stdio server starts.
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	// CallLog names a file that gets the name and arguments of each call, one to a line.
	CallLog string `json:"callLog"`
}

// A Fault is a way to mishandle a request.
type Fault string

// The faults.
const (
	Hang    Fault = "hang"    // never answer
	Exit    Fault = "exit"    // exit with status 3 (stdio only)
	Flood   Fault = "flood"   // write 32 MiB to stderr, then answer (stdio only)
	Refuse  Fault = "refuse"  // answer with a JSON-RPC error
	Endless Fault = "endless" // always give a further page
)

type request struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		Name         string          `json:"name"`
		Arguments    json.RawMessage `json:"arguments"`
		URI          string          `json:"uri"`
		Cursor       string          `json:"cursor"`
		Capabilities struct {
			Extensions map[string]any `json:"extensions"`
		} `json:"capabilities"`
	} `json:"params"`
}

type refusal struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// A session serves a script to one client at a time, under revision 2025-11-25.
type session struct {
	Script
	mu    sync.Mutex
	hasUI bool
}

func (s *session) respond(r request) map[string]any {
	s.mu.Lock()
	defer s.mu.Unlock()
	result, refused := s.answer(r)
	if refused != nil {
		return map[string]any{"jsonrpc": "2.0", "id": r.ID, "error": refused}
	}
	return map[string]any{"jsonrpc": "2.0", "id": r.ID, "result": result}
}

func (s *session) answer(r request) (any, *refusal) {
	if s.Faults[r.Method] == Refuse {
		return nil, &refusal{-32603, "refused on purpose"}
	}
	if answer, ok := s.Answers[r.Method]; ok {
		return answer, nil
	}
	switch r.Method {
	case "initialize":
		s.hasUI = len(r.Params.Capabilities.Extensions) > 0
		return map[string]any{
			"protocolVersion": "2025-11-25",
			"capabilities":    map[string]any{"tools": struct{}{}, "resources": struct{}{}},
			"serverInfo":      map[string]string{"name": "fake", "version": "1.0.0"},
		}, nil
	case "ping":
		return struct{}{}, nil
	case "tools/list":
		return s.listTools(r), nil
	case "resources/list":
		return map[string]any{"resources": append([]any{}, s.Resources...)}, nil
	case "resources/read":
		return s.read(r.Params.URI)
	case "tools/call":
		return s.call(r)
	}
	return nil, &refusal{-32601, "Method not found"}
}

func (s *session) listTools(r request) any {
	if s.ToolsWithoutUI != nil && !s.hasUI {
		return map[string]any{"tools": s.ToolsWithoutUI}
	}
	start, _ := strconv.Atoi(r.Params.Cursor)
	if s.Faults[r.Method] == Endless {
		return map[string]any{"tools": []any{}, "nextCursor": strconv.Itoa(start + 1)}
	}
	if end := start + s.PageSize; s.PageSize > 0 && end < len(s.Tools) {
		return map[string]any{"tools": withSchemas(s.Tools[start:end]), "nextCursor": strconv.Itoa(end)}
	}
	return map[string]any{"tools": withSchemas(s.Tools[start:])}
}

func withSchemas(tools []any) []any {
	complete := make([]any, len(tools))
	for i, tool := range tools {
		if keys, ok := tool.(map[string]any); ok && keys["inputSchema"] == nil {
			keys = maps.Clone(keys)
			keys["inputSchema"], tool = map[string]string{"type": "object"}, keys
		}
		complete[i] = tool
	}
	return complete
}

func (s *session) read(uri string) (any, *refusal) {
	for _, item := range s.Contents {
		if item["uri"] != uri {
			continue
		}
		if file, ok := item["file"].(string); ok {
			text, err := os.ReadFile(file)
			if err != nil {
				return nil, &refusal{-32603, err.Error()}
			}
			item = maps.Clone(item)
			delete(item, "file")
			item["text"] = string(text)
		}
		return map[string]any{"contents": []any{item}}, nil
	}
	return nil, &refusal{-32602, "Unknown resource: " + uri}
}

func (s *session) call(r request) (any, *refusal) {
	name := r.Params.Name
	if s.CallLog != "" {
		log, err := os.OpenFile(s.CallLog, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		if err != nil {
			return nil, &refusal{-32603, err.Error()}
		}
		defer log.Close()
		fmt.Fprintf(log, "%s %s\n", name, r.Params.Arguments)
	}
	if result, ok := s.ResultsWithoutUI[name]; ok && !s.hasUI {
		return result, nil
	}
	if result, ok := s.Results[name]; ok {
		return result, nil
	}
	return nil, &refusal{-32602, "Unknown tool: " + name}
}
