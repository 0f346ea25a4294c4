package compile

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/sys/nodemodules"
)

// shortcuts resolves the imports within an installed ES module package.
//
// esbuild never reuses its parse of a file whose package.json says "type":
// "module", because it compares that fact by pointer. Such packages are most of
// a view, so a rebuild would take as long as a build. A file that a plugin
// resolves carries no type, and is reused. The type only affects how CommonJS is
// imported, so this is done for files that import none.
type shortcuts struct {
	manifests sync.Map // the nearest manifest, by folder
	files     sync.Map // a func() shortcut, by path
}

type shortcut struct {
	text        splice.Text
	sideEffects api.SideEffects
	applies     bool
}

type manifest struct {
	Type                 string
	Browser, SideEffects any
}

var (
	hasExport        = regexp.MustCompile(`export(\s*[{*]|\s+(const|function|class|default|var|let)\b)`)
	mayImportForeign = regexp.MustCompile(`from\s*["'](?:[^."']|\.[^"']*\.cjs)`)
)

// resolve returns the file that a relative import in a package names, if a shortcut applies to it.
func (c *shortcuts) resolve(specifier, dir string, l *ledger.Ledger) api.OnResolveResult {
	path := filepath.Join(dir, specifier)
	if !strings.HasPrefix(specifier, ".") || filepath.Ext(path) != ".js" || !nodemodules.Contains(path) {
		return byEsbuild
	}
	examine, _ := c.files.LoadOrStore(path, sync.OnceValue(func() shortcut { return c.examine(path, l) }))
	if found := examine.(func() shortcut)(); found.applies {
		return api.OnResolveResult{Path: path, SideEffects: found.sideEffects}
	}
	return byEsbuild
}

func (c *shortcuts) examine(path string, l *ledger.Ledger) (found shortcut) {
	m := c.manifestOf(filepath.Dir(path))
	_, remaps := m.Browser.(map[string]any)
	_, listsEffects := m.SideEffects.([]any)
	if m.Type != "module" || remaps || listsEffects {
		return found
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return found
	}
	if m.SideEffects == false {
		found.sideEffects = api.SideEffectsFalse
	}
	found.text, _ = l.ReadText(path) // loading it will report any error
	code := found.text.Value
	found.applies = hasExport.MatchString(code) && !mayImportForeign.MatchString(code) && !strings.Contains(code, "import(")
	return found
}

func (c *shortcuts) manifestOf(dir string) (m manifest) {
	if known, ok := c.manifests.Load(dir); ok {
		return known.(manifest)
	}
	data, err := os.ReadFile(filepath.Join(dir, "package.json"))
	if err != nil && nodemodules.Contains(filepath.Dir(dir)) {
		m = c.manifestOf(filepath.Dir(dir))
	} else if json.Unmarshal(data, &m) != nil {
		m = manifest{}
	}
	c.manifests.Store(dir, m)
	return m
}

// read returns the text of a file, which may have been read already to examine it.
func (c *shortcuts) read(path string, l *ledger.Ledger) (splice.Text, error) {
	if examine, ok := c.files.Load(path); ok {
		if text := examine.(func() shortcut)().text; text.Value != "" {
			return text, nil
		}
	}
	return l.ReadText(path)
}
