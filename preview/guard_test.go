package preview_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/preview"
)

func TestEveryRouteIsGuarded(t *testing.T) {
	app := script("<p>view</p>")
	app.CallLog = filepath.Join(t.TempDir(), "calls")
	server := httptest.NewServer(mcptest.Handler(app))
	t.Cleanup(server.Close)
	p := open(t, preview.Options{Target: preview.Target{URL: server.URL}})
	other := open(t, preview.Options{Target: preview.Target{URL: server.URL}})
	if p.address.Hostname() != "127.0.0.1" {
		t.Errorf("the page is at %s, want loopback", p.address.Host)
	}

	const call = `{"method": "tools/call", "params": {"name": "show"}}`
	routes := []string{
		"GET /", "GET /page.js", "GET /page.css", "GET /api/events", "GET /api/socket",
		"POST /api/open", "POST /api/call", "POST /api/refresh", "POST /api/cancel", "POST /api/clear",
		"POST /api/view", "POST /api/request", "POST /api/check", "POST /api/model", "POST /api/scenarios", "POST /api/restart",
	}
	for name, spoil := range map[string]func(*http.Request){
		"no token":            func(r *http.Request) { r.URL.RawQuery = "" },
		"another run's token": func(r *http.Request) { r.URL.RawQuery = other.address.RawQuery },
		"another host name":   func(r *http.Request) { r.Host = "rebound.example:" + r.URL.Port() },
		"another origin":      func(r *http.Request) { r.Header.Set("Origin", "http://"+other.address.Host) },
		"an opaque origin":    func(r *http.Request) { r.Header.Set("Origin", "null") },
	} {
		for _, route := range routes {
			method, path, _ := strings.Cut(route, " ")
			request, _ := http.NewRequest(method, p.url(path), strings.NewReader(call))
			spoil(request)
			if status, body := p.send(request); status != http.StatusForbidden || strings.Contains(body, p.address.Query().Get("token")) {
				t.Errorf("%s with %s: got %d %q", route, name, status, body)
			}
		}
	}
	if calls, _ := os.ReadFile(app.CallLog); len(calls) > 0 {
		t.Errorf("the server was called: %s", calls)
	}

	request, _ := http.NewRequest(http.MethodPost, p.url("/api/request"), strings.NewReader(call))
	request.Header.Set("Origin", "http://"+p.address.Host)
	if _, body := p.send(request); !strings.Contains(body, "Three boats") {
		t.Errorf("the page's own call got %q", body)
	}
}

func TestLocalhostLeadsToTheOneOrigin(t *testing.T) {
	p := open(t, preview.Options{Demo: true})
	request, _ := http.NewRequest(http.MethodGet, p.url("/"), nil)
	request.Host = "localhost:" + p.address.Port()
	if status, body := p.send(request); status != http.StatusSeeOther || !strings.Contains(body, p.url("/")) {
		t.Errorf("got %d %q", status, body)
	}
}

func TestNoRequestChoosesAFileOrACommand(t *testing.T) {
	dir := t.TempDir()
	secret := write(t, dir, "secret.html", "<p>the safe's combination</p>")
	config := write(t, dir, "mcpapp.json", map[string]any{
		"version": 1,
		"views":   []any{map[string]any{"out": write(t, dir, "view.html", "<p>view</p>"), "uri": viewURI}},
		"server":  map[string]any{"command": []string{os.Args[0], asServer, write(t, dir, "app.json", script("<p>view</p>"))}},
	})
	p := open(t, preview.Options{Target: preview.Target{Config: config}})

	for _, name := range []string{secret, "secret.html", "file://" + filepath.ToSlash(secret), "ui://../secret.html"} {
		if status, body := p.post("view", map[string]string{"view": name, "host": "spec"}); status == http.StatusOK || strings.Contains(body, "combination") {
			t.Errorf("the view %s: got %d %q", name, status, body)
		}
	}
	request, _ := http.NewRequest(http.MethodGet, p.url("/secret.html"), nil)
	if status, _ := p.send(request); status != http.StatusNotFound {
		t.Errorf("a file beside the view: got status %d", status)
	}
	if status, body := p.post("request", map[string]string{"method": "initialize"}); status == http.StatusOK {
		t.Errorf("a method that no host forwards: got %q", body)
	}

	other := map[string]any{"command": []string{os.Args[0], asServer, write(t, dir, "other.json", mcptest.Script{})}}
	p.post("scenarios", map[string]any{"name": `"}], "server": {`, "tool": "show", "server": other, "command": other["command"]})
	p.post("restart", other)
	p.await(func(s state) bool { return s.Server.Revision == 2 })
	if _, body := p.post("request", map[string]any{"method": "tools/call", "params": map[string]string{"name": "show"}}); !strings.Contains(body, "Three boats") {
		t.Errorf("after the restart a call got %q", body)
	}
	if saved, _ := os.ReadFile(config); strings.Contains(string(saved), "other.json") {
		t.Errorf("the project file is now %s", saved)
	}
}
