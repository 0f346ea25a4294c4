package compile

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/packages"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
)

// MaxImportDepth is the longest chain of imports. Linking recurses along it, and so does a browser.
const MaxImportDepth = 10_000

// A virtual module has no file of its own: it is inline code, a block of a component, or made up.
const (
	virtualSpace  = "mcpapp"
	virtualPrefix = virtualSpace + ":"
)

// A module is what esbuild is given for one file.
type module struct {
	splice.Text
	loader api.Loader
	// path is the file that its imports start from.
	path string
}

func (m module) isScript() bool {
	return slices.Contains([]api.Loader{api.LoaderJS, api.LoaderJSX, api.LoaderTS, api.LoaderTSX}, m.loader)
}

// emptyModule is CommonJS, so that any name may be imported from it.
const emptyModule = "module.exports={}"

type maker func(*Session) (module, error)

func constant(m module) maker { return func(*Session) (module, error) { return m, nil } }

// virtual declares a module that is some part of the file at path, and returns its specifier.
func (s *Session) virtual(path, part string, create maker) string {
	name := s.name(path) + "?" + part
	s.virtuals.Store(name, create)
	return virtualPrefix + name
}

// An importer is what a loaded module tells the imports in it about itself.
type importer struct {
	path, code string
	depth      int
}

// plugin makes the current Session resolve everything, and load it with one of its methods.
func plugin(current func() *Session, load func(*Session, api.PluginBuild, api.OnLoadArgs) (api.OnLoadResult, error)) api.Plugin {
	return api.Plugin{Name: "mcpapp", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return current().resolve(build, args)
		})
		build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			return load(current(), build, args)
		})
	}}
}

func (s *Session) onLoad(build api.PluginBuild, args api.OnLoadArgs) (api.OnLoadResult, error) {
	if err := s.ctx.Err(); err != nil {
		return api.OnLoadResult{}, err
	}
	depth := s.depthOf(args.Path)
	if depth > MaxImportDepth {
		return api.OnLoadResult{}, diag.Errorf("this import is more than %d imports deep, which is the limit", MaxImportDepth).
			WithHelp("have one module import the others side by side")
	}

	var m module
	var err error
	name := s.name(args.Path) + args.Suffix
	if create, ok := s.virtuals.Load(args.Path); ok && args.Namespace == virtualSpace {
		name = virtualPrefix + args.Path
		m, err = create.(maker)(s)
	} else if args.Namespace == "file" {
		s.legacy.loaded.Store(args.Path, true)
		m, err = s.load(args)
	}
	if err != nil || m.loader == api.LoaderNone {
		return api.OnLoadResult{}, err
	}
	if m.path == "" {
		m.path = filepath.Join(s.Site.Dir, "page")
	}
	if m.isScript() && m.Origin != nil {
		m.Text = s.withDirectNamespaces(build, m)
	}
	s.loaded.Store(name, m.Text)
	if m.Origin != nil { // source maps and importers go by the name without the query
		s.loaded.LoadOrStore(strings.TrimSuffix(name, args.Suffix), m.Text)
	}
	result := api.OnLoadResult{Contents: &m.Value, Loader: m.loader, ResolveDir: filepath.Dir(m.path), PluginData: importer{m.path, m.Value, depth}}
	s.noteModule(args, m, result)
	return result, nil
}

// noteDepth remembers how deep a relative import lies. esbuild resolves it, and
// passes nothing from here to the load, so the path is what connects the two.
func (s *Session) noteDepth(specifier string, from importer) {
	s.depths.LoadOrStore(packages.Stem(filepath.Join(filepath.Dir(from.path), specifier)), from.depth+1)
}

func (s *Session) depthOf(path string) int {
	depth, _ := s.depths.Load(packages.Stem(path))
	n, _ := depth.(int)
	return n
}
