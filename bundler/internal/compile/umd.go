package compile

import (
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/internal/web/markup"
)

// umdModule returns the specifier under which a file runs as in a browser, if it is a UMD library.
//
// Such a library sets a global unless it finds CommonJS, which esbuild would give it.
// That is right for an import of its exports, and wrong where it is only to be run.
func (s *Session) umdModule(path string) (specifier string, ok bool) {
	if layout.Ext(path) != ".js" {
		return "", false
	}
	text, _ := s.Ledger.ReadText(path) // loading it will report any error
	if !strings.Contains(text.Value, "typeof exports") && !strings.Contains(text.Value, "typeof module") || jsscan.IsModule(text.Value) {
		return "", false
	}
	return s.virtual(path, "umd", func(s *Session) (module, error) {
		m := s.script(path, text, api.LoaderJS)
		m.Text = appended(m.Text, "\nvar module,exports,require;export{}")
		return m, nil
	}), true
}

// importedUMD is umdModule for a file that an importer imports nothing from.
func (s *Session) importedUMD(url, dir string, from importer) (specifier string, ok bool) {
	if !strings.HasSuffix(url, ".js") || !strings.ContainsAny(url[:1], "./") || markup.ReachOf(url) != markup.Local {
		return "", false
	}
	before, _, _ := strings.Cut(from.code, url)
	if !bareImport.MatchString(before[max(len(before)-len(` import "`), 0):]) {
		return "", false
	}
	target, _ := s.Site.Lookup(url, dir)
	return s.umdModule(target.Path)
}

var bareImport = regexp.MustCompile(`\bimport\s*["']$`)
