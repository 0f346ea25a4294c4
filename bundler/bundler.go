// Package bundler turns an HTML entry, with its scripts, styles and assets, into
// one HTML file for an MCP host's sandbox. It reports each load that the markup,
// the styles and the project's own scripts write out, and that would fail there.
//
// It follows web standards and Vite's conventions. Only Tailwind, PostCSS, Vue
// and Svelte need Node.js, which is started when a page turns out to use one.
package bundler

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/node"
	"mcpapp/internal/diag"
)

// A Bundler builds any number of entries with one set of options. It keeps what
// it has parsed, so building an entry again is faster. Different entries may be
// built at the same time.
type Bundler struct {
	options Options

	mu      sync.Mutex
	entries map[string]*entryState
	runners map[string]*node.Runner // by project folder
	running int                     // how many builds are under way
}

// An entryState is what is kept from one build of a page to the next.
type entryState struct {
	building sync.Mutex
	cache    compile.Cache
	ledger   *ledger.Ledger // of the last build; guarded by the Bundler's mutex
}

// New returns a Bundler, or an error if the options are malformed. The caller must close it.
func New(options Options) (*Bundler, error) {
	options, err := options.normalized()
	if err != nil {
		return nil, err
	}
	return &Bundler{options: options, entries: map[string]*entryState{}, runners: map[string]*node.Runner{}}, nil
}

// Build bundles the HTML file at path. It writes nothing.
// If the page or something that it refers to is at fault, the error is a [Diagnostics].
func (b *Bundler) Build(ctx context.Context, path string) (*Result, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	accounts := ledger.New()
	accounts.Depend(path)
	e := b.begin(path, accounts)
	defer b.end()
	e.building.Lock()
	defer e.building.Unlock()

	if err := checkEntry(path); err != nil {
		return nil, err
	}
	result, err := b.build(ctx, layout.Real(path), accounts, &e.cache)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return result, err
}

func checkEntry(path string) error {
	info, err := os.Stat(path)
	switch extension := layout.Ext(path); {
	case err != nil:
		return ledger.Unreadable(path, err)
	case info.IsDir():
		return diag.Errorf("%s is a folder", diag.DisplayPath(path)).WithHelp("name the HTML file in it")
	case extension != ".html" && extension != ".htm":
		return diag.Errorf("%s is not an HTML file", diag.DisplayPath(path)).WithHelp("name the .html page that loads it")
	}
	return nil
}

func (b *Bundler) begin(path string, accounts *ledger.Ledger) *entryState {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running++; b.running == 1 {
		for _, runner := range b.runners {
			runner.Refresh()
		}
	}
	if b.entries[path] == nil {
		b.entries[path] = new(entryState)
	}
	b.entries[path].ledger = accounts
	return b.entries[path]
}

func (b *Bundler) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.running--
}

func (b *Bundler) runner(project string) *node.Runner {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.runners[project] == nil {
		b.runners[project] = node.NewRunner(project)
	}
	return b.runners[project]
}

// Inputs returns what the last build of each entry depended on, even if it failed:
// absolute paths, some of files that it looked for in vain, and absolute glob patterns.
func (b *Bundler) Inputs() (files, globs []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, path := range slices.Sorted(maps.Keys(b.entries)) {
		entryFiles, entryGlobs := b.entries[path].ledger.Dependencies()
		files, globs = append(files, entryFiles...), append(globs, entryGlobs...)
	}
	return files, globs
}

// Close ends any Node.js process and releases what the Bundler has kept. No build may be under way.
func (b *Bundler) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, runner := range b.runners {
		runner.Close()
	}
	for _, e := range b.entries {
		e.cache.Close()
	}
}
