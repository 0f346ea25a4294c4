package compile

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/packages"
	"mcpapp/internal/sys/nodemodules"
)

// A question is an import, and the build that can say what it names.
type question struct {
	build     api.PluginBuild
	specifier string
	importer  string
	kind      api.ResolveKind
}

func isRelative(specifier string) bool {
	return specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// ask returns the file that esbuild would choose. It returns "" if there is none, or if the import has a query.
func (s *Session) ask(q question) string {
	type key struct {
		specifier, scope string
		kind             api.ResolveKind
	}
	dir := filepath.Dir(q.importer)
	scope := dir
	if m := s.packageFor(q); m != nil && nodemodules.Contains(dir) && !s.Site.Packages.Of(q.importer).Remaps() {
		scope = m.Dir // with no tsconfig.json to apply, all that find this package get one answer
	}
	answer, _ := s.answers.LoadOrStore(key{q.specifier, scope, q.kind}, sync.OnceValue(func() string {
		found := q.build.Resolve(q.specifier, api.ResolveOptions{ResolveDir: dir, Kind: q.kind})
		if found.Suffix != "" {
			return ""
		}
		return found.Path
	}))
	return answer.(func() string)()
}

// packageFor returns the manifest of the installed package that a specifier starts with, or nil.
func (s *Session) packageFor(q question) *packages.Manifest {
	name := packages.Name(q.specifier)
	if name == "" {
		return nil
	}
	return s.Site.Packages.Installed(name, filepath.Dir(q.importer))
}
