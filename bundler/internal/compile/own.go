package compile

// This file gathers the project's own scripts, without those of its packages, as
// plain JavaScript. What they still load is judged once the page is put together.

import (
	"slices"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/web/loads"
)

// An OwnScript is code of the project's with its files embedded.
type OwnScript struct {
	splice.Text
	Kind loads.ScriptKind
}

// ownCode is what a build has met of the project's code. It is safe for concurrent use.
type ownCode struct {
	mu      sync.Mutex
	scripts []OwnScript
	modules sync.Map // the api.OnLoadResult that esbuild was given, by moduleKey
}

type moduleKey struct{ namespace, path, suffix, importType string }

func keyOf(args api.OnLoadArgs) moduleKey {
	return moduleKey{args.Namespace, args.Path, args.Suffix, args.With["type"]}
}

// files returns the paths of the modules that are files, sorted.
func (o *ownCode) files() (paths []string) {
	for key := range o.modules.Range {
		if key := key.(moduleKey); key.namespace == "file" {
			paths = append(paths, key.path)
		}
	}
	slices.Sort(paths)
	return paths
}

// OwnScripts returns the project's scripts, with each graph of modules as one. A lenient build keeps none.
func (s *Session) OwnScripts() []OwnScript { return s.own.scripts }

func (s *Session) noteScript(path string, text splice.Text, kind loads.ScriptKind) {
	if s.Lenient || nodemodules.Contains(path) {
		return
	}
	s.own.mu.Lock()
	defer s.own.mu.Unlock()
	s.own.scripts = append(s.own.scripts, OwnScript{text, kind})
}

// noteModule keeps a module if it is the project's code, or an entry that leads to some.
func (s *Session) noteModule(args api.OnLoadArgs, m module, result api.OnLoadResult) {
	isAsset := m.Origin == nil && args.Namespace != virtualSpace
	if m.isScript() && !isAsset && !nodemodules.Contains(m.path) {
		s.own.modules.Store(keyOf(args), result)
	}
}

// noteGraph links an entry once more, with every module empty but the project's own.
// Constants then reach across files and dead code is gone, as in the page, while the
// packages, which are most of a view, are neither compiled nor parsed again.
func (s *Session) noteGraph(entry string) {
	if s.Lenient {
		return
	}
	options := s.options()
	options.EntryPointsAdvanced = []api.EntryPoint{{InputPath: entry, OutputPath: "own"}}
	options.MinifySyntax, options.MinifyIdentifiers = true, false
	options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	options.Plugins = []api.Plugin{plugin(func() *Session { return s }, (*Session).loadOwn)}
	s.noteScript("", s.outputs(api.Build(options))["own.js"], loads.ModuleScript) // its faults were the first run's too
}

func (s *Session) loadOwn(_ api.PluginBuild, args api.OnLoadArgs) (api.OnLoadResult, error) {
	if result, ok := s.own.modules.Load(keyOf(args)); ok {
		return result.(api.OnLoadResult), s.ctx.Err()
	}
	return api.OnLoadResult{Contents: new(emptyModule), Loader: api.LoaderJS}, nil
}
