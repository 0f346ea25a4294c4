package app

import (
	"context"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/project"
)

// hotel serves a tool that reads, one that says it writes, and one that says nothing.
func hotel(t *testing.T) mcptest.Script {
	result := json.RawMessage(`{"content": [{"type": "text", "text": "Room 4"}]}`)
	return mcptest.Script{
		Tools: []any{
			json.RawMessage(`{"name": "find", "annotations": {"readOnlyHint": true}}`),
			json.RawMessage(`{"name": "book", "annotations": {"readOnlyHint": false, "idempotentHint": true}}`),
			json.RawMessage(`{"name": "rate"}`),
		},
		Results:  map[string]json.RawMessage{"find": result, "book": result, "rate": result},
		Contents: []map[string]any{{"uri": "ui://rooms", "text": "\uFEFF<p>Rooms"}, {"uri": "ui://bad", "blob": "%"}},
		CallLog:  filepath.Join(t.TempDir(), "calls"),
	}
}

func connected(ctx context.Context, t *testing.T, script mcptest.Script, options Options) *Server {
	t.Helper()
	listener := httptest.NewServer(mcptest.Handler(script))
	t.Cleanup(listener.Close)
	s, err := Connect(ctx, &project.Server{URL: listener.URL}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func callsIn(script mcptest.Script) int {
	log, _ := os.ReadFile(script.CallLog)
	return strings.Count(string(log), "\n")
}

func TestWhichOfTwoEqualCallsReachTheServer(t *testing.T) {
	for name, test := range map[string]struct {
		tool string
		from Caller
		want int
	}{
		"an unasked read":           {"find", Unasked, 2},
		"a view's read":             {"find", View, 2},
		"an unasked write":          {"book", Unasked, 0},
		"no hints, unasked":         {"rate", Unasked, 0},
		"a view's write":            {"rate", View, 0},
		"a view's unlisted tool":    {"erase", View, 0},
		"a view's allowed write":    {"book", View, 1},
		"a named write":             {"book", Named, 1},
		"no hints, named":           {"rate", Named, 1},
		"a person's repeated write": {"book", Person, 2},
	} {
		t.Run(name, func(t *testing.T) {
			script := hotel(t)
			s := connected(t.Context(), t, script, Options{Policy: Policy{AllowCalls: []string{"book"}}})
			var calls sync.WaitGroup
			for _, arguments := range []string{`{"room": 4, "nights": 2}`, `{"nights":2,"room":4}`} {
				calls.Go(func() {
					result, err := s.Call(t.Context(), Call{Tool: test.tool, Arguments: json.RawMessage(arguments), From: test.from})
					if _, withheld := errors.AsType[Withheld](err); withheld != (test.want == 0) || !withheld && result.Text() != "Room 4" {
						t.Errorf("got %q, %v", result.Text(), err)
					}
				})
			}
			calls.Wait()
			if got := callsIn(script); got != test.want {
				t.Errorf("%d calls reached the server, want %d", got, test.want)
			}
		})
	}
}

func TestAWriteIsSentForEachSetOfArguments(t *testing.T) {
	script := hotel(t)
	s := connected(t.Context(), t, script, Options{})
	for _, arguments := range []json.RawMessage{nil, []byte(`{}`), []byte(`{"id": 9007199254740992}`), []byte(`{"id": 9007199254740993}`)} {
		if _, err := s.Call(t.Context(), Call{Tool: "book", Arguments: arguments, From: Named}); err != nil {
			t.Fatal(err)
		}
	}
	if got := callsIn(script); got != 3 {
		t.Errorf("%d calls reached the server, want 3", got)
	}
}

func TestForwardKeepsToWhatAHostPassesOn(t *testing.T) {
	s := connected(t.Context(), t, hotel(t), Options{})
	if _, err := s.Forward(t.Context(), Request{Method: "ping", From: Person}); err == nil || !strings.Contains(err.Error(), "does not forward") {
		t.Errorf("ping: %v", err)
	}
	if _, err := (*Server)(nil).Forward(t.Context(), Request{Method: "resources/read", From: View}); !errors.As(err, new(Withheld)) {
		t.Errorf("without a server: %v", err)
	}
}

func TestTextOnlyWhileTheServerIsBeingStopped(t *testing.T) {
	run, stop := context.WithCancel(t.Context())
	s := connected(run, t, hotel(t), Options{})
	stop()
	if _, err := s.TextOnlyTools(); !errors.Is(err, ErrStopped) {
		t.Errorf("got %v", err)
	}
}

func TestAMistypedToolGetsASuggestion(t *testing.T) {
	_, err := connected(t.Context(), t, hotel(t), Options{}).Tool("bok")
	if err == nil || !strings.Contains(diag.From(err)[0].Help, `"book"`) {
		t.Errorf("got %v", err)
	}
}

func TestAServedViewKeepsItsSourceAcrossBuilds(t *testing.T) {
	s := connected(t.Context(), t, hotel(t), Options{})
	build := func(html string) []*views.View {
		return []*views.View{{View: project.View{Out: "other.html"}, HTML: "<p>Other"}, {View: project.View{Out: "rooms.html"}, HTML: html}}
	}
	if got := s.SourceOf("ui://rooms", build("<p>Rooms")); got != nil {
		t.Errorf("before any read, the source is %s", got.Name())
	}
	if _, err := s.ReadView(t.Context(), "ui://rooms", build("<p>Rooms")); err != nil {
		t.Fatal(err)
	}
	if edited := build("<p>Free rooms"); s.SourceOf("ui://rooms", edited) != edited[1] {
		t.Error("the edited view is no longer the source")
	}
}

func TestUnreadableViews(t *testing.T) {
	withoutItems := hotel(t)
	withoutItems.Answers = map[string]json.RawMessage{"resources/read": json.RawMessage(`{"text": "<p>"}`)}
	for _, test := range []struct {
		script    mcptest.Script
		uri, want string
	}{
		{hotel(t), "ui://absent", "the server answered"},
		{hotel(t), "ui://bad", "not base64"},
		{withoutItems, "ui://rooms", `no item in an array named "contents"`},
	} {
		_, err := connected(t.Context(), t, test.script, Options{}).ReadView(t.Context(), test.uri, nil)
		if !errors.As(err, new(UnreadableError)) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.uri, err, test.want)
		}
	}
}

func TestLabelHasNoCredentials(t *testing.T) {
	if got := Label(&project.Server{URL: "https://ana:hunter2@jobs.example/mcp?key=s3cret"}); got != "https://jobs.example/mcp" {
		t.Errorf("got %s", got)
	}
}
