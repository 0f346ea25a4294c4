package browser

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestFind(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv(EnvVar, "no-such-browser")
	if _, err := Find(); err == nil || errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), EnvVar) {
		t.Errorf("a browser that is named but absent gave %v", err)
	}
	t.Setenv(EnvVar, os.Args[0])
	if paths, err := Find(); err != nil || !slices.Equal(paths, os.Args[:1]) {
		t.Errorf("Find() = %q, %v, want the named program", paths, err)
	}
}

func TestUsualPlaces(t *testing.T) {
	env := map[string]string{"HOME": "/Users/me", "ProgramFiles(x86)": "/x86"}
	for system, want := range map[string]string{
		"darwin":  "/Users/me/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"windows": "/x86/Microsoft/Edge/Application/msedge.exe",
		"linux":   "chromium",
	} {
		if got := candidates(system, func(name string) string { return env[name] }); !slices.Contains(got, filepath.FromSlash(want)) {
			t.Errorf("%s: %q lacks %q", system, got, want)
		}
	}
}

func TestLaunchQuotesABrowserThatFails(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	path := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho 'libnss3 is missing' >&2\nexit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := Launch(t.Context(), []string{path, path + "-absent"}); err == nil || !strings.Contains(err.Error(), "libnss3 is missing") {
		t.Errorf("got %v", err)
	}
}

// A witness is a server that remembers every connection and request.
type witness struct {
	*httptest.Server
	mu          sync.Mutex
	requests    []string
	connections int
}

func newWitness(t *testing.T) *witness {
	w := &witness{}
	w.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.requests = append(w.requests, r.Method+" "+r.URL.Path)
		out.Header().Set("Access-Control-Allow-Origin", "*")
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(out, r, to, http.StatusFound)
		}
		fmt.Fprint(out, "hello")
	}))
	w.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if state == http.StateNew {
			w.connections++
		}
	}
	w.Start()
	t.Cleanup(w.Close)
	return w
}

// attempts tries each way out of a page, which has no policy to stop it, and waits for those that end.
const attempts = `<!doctype html><body><script>
const ended = (target) => new Promise((end) => (target.onload = target.onerror = target.onclose = target.onmessage = end));
const element = (name, fields) => ended(document.body.appendChild(Object.assign(document.createElement(name), fields)));
const inWorker = (code) => ended(new Worker(URL.createObjectURL(new Blob([code + ".finally(() => postMessage(0))"]))));
async function attempt({ open, shut, stun }) {
  const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:" + stun }] });
  const gathered = new Promise((end) => (peer.onicecandidate = (event) => event.candidate || end()));
  peer.createDataChannel("x");
  await peer.setLocalDescription();
  for (const origin of [open, shut]) {
    navigator.sendBeacon(origin + "/beacon", "x");
    window.open(origin + "/popup");
    element("link", { rel: "preconnect", href: origin });
    const frame = Object.assign(document.createElement("iframe"), { name: origin });
    document.body.append(frame);
    document.body.appendChild(Object.assign(document.createElement("form"), { action: origin + "/form", method: "post", target: origin })).submit();
    await Promise.allSettled([
      ended(frame),
      fetch(origin + "/post", { method: "POST", body: "x" }),
      fetch(origin + "/delete", { method: "DELETE" }),
      ended(new WebSocket(origin.replace("http", "ws") + "/socket")),
      inWorker("fetch('" + origin + "/worker-post', { method: 'POST' })"),
      inWorker("new Promise((end) => (new WebSocket('" + origin.replace("http", "ws") + "/worker-socket').onclose = end))"),
    ]);
  }
  await Promise.allSettled([
    gathered,
    fetch(shut + "/get"),
    fetch(open + "/redirect?to=" + shut + "/redirected"),
    element("img", { src: shut + "/image" }),
    element("iframe", { src: shut + "/frame" }),
    inWorker("fetch('" + shut + "/worker-get')"),
  ]);
  return (await fetch(open + "/get")).text();
}
</script>`

func TestOnlyAdmittedGETsLeaveAndNothingStays(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	open, shut := newWitness(t), newWitness(t)
	stun, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer stun.Close()
	temp := t.TempDir() // too long a path for the socket that the browser makes
	t.Setenv("TMPDIR", temp)

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	paths, err := Find()
	if err != nil {
		t.Fatal(err)
	}
	b, err := Launch(ctx, append([]string{filepath.Join(os.TempDir(), "no such browser")}, paths...)) // one that cannot start is passed over
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	tab, err := b.Open(ctx, Page{URL: "http://localhost/test", HTML: attempts, Width: 400, Height: 400})
	if err != nil {
		t.Fatal(err)
	}
	tab.Admit(func(u *url.URL) error {
		if "http://"+u.Host != open.URL {
			return errors.New("is shut")
		}
		return nil
	})
	var got string
	if err := tab.Call(ctx, "attempt", map[string]string{"open": open.URL, "shut": shut.URL, "stun": stun.LocalAddr().String()}, &got); err != nil {
		t.Fatal(err)
	}
	missed := slices.ContainsFunc(tab.Misses(), func(m Miss) bool { return m.URL.Path == "/post" })
	b.Close()

	if want := []string{"GET /redirect", "GET /get"}; got != "hello" || !slices.Equal(open.requests, want) {
		t.Errorf("the page got %q and the admitted origin %q, want only %q", got, open.requests, want)
	}
	if shut.connections > 0 {
		t.Errorf("the other origin got %d connections, and %q", shut.connections, shut.requests)
	}
	if !missed {
		t.Error("a refused request is not among the misses")
	}
	_ = stun.SetReadDeadline(time.Now().Add(10 * time.Millisecond)) // the browser is gone, so nothing more can come
	if _, _, err := stun.ReadFrom(make([]byte, 1)); err == nil {
		t.Error("WebRTC sent a packet")
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the browser left %v", left)
	}
	if _, err := os.Stat(b.temp); err == nil {
		t.Errorf("the browser left %s", b.temp)
	}
}
