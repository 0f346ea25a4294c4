package compile

import (
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// legacyEntries chooses between the two builds of a package that has "jsnext:main", which esbuild does not read.
//
// Vite takes the ES module, and the package's other ES modules, such as moment's locales, import that one. But
// its CommonJS files, and other packages', require "main". A page must have one instance, so this does
// what esbuild does for "module": it takes "main" if anything else in the graph does.
type legacyEntries struct {
	mains  sync.Map        // the "main" files that were passed over
	loaded sync.Map        // all the files in the graph
	needed map[string]bool // the "main" files that an earlier run loaded all the same
}

// resolveLegacy returns the ES module that an import of such a package gets, or "".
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
	if main == file || s.Site.Packages.Of(main) != m || s.legacy.needed[main] { // an alias may lead elsewhere
		return ""
	}
	s.legacy.mains.Store(main, true)
	return file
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
