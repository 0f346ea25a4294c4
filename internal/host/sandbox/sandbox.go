// Package sandbox is the MCP Apps host that lint and preview share. It holds a
// view to the policy of one host's profile.
//
// Its Go half serves the sandbox proxy on an origin of its own. Its browser
// half, under web, speaks the protocol: see web/bridge.ts.
package sandbox

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"mcpapp/internal/sys/tsbuild"
)

// Web holds the browser half, for [tsbuild.Mounts] under the name [Folder].
//
//go:embed web
var Web embed.FS

// Folder is this package's place in the repository.
const Folder = "internal/host/sandbox"

// proxyPage takes the host page's origin and the proxy's script. The source
// URL tells the script's stack frames from the view's, which shares its address.
const proxyPage = `<!doctype html>
<html data-host-origin="%s" style="color-scheme: light dark">
<meta charset="utf-8">
<title>Sandbox</title>
<style>html, body, iframe { display: block; width: 100%%; height: 100%%; margin: 0; border: 0; overflow: hidden }</style>
<body>
<script type="module">%s
//# sourceURL=mcpapp-sandbox.js
</script>
`

// A Sandbox serves the proxy that holds each view of one host page.
type Sandbox struct {
	server *http.Server
	host   string // name and port
	page   string
	key    string // signs policies
}

// StartSandbox listens on a free loopback port. Only a page at hostOrigin can
// put a view in the proxy.
//
// The sandbox goes by the name localhost. With the host page on 127.0.0.1 that
// makes it another site, as it is in a real host: it gets its own process, so a
// view that spins cannot freeze the page.
func StartSandbox(hostOrigin string) (*Sandbox, error) {
	script, err := tsbuild.Compile(Folder+"/web/sandbox.ts", tsbuild.Mounts{Folder: Web})
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("starting the sandbox: %w", err)
	}
	s := &Sandbox{
		host: fmt.Sprintf("localhost:%d", listener.Addr().(*net.TCPAddr).Port),
		page: fmt.Sprintf(proxyPage, html.EscapeString(hostOrigin), script),
		key:  rand.Text(),
	}
	s.server = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go s.server.Serve(listener) //nolint:errcheck // It returns only once Close is called.
	return s, nil
}

// Origin returns the origin of the proxy, and so of every view in it.
func (s *Sandbox) Origin() string { return "http://" + s.host }

// Close stops the sandbox and drops its connections.
func (s *Sandbox) Close() error { return s.server.Close() }

// proxyURL returns the address of a proxy that is served under a policy. The
// policy travels in the address, so that the sandbox keeps nothing for a view,
// and is signed, so that a view cannot open a proxy with a laxer one.
func (s *Sandbox) proxyURL(policy string) string {
	return s.Origin() + "/?" + url.Values{"policy": {policy}, "signature": {s.sign(policy)}}.Encode()
}

func (s *Sandbox) sign(policy string) string {
	mac := hmac.New(sha256.New, []byte(s.key))
	mac.Write([]byte(policy))
	return hex.EncodeToString(mac.Sum(nil))
}

func (s *Sandbox) serve(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	policy := query.Get("policy")
	signed := hmac.Equal([]byte(query.Get("signature")), []byte(s.sign(policy)))
	if r.Host != s.host || r.URL.Path != "/" || !signed {
		// A view can frame its own origin under some hosts, so this page needs a policy too.
		w.Header().Set("Content-Security-Policy", "default-src 'none'; sandbox")
		http.Error(w, "The sandbox has no files: a view must bundle what it loads.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Referrer-Policy", "no-referrer")
	io.WriteString(w, s.page) //nolint:errcheck // The browser has gone, and nobody is left to tell.
}
