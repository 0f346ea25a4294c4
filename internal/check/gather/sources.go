package gather

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/textfile"
)

// A Built is one of the project's views, ready to show.
type Built struct {
	project.View
	HTML string
	// Locate leads from bytes of HTML to the author's source.
	Locate func(start, end int) diag.Place
}

func (b *Built) file() string { return diag.DisplayPath(cmp.Or(b.Entry, b.Out)) }

// attachSources ties each served view to the project's view that it came from, and
// adds those of the project's views that the server does not have.
func (g *gatherer) attachSources() {
	for _, view := range g.app.Views {
		view.Source = newSource(view.HTML, nil)
	}
	for i := range g.Built {
		built := &g.Built[i]
		switch view := g.servedAs(built); {
		case g.Client == nil:
			view = &facts.View{URI: built.URI}
			g.app.Views, g.byURI[built.URI] = append(g.app.Views, view), view
			standAlone(view, built)
		case view == nil:
			g.skipLoads(fmt.Sprintf(`no tool's view is the same as %s; give it its "uri" in the project file`, built.file()))
		case view.Resource.Content == nil && !g.isLinked(view):
			g.skip("missing-resource", "", fmt.Sprintf("no tool names %s, and the server does not have it", view.URI))
			standAlone(view, built)
		default:
			if g.Latest && view.Resource.Content != nil {
				view.HTML = usable(built.HTML)
			}
			view.File, view.Source = built.file(), newSource(view.HTML, built)
			if view.HTML != "" && view.HTML != usable(built.HTML) {
				g.skipLoads(fmt.Sprintf("the server's %s was checked, and differs from the latest build of %s", view.URI, built.file()))
			}
		}
	}
}

func standAlone(view *facts.View, built *Built) {
	view.Resource, view.File, view.HTML = nil, built.file(), usable(built.HTML)
	view.Source = newSource(view.HTML, built)
}

func (g *gatherer) servedAs(built *Built) *facts.View {
	if built.URI != "" || g.Client == nil {
		return g.byURI[built.URI]
	}
	html := usable(built.HTML)
	if i := slices.IndexFunc(g.app.Views, func(view *facts.View) bool { return view.HTML == html }); i >= 0 {
		return g.app.Views[i]
	}
	return nil
}

func (g *gatherer) isLinked(view *facts.View) bool {
	return slices.ContainsFunc(g.app.Tools, func(tool *facts.Tool) bool { return tool.View == view })
}

// A source is a [facts.Source].
type source struct {
	served *diag.Source
	built  *Built // nil if the view is known only from a server

	mu    sync.Mutex
	files map[string]*diag.Source
}

func newSource(html string, built *Built) *source {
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
