package preview_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/preview"
	"mcpapp/preview/internal/session"
)

const (
	viewURI = "ui://test/view"
	// asServer, as its first argument, makes the test binary a stdio server.
	asServer = "serve-script"
	// asWatcher makes it a build command that never exits.
	asWatcher = "watch"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asServer {
		mcptest.Main()
		return
	}
	if len(os.Args) > 1 && os.Args[1] == asWatcher {
		fmt.Print("watching")
		time.Sleep(time.Hour)
	}
	os.Exit(m.Run())
}

func script(html string) mcptest.Script {
	return mcptest.Script{
		Tools: []any{map[string]any{
			"name": "show", "inputSchema": map[string]any{"type": "object"},
			"_meta": map[string]any{"ui": map[string]any{"resourceUri": viewURI}},
		}},
		Contents: []map[string]any{{"uri": viewURI, "mimeType": protocol.MIMEType, "text": html}},
		Results:  map[string]json.RawMessage{"show": json.RawMessage(`{"content": [{"type": "text", "text": "Three boats are in."}]}`)},
	}
}

// write saves a string as it is, and anything else as JSON.
func write(t *testing.T, dir, name string, content any) string {
	t.Helper()
	text, ok := content.(string)
	if !ok {
		encoded, err := json.Marshal(content)
		if err != nil {
			t.Fatal(err)
		}
		text = string(encoded)
	}
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// A page stands in for the browser.
type page struct {
	t       *testing.T
	address *url.URL
	updates *json.Decoder
	// calls and stderr hold what the updates have said so far.
	calls  map[int]*session.Call
	stderr string
	state  state
}

// open runs a preview for the length of a test.
func open(t *testing.T, options preview.Options) *page {
	t.Helper()
	listening, ended := make(chan string, 1), make(chan error, 1)
	options.OnListening = func(address string) { listening <- address }
	ctx, stop := context.WithCancel(t.Context())
	go func() { ended <- preview.Run(ctx, options) }()
	p := &page{t: t, calls: map[int]*session.Call{}}
	select {
	case address := <-listening:
		p.address, _ = url.Parse(address)
	case err := <-ended:
		stop()
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Errorf("Run returned %v", err)
		}
	})
	events, err := http.Get(p.url("/api/events"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { events.Body.Close() })
	p.updates = json.NewDecoder(bufio.NewReader(events.Body))
	return p
}

func (p *page) url(path string) string {
	address := *p.address
	address.Path = path
	return address.String()
}

// A state is the part of [session.State] that tests wait on.
type state struct {
	Build  session.Part
	Server session.Server
	Host   string

	Warnings         []session.Problem
	Scenarios        []session.Scenario
	ProjectFile      string
	ProjectIsAtFault bool
}

// await returns the first state from now on that passes a test.
func (p *page) await(wanted func(state) bool) state {
	p.t.Helper()
	for {
		if p.receive() && wanted(p.state) {
			return p.state
		}
	}
}

// until reads updates for as long as something does not hold.
func (p *page) until(holds func() bool) {
	p.t.Helper()
	for !holds() {
		p.receive()
	}
}

// receive takes the next update, and reports whether it had a state.
func (p *page) receive() bool {
	p.t.Helper()
	var update struct {
		session.Update
		State *state `json:"state"`
	}
	if err := p.updates.Decode(&update); err != nil {
		p.t.Fatal(err)
	}
	for _, call := range update.Calls {
		p.calls[call.ID] = call
	}
	for _, id := range update.Dropped {
		delete(p.calls, id)
	}
	if update.Unfinished != nil {
		p.stderr += strings.Join(append(update.Stderr, *update.Unfinished), "\n")
	}
	if update.State != nil {
		p.state = *update.State
	}
	return update.State != nil
}

// ask posts a question that must succeed, and returns its answer.
func ask[Answer any](p *page, route string, body any) (answer Answer) {
	p.t.Helper()
	status, text := p.post(route, body)
	if err := json.Unmarshal([]byte(text), &answer); status != http.StatusOK || err != nil {
		p.t.Fatalf("%s: got %d %s", route, status, text)
	}
	return answer
}

func (p *page) post(route string, body any) (status int, answer string) {
	p.t.Helper()
	encoded, _ := json.Marshal(body)
	request, _ := http.NewRequest(http.MethodPost, p.url("/api/"+route), bytes.NewReader(encoded))
	return p.send(request)
}

func (p *page) send(request *http.Request) (status int, answer string) {
	p.t.Helper()
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}
