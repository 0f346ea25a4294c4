package client

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/mcp/protocol"
)

const token = "s3cr3t/t0ken"

var credentials = map[string]string{"Authorization": "Bearer " + token}

func TestResponsesThatAreNotMCP(t *testing.T) {
	for _, test := range []struct {
		status            int
		contentType, body string
		want              []string
	}{
		{401, "text/plain", "bad token " + token, []string{"401 Unauthorized", "bad token [redacted]", "--header", "log in"}},
		{404, "text/html", "<h1>Lost</h1>", []string{"404 Not Found", "/mcp"}},
		{500, "text/plain", "out of disk", []string{"500 Internal Server Error", "out of disk"}},
		{200, "text/html; charset=utf-8", "<h1>Welcome</h1>", []string{"a web page", "/mcp"}},
		{200, "text/plain", "hello", []string{"did not answer with MCP"}},
		{200, "application/json", `{"status": "ok"}`, []string{"did not answer with MCP"}},
	} {
		t.Run(fmt.Sprint(test.status, test.contentType), func(t *testing.T) {
			server := served(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", test.contentType)
				w.WriteHeader(test.status)
				_, _ = io.WriteString(w, test.body)
			}))
			server.URL, server.Headers = server.URL+"/?key="+token, credentials
			_, err := Connect(t.Context(), server, Options{})
			if explains(t, err, test.want...); strings.Contains(err.Error(), token) {
				t.Errorf("the secret shows in %q", err)
			}
		})
	}
}

func TestAServerThatGoesAway(t *testing.T) {
	httpServer := httptest.NewServer(mcptest.Handler(mcptest.Script{}))
	c := connected(t, &Endpoint{URL: httpServer.URL}, Options{})
	httpServer.Close()
	_, err := c.Tools(t.Context())
	explains(t, err, "cannot reach "+httpServer.URL)
	explains(t, c.Err(), "cannot reach")
}

func TestHeadersGoOnlyToTheirOrigin(t *testing.T) {
	var atFirst, atSecond, revision atomic.Value
	mcpHandler := mcptest.Handler(mcptest.Script{})
	second := served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atSecond.Store(r.Header.Get("Authorization"))
		revision.Store(r.Header.Get(revisionHeader))
		mcpHandler.ServeHTTP(w, r)
	}))
	first := served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atFirst.Store(r.Header.Get("Authorization"))
		http.Redirect(w, r, second.URL, http.StatusTemporaryRedirect)
	}))
	first.Headers = credentials
	connected(t, first, Options{})
	if atFirst.Load() != "Bearer "+token || atSecond.Load() != "" || revision.Load() != handshakeRevision {
		t.Errorf("the first origin got %q, the second %q under revision %q", atFirst.Load(), atSecond.Load(), revision.Load())
	}
}

func TestEchoedCredentialsAreRedacted(t *testing.T) {
	const echo = `{"n":12345678,"a\"b":"acme-corp sent s3cr3t\/t0ken"}`
	server := served(t, mcptest.Handler(mcptest.Script{Answers: map[string]json.RawMessage{"ping": json.RawMessage(echo)}}))
	server.Headers = map[string]string{"Cookie": "a=1; id=" + token, "X-Api-Key": "12345678", "X-Tenant": "acme-corp"}
	c := connected(t, server, Options{})
	got, err := c.Call(t.Context(), "ping", nil)
	if want := `{"n":12345678,"a\"b":"acme-corp sent [redacted]"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := c.CallTool(t.Context(), token+" acme-corp", nil); err == nil || err.Error() != "Unknown tool: [redacted] [redacted]" {
		t.Errorf("got %v", err)
	}
}

func TestCredentialsAreRedactedFromURLsAndBlobs(t *testing.T) {
	view := `<img src="https://example.com/a?key=` + url.QueryEscape(token) + `"><p>` + token
	server := served(t, mcptest.Handler(mcptest.Script{Contents: []map[string]any{{"uri": "ui://a", "blob": []byte(view)}}}))
	server.Headers = credentials
	raw, err := connected(t, server, Options{}).Call(t.Context(), "resources/read", map[string]string{"uri": "ui://a"})
	if err != nil {
		t.Fatal(err)
	}
	items, err := parseResources(protocol.As[[]json.RawMessage](protocol.As[protocol.Object](raw)["contents"]))
	if want := `<img src="https://example.com/a?key=[redacted]"><p>[redacted]`; err != nil || items[0].Body != want {
		t.Errorf("got %+v, %v; want %s", items, err, want)
	}
}
