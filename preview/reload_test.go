package preview_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/preview"
	"mcpapp/preview/internal/session"
)

func (p *page) view() string {
	p.t.Helper()
	_, body := p.post("view", map[string]string{"view": viewURI, "host": "spec"})
	return body
}

// stdioProject writes a project with one view, and a server that runs app.
func stdioProject(t *testing.T, dir string, view map[string]any, app mcptest.Script) preview.Options {
	t.Helper()
	server := map[string]any{"command": []string{os.Args[0], asServer, write(t, dir, "app.json", app)}, "watch": []string{"app.json"}}
	config := write(t, dir, "mcpapp.json", map[string]any{"version": 1, "views": []any{view}, "server": server})
	return preview.Options{Target: preview.Target{Config: config}}
}

func TestAViewWithoutAURIIsKnownByItsContent(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "view.html", "<p>first</p>")
	p := open(t, stdioProject(t, dir, map[string]any{"out": "view.html"}, script("<p>first</p>")))
	p.view()
	write(t, dir, "view.html", "<p>second</p>")
	p.await(func(state) bool { return strings.Contains(p.view(), "second") })
}

func TestAMissingEntryIsShownUntilItIsThere(t *testing.T) {
	dir := t.TempDir()
	p := open(t, stdioProject(t, dir, map[string]any{"entry": "index.html", "uri": viewURI}, script("<p>old</p>")))
	if build := p.await(func(state) bool { return true }).Build; build.Status != session.Failed || !strings.Contains(fmt.Sprint(build.Problems), "index.html") {
		t.Fatalf("the build is %+v", build)
	}
	write(t, dir, "index.html", "<p>new</p>")
	p.await(func(s state) bool { return s.Build.Status == session.Ready && strings.Contains(p.view(), "new") })
}

func TestAServerThatHangsOnARestartCanBeMended(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "view.html", "<p>view</p>")
	app := script("<p>view</p>")
	p := open(t, stdioProject(t, dir, map[string]any{"out": "view.html"}, app))
	write(t, dir, "app.json", mcptest.Script{Faults: map[string]mcptest.Fault{"tools/list": mcptest.Hang}})
	p.await(func(s state) bool { return s.Server.Status == session.Working })
	write(t, dir, "app.json", app)
	p.await(func(s state) bool { return s.Server.Status == session.Ready && s.Server.Revision == 2 })
}

type usage struct{ heapBytes, goroutines, files int }

func measure() usage {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, _ := os.ReadDir("/dev/fd") // Windows has no such list
	return usage{int(memory.HeapAlloc), runtime.NumGoroutine(), len(files)}
}

func TestReloadsLeaveUsageLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes five seconds")
	}
	const reloads, restartEvery, viewBytes = 200, 20, 32 << 10
	dir := t.TempDir()
	source := func(n int) string {
		return fmt.Sprintf("document.title = 'edit %d;%s';", n, strings.Repeat("x", viewBytes))
	}
	write(t, dir, "index.html", `<!doctype html><script type="module" src="./main.ts"></script>`)
	write(t, dir, "main.ts", source(0))
	p := open(t, stdioProject(t, dir, map[string]any{"entry": "index.html", "uri": viewURI}, script("<p>old</p>")))

	call := map[string]any{"method": "tools/call", "params": map[string]string{"name": "show"}}
	reload := func(n int) {
		write(t, dir, "main.ts", source(n))
		p.await(func(s state) bool {
			return s.Build.Status == session.Ready && strings.Contains(p.view(), fmt.Sprintf("edit %d;", n))
		})
		p.post("request", call)
		p.post("check", map[string]string{"host": "spec", "tool": "show", "view": viewURI})
		if n%restartEvery == 0 {
			p.post("restart", struct{}{})
			p.await(func(s state) bool { return s.Server.Revision > n/restartEvery })
		}
	}
	for n := 1; n <= restartEvery; n++ {
		reload(n)
	}
	before := measure()
	for n := range reloads {
		reload(restartEvery + 1 + n)
	}

	// Keeping even one copy of each view would add six times the slack.
	isLevel := func(u usage) bool {
		return u.heapBytes <= before.heapBytes+1<<20 && u.goroutines <= before.goroutines+2 && u.files <= before.files+2
	}
	after := measure()
	for deadline := time.Now().Add(10 * time.Second); !isLevel(after) && time.Now().Before(deadline); {
		after = measure() // what was told to end may take a moment
	}
	t.Logf("before %d reloads: %+v; after: %+v", reloads, before, after)
	if !isLevel(after) {
		t.Error("usage grew")
	}
}

// A remote is a server that is reached by URL, and that its author changes or takes down.
type remote struct {
	handler atomic.Pointer[http.Handler]
	options preview.Options
}

func serveRemote(t *testing.T, app mcptest.Script) *remote {
	r := new(remote)
	r.set(mcptest.Handler(app))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		(*r.handler.Load()).ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	r.options.Target.URL = server.URL
	return r
}

func (r *remote) set(handler http.Handler) { r.handler.Store(&handler) }

func TestProblemsFollowADeclarationThatChanges(t *testing.T) {
	app := func() mcptest.Script { return script(`<img alt="" src="https://tiles.example/1.png">`) }
	server := serveRemote(t, app())
	p := open(t, server.options)
	isBlocked := func() bool {
		p.view()
		_, verdict := p.post("check", map[string]string{"host": "spec"})
		return strings.Contains(verdict, "external-origin")
	}
	if !isBlocked() {
		t.Fatal("the image was let through")
	}
	mended := app()
	mended.Contents[0]["_meta"] = json.RawMessage(`{"ui": {"csp": {"resourceDomains": ["https://tiles.example"]}}}`)
	server.set(mcptest.Handler(mended))
	if isBlocked() {
		t.Error("the finding outlasted its fix")
	}
}

func TestAServerAtAURLIsTriedUntilItIsBack(t *testing.T) {
	server := serveRemote(t, script("<p>old</p>"))
	p := open(t, server.options)
	server.set(http.NotFoundHandler())
	p.post("restart", struct{}{})
	p.await(func(s state) bool { return s.Server.Status == session.Failed })
	server.set(mcptest.Handler(script("<p>new</p>")))
	p.await(func(s state) bool { return s.Server.Status == session.Ready })
	if view := p.view(); !strings.Contains(view, "new") {
		t.Errorf("got %s", view)
	}
}

func TestAServerThatComesBackWithAnotherFailureIsToldOf(t *testing.T) {
	server := serveRemote(t, script("<p>view</p>"))
	p := open(t, server.options)
	for _, status := range []int{http.StatusBadGateway, http.StatusUnauthorized} {
		server.set(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		if status == http.StatusBadGateway {
			p.post("restart", struct{}{})
		}
		p.await(func(s state) bool { return strings.Contains(fmt.Sprint(s.Server.Problems), fmt.Sprint(status)) })
	}
}

func TestABuildThatNeverExitsIsShownAsItWrites(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes five seconds")
	}
	t.Parallel()
	dir := t.TempDir()
	build := map[string]any{"command": []string{os.Args[0], asWatcher}}
	server := map[string]any{"command": []string{os.Args[0], asServer, write(t, dir, "app.json", script("<p>embedded</p>"))}}
	views := []any{map[string]any{"out": "view.html", "uri": viewURI}}
	config := write(t, dir, "mcpapp.json", map[string]any{"version": 1, "views": views, "build": build, "server": server})
	p := open(t, preview.Options{Target: preview.Target{Config: config}})
	p.until(func() bool {
		return strings.Contains(fmt.Sprint(p.state.Warnings), "has not written the views") && p.stderr == "watching"
	})
	for _, html := range []string{"first", "second"} {
		write(t, dir, "view.html", html)
		p.await(func(s state) bool { return len(s.Warnings) == 0 && strings.Contains(p.view(), html) })
	}
}

func TestWhatIsNotWatchedIsSaid(t *testing.T) {
	dir := t.TempDir()
	command := []string{os.Args[0], asServer, write(t, dir, "app.json", script("<p>view</p>"))}
	project := func(watch ...string) map[string]any {
		server := map[string]any{"command": command}
		if watch != nil {
			server["watch"] = watch
		}
		return map[string]any{"version": 1, "server": server}
	}
	p := open(t, preview.Options{Target: preview.Target{Config: write(t, dir, "mcpapp.json", project())}})
	if !p.await(func(state) bool { return true }).Server.Unwatched {
		t.Error("a server that no edit restarts is not marked")
	}
	write(t, dir, "mcpapp.json", project("src/[a"))
	p.await(func(s state) bool { return strings.Contains(fmt.Sprint(s.Warnings), `"src/[a" is not a glob`) })
	write(t, dir, "mcpapp.json", project("app.json"))
	p.await(func(s state) bool { return len(s.Warnings) == 0 && !s.Server.Unwatched })
	write(t, dir, "mcpapp.json", "{")
	p.await(func(s state) bool { return s.ProjectIsAtFault })
}

func TestAProjectFileThatVanishesIsNotReplacedByOneAbove(t *testing.T) {
	const project = `{"version": 1, "views": [{"out": "view.html"}]}`
	outer := t.TempDir()
	inner := filepath.Join(outer, "inner")
	if err := os.Mkdir(inner, 0o777); err != nil {
		t.Fatal(err)
	}
	write(t, outer, "mcpapp.json", project)
	write(t, inner, "view.html", "<p>inner</p>")
	file := write(t, inner, "mcpapp.json", project)
	t.Chdir(inner)
	p := open(t, preview.Options{})
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	build := p.await(func(s state) bool { return s.Build.Status == session.Failed }).Build
	if !strings.Contains(fmt.Sprint(build.Problems), "cannot read mcpapp.json") {
		t.Fatalf("the build is %+v", build)
	}
	write(t, inner, "mcpapp.json", project)
	p.await(func(s state) bool { return s.Build.Status == session.Ready })
}
