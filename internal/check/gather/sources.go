package gather

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mcpapp/internal/app/views"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/uimeta"
	"mcpapp/internal/sys/textfile"
	"mcpapp/internal/web/loads"
)

// attachSources ties each served view to the project's view that it came from, and
// adds those of the project's views that the server does not have.
func (g *gatherer) attachSources() {
	shown := map[*views.View]*facts.View{}
	for _, view := range g.known.Views {
		built := g.Server.SourceOf(view.URI, g.Built)
		g.attachSource(view, built)
		shown[built] = view
	}
	for _, built := range g.Built {
		view := shown[built]
		if view == nil {
			view = &facts.View{URI: built.URI}
			standAlone(view, built)
			if g.Server == nil {
				g.known.Views, g.byURI[built.URI] = append(g.known.Views, view), view
			} else {
				g.missed(facts.AllLoads, "", fmt.Sprintf(`no tool's view is the same as %s; give it its "uri" in the project file`, built.File()))
			}
		}
		for _, warning := range built.Warnings {
			warning.Resource = view.URI
			g.known.Build = append(g.known.Build, facts.BuildMessage{Diagnostic: warning, View: view})
		}
	}
}

// attachSource is for a view that the server was asked for. built may be nil.
func (g *gatherer) attachSource(view *facts.View, built *views.View) {
	switch {
	case built == nil:
		view.Source = newSource(view.HTML, nil)
	case view.Resource.Content == nil && !g.isLinked(view):
		view.Unserved = view.Resource
		standAlone(view, built)
	default:
		if g.Latest && view.Resource.Content != nil {
			view.HTML = built.HTML
		}
		view.File, view.Source = built.File(), newSource(view.HTML, built)
		if view.HTML != "" && view.HTML != built.HTML {
			g.missed(facts.AllLoads, "", fmt.Sprintf("the server's %s was checked, and differs from the latest build of %s", view.URI, built.File()))
		}
	}
}

// ViewOf returns a view that is known from its page and its _meta alone.
func ViewOf(uri, html string, meta protocol.Object) *facts.View {
	return &facts.View{
		URI: uri, Resource: new(facts.Resource), HTML: html, Page: loads.Parse(html),
		UI: uimeta.MeantBy(meta), Source: newSource(html, nil),
	}
}

func standAlone(view *facts.View, built *views.View) {
	view.Resource, view.File, view.HTML = nil, built.File(), built.HTML
	view.Source = newSource(view.HTML, built)
}

func (g *gatherer) isLinked(view *facts.View) bool {
	return slices.ContainsFunc(g.known.Tools, func(tool *facts.Tool) bool { return tool.View == view })
}

// A source is a [facts.Source].
type source struct {
	served *diag.Source
	built  *views.View // nil if the view is known only from a server

	mu    sync.Mutex
	files map[string]*diag.Source
}

func newSource(html string, built *views.View) *source {
	return &source{served: diag.NewSource("", html), built: built, files: map[string]*diag.Source{}}
}

func (s *source) Locate(start, end int) diag.Place {
	if s.built == nil {
		return s.served.Place(start, end)
	}
	if s.built.HTML == s.served.Text {
		return s.built.Locate(start, end)
	}
	// The server has an older build, or fills something in. A part that is in the
	// build just once is still the author's.
	if end = min(end, len(s.served.Text)); start < end {
		part := s.served.Text[start:end]
		if i := strings.Index(s.built.HTML, part); i >= 0 && !strings.Contains(s.built.HTML[i+1:], part) {
			return s.built.Locate(i, i+len(part))
		}
	}
	return s.served.Place(start, end)
}

func (s *source) Text(file string) *diag.Source {
	if file == "" {
		return s.served
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files[file] == nil {
		text, _ := textfile.Read(filepath.FromSlash(file)) // a file that is gone has no comments to honour
		s.files[file] = diag.NewSource(file, text)
	}
	return s.files[file]
}
