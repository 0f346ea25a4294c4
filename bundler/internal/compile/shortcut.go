package compile

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/sys/nodemodules"
)

// An installedFile is a script of an installed package. Each part is worked out when it is first asked for.
type installedFile struct {
	text     func() splice.Text
	barrel   func() *jsscan.Barrel
	shortcut func() api.OnResolveResult
}

func (sh *shared) installedFile(path string) *installedFile {
	if known, ok := sh.installed.Load(path); ok {
		return known.(*installedFile)
	}
	f := new(installedFile)
	f.text = sync.OnceValue(func() splice.Text {
		text, _ := sh.Ledger.ReadText(path) // loading it will report any error
		return text
	})
	f.barrel = sync.OnceValue(func() *jsscan.Barrel { return jsscan.ReadBarrel(f.text().Value) })
	f.shortcut = sync.OnceValue(func() api.OnResolveResult { return sh.shortcut(path, f) })
	known, _ := sh.installed.LoadOrStore(path, f)
	return known.(*installedFile)
}

// readCode returns the text of a file, which may have been read already to examine it.
func (sh *shared) readCode(path string) (splice.Text, error) {
	if known, ok := sh.installed.Load(path); ok {
		if text := known.(*installedFile).text(); text.Value != "" {
			return text, nil
		}
	}
	return sh.Ledger.ReadText(path)
}

var (
	hasExport  = regexp.MustCompile(`export(\s*[{*]|\s+(const|function|class|default|var|let)\b)`)
	fromClause = regexp.MustCompile(`from\s*["']([^"'\n]*)`)
)

// shortcut resolves an import of an installed ES module, in place of esbuild. That has three uses:
//
//   - esbuild never reuses its parse of a file whose package.json says "type": "module", because it compares
//     that fact by pointer. A file that a plugin resolves carries no type, and a rebuild does reuse it.
//   - esbuild takes "sideEffects" from the nearest package.json, even one that only gives a folder its type.
//   - esbuild drops a module that names pass through by "export *", and the effects of all that it imports.
//     d3 would lose its transitions, and zod its messages.
//
// The type only affects what "default" of a CommonJS module is, so a file that may ask for that is left to esbuild.
// The first import of a file settles its side effects, so the answer must depend on the file alone.
func (sh *shared) shortcut(path string, f *installedFile) api.OnResolveResult {
	m := sh.Site.Packages.Of(path)
	isTyped := filepath.Ext(path) == ".mjs"
	if m.Type != "module" && !isTyped || m.Remaps() {
		return byEsbuild
	}
	code := f.text().Value
	if !hasExport.MatchString(code) || !isTyped && sh.mayTakeCommonDefault(path, code) {
		return byEsbuild
	}
	if strings.Contains(code, "export * from") || strings.Contains(code, "export*from") {
		return api.OnResolveResult{Path: path}
	}
	return sh.resolvedFile(path)
}

// resolvedFile returns a package's file with what the package says of its side effects.
func (sh *shared) resolvedFile(path string) api.OnResolveResult {
	if sh.Site.Packages.Of(path).HasEffects(path) {
		return api.OnResolveResult{Path: path}
	}
	return api.OnResolveResult{Path: path, SideEffects: api.SideEffectsFalse}
}

// mayTakeCommonDefault reports whether the code at path takes more than named exports from what may be CommonJS.
func (sh *shared) mayTakeCommonDefault(path, code string) bool {
	for _, from := range fromClause.FindAllStringSubmatchIndex(code, -1) {
		if !endsInNames(code[:from[0]]) && sh.mayBeCommon(code[from[2]:from[3]], filepath.Dir(path)) {
			return true
		}
	}
	return strings.Contains(code, "import(")
}

// endsInNames reports whether the code before a "from" is "export *", or a list in braces that has no default.
func endsInNames(code string) bool {
	if code = strings.TrimSpace(code); !strings.HasSuffix(code, "}") {
		return strings.HasSuffix(code, "*")
	}
	open := strings.LastIndexByte(code, '{')
	return open >= 0 && !strings.Contains(code[open:], "default") &&
		strings.HasSuffix(strings.TrimSpace(code[:open]), "port") // "import" or "export", with no name before the braces
}

// mayBeCommon reports whether a specifier in dir may name CommonJS. A package may have that in a folder of another type.
func (sh *shared) mayBeCommon(specifier, dir string) bool {
	if !isRelative(specifier) || filepath.Ext(specifier) == ".cjs" {
		return true
	}
	file := sh.Site.Packages.FileAt(filepath.Join(dir, specifier))
	return filepath.Ext(file) == ".js" && sh.Site.Packages.Of(file).Type != "module"
}

// resolveInstalled takes the shortcut to the file that an import names, if there is one.
func (s *Session) resolveInstalled(q question) api.OnResolveResult {
	if path := s.locate(q); path != "" {
		return s.installedFile(path).shortcut()
	}
	return byEsbuild
}

// locate returns the script of an installed package that an import names, or "". Asking esbuild
// is slow, so another package is only looked into if it has something to say about side effects.
func (s *Session) locate(q question) (path string) {
	dir := filepath.Dir(q.importer)
	if isRelative(q.specifier) {
		if path = filepath.Join(dir, q.specifier); !nodemodules.Contains(path) {
			return ""
		}
		if !nodemodules.Contains(dir) { // the way in may be a link
			path = filepath.Join(layout.Real(filepath.Dir(path)), filepath.Base(path))
		}
		if strings.HasSuffix(q.specifier, "/") || strings.HasSuffix(q.specifier, ".") { // only a folder will do
			path += string(filepath.Separator)
		}
		path = s.Site.Packages.FileAt(path)
	} else if m := s.packageFor(q); m != nil && m.DeclaresEffects() && !s.yieldsToMain(q, m) {
		path = s.ask(q)
	}
	if extension := filepath.Ext(path); !nodemodules.Contains(path) || extension != ".js" && extension != ".mjs" {
		return ""
	}
	return filepath.Clean(path)
}
