package site

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/preview/internal/session"
)

// maxRequestBytes leaves room for a check of the largest result in two frames.
const maxRequestBytes = 4 * client.MaxMessageBytes

// An endpoint answers one kind of question, JSON in and JSON out, whether it came by POST or over the socket.
type endpoint func(ctx context.Context, question []byte) (answer any, err error)

// No endpoint takes a command, a path or an address: those come from the command
// line and the project file alone.
func endpointsOf(live *session.Session) map[string]endpoint {
	return map[string]endpoint{
		"open":      typed(live.Open),
		"call":      typed(live.Call),
		"refresh":   typed(live.Refresh),
		"cancel":    typed(live.Cancel),
		"clear":     typed(live.ClearHistory),
		"view":      typed(live.View),
		"request":   typed(live.Request),
		"check":     typed(live.Check),
		"login":     typed(live.LogIn),
		"model":     typed(modelInput),
		"script":    typed(live.Script),
		"judge":     typed(session.Judge),
		"told":      typed(session.Told),
		"scenarios": typed(live.SaveScenario),
		"restart": typed(func(context.Context, struct{}) (struct{}, error) {
			live.Restart()
			return struct{}{}, nil
		}),
	}
}

// An unreadableError is the error of a question that is not what its endpoint takes.
type unreadableError struct{ error }

func typed[In, Out any](answer func(context.Context, In) (Out, error)) endpoint {
	return func(ctx context.Context, question []byte) (any, error) {
		var in In
		if err := json.Unmarshal(question, &in); err != nil {
			return nil, unreadableError{err}
		}
		return answer(ctx, in)
	}
}

func apiRoutes(live *session.Session) *http.ServeMux {
	routes, endpoints := http.NewServeMux(), endpointsOf(live)
	routes.Handle("GET /api/socket", socket(live, endpoints))
	routes.Handle("GET /api/events", events(live))
	for name, answer := range endpoints {
		routes.Handle("POST /api/"+name, post(live, answer))
	}
	return routes
}

// post serves an endpoint by itself. An error is answered as a list of problems.
func post(live *session.Session, answer endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		question, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			err = diag.Errorf("the request is over the limit of %d MiB", maxRequestBytes>>20)
		}
		if err != nil {
			reply(w, http.StatusBadRequest, live.Problems(err))
			return
		}
		out, err := answer(r.Context(), question)
		switch _, isUnreadable := errors.AsType[unreadableError](err); {
		case isUnreadable:
			reply(w, http.StatusBadRequest, live.Problems(err))
		case err != nil:
			reply(w, http.StatusUnprocessableEntity, live.Problems(err))
		default:
			reply(w, http.StatusOK, out)
		}
	}
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = encode(w, body) // if the browser has gone, nobody is left to tell
}

func encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // a view is mostly the characters that would be escaped
	return encoder.Encode(value)
}

// events streams updates, one JSON object to a line, for as long as they are read.
func events(live *session.Session) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		controller := http.NewResponseController(w)
		for update := range live.Updates(r.Context()) {
			if encode(w, update) != nil || controller.Flush() != nil {
				return
			}
		}
	}
}
