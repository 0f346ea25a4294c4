// Package site serves the preview's page, and the API through which that page,
// and nothing else in the user's browser, reaches the app.
package site

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"io"
	"net/http"
	"strings"

	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/sys/tsbuild"
	"mcpapp/internal/web/csp"
	"mcpapp/preview/internal/session"
)

const folder = "preview/internal/site"

//go:embed page
var sources embed.FS

//go:embed page/index.html
var index string

// A Site is the page and its API, behind their guards.
type Site struct {
	address string // 127.0.0.1 and a port
	token   string
	policy  string
	routes  *http.ServeMux
}

// New returns the site for a session. address is where it will be served.
func New(address, sandboxOrigin string, live *session.Session) (*Site, error) {
	mounts := tsbuild.Mounts{folder: sources, sandbox.Folder: sandbox.Web}
	script, err := tsbuild.Compile(folder+"/page/main.ts", mounts)
	if err != nil {
		return nil, err
	}
	style, err := tsbuild.Compile(folder+"/page/style/index.css", mounts)
	if err != nil {
		return nil, err
	}
	s := &Site{address: address, token: rand.Text(), policy: pagePolicy(sandboxOrigin), routes: apiRoutes(live)}
	s.routes.Handle("GET /{$}", file("text/html", strings.ReplaceAll(index, "TOKEN", s.token)))
	s.routes.Handle("GET /page.js", file("text/javascript", script))
	s.routes.Handle("GET /page.css", file("text/css", style))
	return s, nil
}

// pagePolicy is a second line of defence: the page never parses outside text as HTML.
func pagePolicy(sandboxOrigin string) string {
	return csp.Policy{
		csp.Default:       {},
		csp.Script:        {csp.Self},
		csp.Style:         {csp.Self},
		csp.Connect:       {csp.Self},
		csp.Image:         {"data:"},
		csp.Media:         {"data:"},
		csp.Frame:         {sandboxOrigin},
		csp.BaseURI:       {},
		csp.Form:          {},
		"frame-ancestors": {},
	}.String()
}

func file(mediaType, content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		_, _ = io.WriteString(w, content) // if the browser has gone, nobody is left to tell
	}
}

// URL returns the address that opens the page.
func (s *Site) URL() string { return "http://" + s.address + "/?token=" + s.token }

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", s.policy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	// Otherwise a view would find the token in document.referrer.
	header.Set("Referrer-Policy", "strict-origin")
	header.Set("X-Content-Type-Options", "nosniff")

	if refusal := s.refusal(r); refusal != "" {
		http.Error(w, refusal, http.StatusForbidden)
	} else if r.Host != s.address {
		// The sandbox takes views from one origin only.
		http.Redirect(w, r, s.URL(), http.StatusSeeOther)
	} else {
		s.routes.ServeHTTP(w, r)
	}
}

// refusal says why a request may not be served, or "" if it may.
func (s *Site) refusal(r *http.Request) string {
	origin := r.Header.Get("Origin")
	switch {
	// A name that someone else points at 127.0.0.1 would make their page same-origin with ours.
	case r.Host != s.address && r.Host != strings.Replace(s.address, "127.0.0.1", "localhost", 1):
		return "This is mcpapp preview, which answers only as " + s.address + "."
	case origin != "" && origin != "http://"+s.address:
		return "mcpapp preview takes no requests from other pages."
	case subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(s.token)) != 1:
		return "Open the full address that mcpapp preview printed. Its token is new on every run."
	}
	return ""
}
