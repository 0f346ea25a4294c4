package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/app/views"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
)

// A Served is a view as the server gave it.
type Served struct {
	// Resource is the first item of the answer, which is the one that hosts use.
	protocol.Resource
	// Answer and Item are as they were sent, since a declaration may be misplaced anywhere in them.
	Answer protocol.Object
	Item   json.RawMessage
}

// An UnreadableError says why a server's answer holds no view. The connection is still good.
type UnreadableError struct{ error }

// ReadView reads the view at uri. If it is one of the built views, [Server.SourceOf] knows that from then on.
func (s *Server) ReadView(ctx context.Context, uri string, built []*views.View) (Served, error) {
	raw, err := withLogin(ctx, s, func(ctx context.Context) (json.RawMessage, error) {
		return s.conn.Call(ctx, "resources/read", map[string]string{"uri": uri})
	})
	if client.IsRefusal(err) {
		return Served{}, UnreadableError{fmt.Errorf("the server answered %s", protocol.Brief(err.Error()))}
	} else if err != nil {
		return Served{}, err
	}
	served := Served{Answer: protocol.As[protocol.Object](raw)}
	items := protocol.As[[]json.RawMessage](served.Answer["contents"])
	if len(items) == 0 {
		return served, UnreadableError{errors.New(`the answer has no item in an array named "contents"`)}
	}
	served.Item = items[0]
	if served.Resource, err = protocol.ParseResource(served.Item); err != nil {
		return served, UnreadableError{err}
	}
	served.Body = strings.TrimPrefix(served.Body, "\uFEFF")
	if i := slices.IndexFunc(built, func(view *views.View) bool { return view.URI == "" && view.HTML == served.Body }); i >= 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sources[uri] = built[i].Name()
	}
	return served, nil
}

// SourceOf returns the built view that the server offers at uri, or nil. That is the one to which
// the project gives that URI, or else one that was the same as the server's when it was read. s may be nil.
func (s *Server) SourceOf(uri string, built []*views.View) *views.View {
	i := slices.IndexFunc(built, func(view *views.View) bool { return view.URI == uri })
	if i < 0 && s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		i = slices.IndexFunc(built, func(view *views.View) bool { return view.Name() == s.sources[uri] })
	}
	if i < 0 {
		return nil
	}
	return built[i]
}
