// Package compile turns a page's scripts and style sheets into code that can be
// inlined. It is the adapter around esbuild: it reads every file for it, teaches
// it Vite's conventions, and points its messages back at the author's source.
package compile

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/node"
	"mcpapp/bundler/internal/rewrite"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/importmap"
)

// Settings are what a user may choose.
type Settings struct {
	Define map[string]string
	Minify bool
	// SourceMaps gives compiled code an origin.
	SourceMaps bool
	// Measure makes [Session.Sizes] available.
	Measure bool
	// Lenient leaves a script's load of a file that does not exist for a linter to judge.
	Lenient bool
}

// An Environment is what one build works with.
type Environment struct {
	Settings
	Site      *layout.Site
	Ledger    *ledger.Ledger
	Assets    *asset.Store
	Node      *node.Runner
	ImportMap *importmap.Map
	// Env is the content of import.meta.env.
	Env map[string]any
}

// A Source is a script or a style sheet: a file, or else code that is written in one.
type Source struct {
	// Path is the file. For inline code, it is where relative URLs start from.
	Path   string
	Inline *splice.Text
}

// A Cache keeps what esbuild has parsed from one build of a page to the next.
// The zero value is ready. The caller must close it.
type Cache struct {
	context api.BuildContext
	key     string   // of the options that the context was made with
	session *Session // on whose behalf its plugin acts
}

// Close releases the Cache.
func (c *Cache) Close() {
	if c.context != nil {
		c.context.Dispose()
		c.context = nil
	}
}

// A Session compiles the code of one page, or of a worker, once.
// It records faults in the ledger and carries on, so that one run shows them all.
type Session struct {
	*shared
	rewriter *rewrite.Rewriter
	// workers is the chain of worker scripts that led here, this one last.
	workers []string
	// rawSheets says that imports are being inlined for PostCSS, which must not run on each.
	rawSheets bool

	answers sync.Map // what [Session.ask] has been told
	legacy  legacyEntries
}

// shared is what a page's Session has in common with those nested in it.
type shared struct {
	Environment
	ctx context.Context

	loaded   sync.Map     // the splice.Text that esbuild was given, by its name for the file
	virtuals sync.Map     // a func(*Session) (module, error) by name
	depths   sync.Map     // how many imports lead to a file, by its path without extension
	texts    atomic.Int64 // how many have been transformed, which gives each a name

	installed sync.Map // an *installedFile, by path
	own       ownCode

	// modules lists what the page's one module graph must be able to run.
	modules []string
	// tsconfig is that of the first of them.
	tsconfig string
	// lostTsconfig says that a file was resolved here and not by esbuild, which then forgets its tsconfig.json.
	lostTsconfig atomic.Bool
	// scansClasses says that Tailwind looks for classes by itself, and outside are the scripts that it would miss.
	scansClasses   atomic.Bool
	outside        []string
	postcssConfig  func() string
	hasReactPlugin func() bool
	metafile       string
}

// NewSession returns a Session for one build of a page.
func NewSession(ctx context.Context, env Environment) *Session {
	sh := &shared{Environment: env, ctx: ctx}
	sh.postcssConfig = sync.OnceValue(sh.findPostCSSConfig)
	sh.hasReactPlugin = sync.OnceValue(func() bool {
		return sh.Site.Installed("@vitejs/plugin-react") != "" || sh.Site.Installed("@vitejs/plugin-react-swc") != ""
	})
	return sh.session(env.Site.Dir, nil)
}

func (sh *shared) session(base string, workers []string) *Session {
	s := &Session{shared: sh, workers: workers}
	s.rewriter = &rewrite.Rewriter{
		Site: sh.Site, Ledger: sh.Ledger, Assets: sh.Assets, Base: base, Lenient: sh.Lenient,
		ScriptURL: s.scriptURL, Import: s.importFromClassic,
	}
	return s
}
