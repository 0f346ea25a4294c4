package compile

import (
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/packages"
)

// legacyEntries chooses between the two builds of a package with no "exports", where esbuild cannot:
// it does not read "jsnext:main", and it forgets the other build of a file that a plugin resolves.
//
// Vite takes the ES module, and the package's other ES modules, such as moment's locales, import that one. But
// its CommonJS files, and other packages', require "main". A page must have one instance, so this does
// what esbuild does for "module": it takes "main" if anything else in the graph does.
type legacyEntries struct {
	mains  sync.Map        // the "main" files that were passed over
	loaded sync.Map        // all the files in the graph
	needed map[string]bool // the "main" files that an earlier run loaded all the same
}

// resolveLegacy returns the ES module that an import of a package with "jsnext:main" gets, or "".
func (s *Session) resolveLegacy(q question) string {
	m := s.packageFor(q)
	if m == nil || m.Name != q.specifier || q.kind == api.ResolveJSRequireCall {
		return ""
	}
	file := m.LegacyModule()
	if file == "" {
		return ""
	}
	main := s.ask(q)
	if main == file || s.Site.Packages.Of(main) != m || !s.legacy.passOver(main) { // an alias may lead elsewhere
		return ""
	}
	return file
}

// yieldsToMain reports whether an import of a package with "module" must get what require() does.
func (s *Session) yieldsToMain(q question, m *packages.Manifest) bool {
	if m.Exports != nil {
		return false
	}
	main := s.ask(question{q.build, q.specifier, q.importer, api.ResolveJSRequireCall})
	return main != s.ask(q) && !s.legacy.passOver(main)
}

// passOver reports whether an import may take the ES module in place of main, and notes that it does.
func (l *legacyEntries) passOver(main string) bool {
	l.mains.Store(main, true)
	return !l.needed[main]
}

// revise reports whether a run has loaded both builds of a package. The next will not.
func (l *legacyEntries) revise() bool {
	l.needed = map[string]bool{}
	for main := range l.mains.Range {
		if _, ok := l.loaded.Load(main); ok {
			l.needed[main.(string)] = true
		}
	}
	return len(l.needed) > 0
}
