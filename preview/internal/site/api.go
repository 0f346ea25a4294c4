package site

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/project"
	"mcpapp/preview/internal/session"
)

// maxRequestBytes leaves room for a check of the largest result in two frames.
const maxRequestBytes = 4 * client.MaxMessageBytes

// No route takes a command, a path or an address: those come from the command
// line and the project file alone.
func apiRoutes(live *session.Session) *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("GET /api/events", events(live))
	routes.Handle("POST /api/view", endpoint(live, live.View))
	routes.Handle("POST /api/request", endpoint(live, live.Request))
	routes.Handle("POST /api/check", endpoint(live, live.Check))
	routes.Handle("POST /api/model", endpoint(live, modelInput))
	routes.Handle("POST /api/scenarios", endpoint(live, func(_ context.Context, scenario project.Scenario) (struct{}, error) {
		return struct{}{}, live.SaveScenario(scenario)
	}))
	routes.Handle("POST /api/restart", endpoint(live, func(context.Context, struct{}) (struct{}, error) {
		live.Restart()
		return struct{}{}, nil
	}))
	return routes
}

// endpoint serves a function as JSON in and JSON out. An error is answered as a list of problems.
func endpoint[In, Out any](live *session.Session, answer func(context.Context, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&in); err != nil {
			if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
				err = diag.Errorf("the request is over the limit of %d MiB", maxRequestBytes>>20)
			}
			reply(w, http.StatusBadRequest, live.Problems(err))
		} else if out, err := answer(r.Context(), in); err != nil {
			reply(w, http.StatusUnprocessableEntity, live.Problems(err))
		} else {
			reply(w, http.StatusOK, out)
		}
	}
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // a view is mostly the characters that would be escaped
	_ = encoder.Encode(body)     // if the browser has gone, nobody is left to tell
}

// events streams updates, one JSON object to a line, for as long as the page is open.
func events(live *session.Session) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		encoder, controller := json.NewEncoder(w), http.NewResponseController(w)
		for update := range live.Updates(r.Context()) {
			if encoder.Encode(update) != nil || controller.Flush() != nil {
				return
			}
		}
	}
}
