// Package packages reads what package.json files say about the code beside them.
package packages

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mcpapp/internal/sys/nodemodules"
)

// A Manifest is a package.json. The zero value stands for none.
type Manifest struct {
	// Dir is the folder that it is in.
	Dir string `json:"-"`

	Name, Type, Module, JSNext string
	JSNextMain                 string `json:"jsnext:main"`
	Exports                    json.RawMessage
	Browser, SideEffects       any
	PeerDependencies           map[string]string
	PeerDependenciesMeta       map[string]struct{ Optional bool }

	// outer is the next one above it, short of a node_modules folder.
	outer *Manifest
}

// Package returns the manifest of the whole package. One with no name only gives a folder its "type" or "main".
func (m *Manifest) Package() *Manifest {
	if m.Name == "" && m.outer != nil && m.outer.Dir != "" && (nodemodules.Contains(m.Dir) || m.outer.Package().Name != "") {
		return m.outer.Package()
	}
	return m
}

// effects returns the manifest whose "sideEffects" applies.
func (m *Manifest) effects() *Manifest {
	if m.SideEffects == nil {
		return m.Package()
	}
	return m
}

// DeclaresEffects reports whether any file is said to have no side effects.
func (m *Manifest) DeclaresEffects() bool {
	_, isList := m.effects().SideEffects.([]any)
	return isList || m.effects().SideEffects == false
}

// HasEffects reports whether a file must run even if nothing that it exports is used.
func (m *Manifest) HasEffects(file string) bool {
	m = m.effects()
	patterns, isList := m.SideEffects.([]any)
	if !isList {
		return m.SideEffects != false
	}
	within := filepath.ToSlash(strings.TrimPrefix(file, m.Dir+string(filepath.Separator)))
	return slices.ContainsFunc(patterns, func(item any) bool {
		pattern, _ := item.(string)
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		// Bundlers read these signs in different ways, so such a pattern may mean any file.
		return strings.ContainsAny(pattern, `[(!\`) || doublestar.MatchUnvalidated(path.Join(".", pattern), within)
	})
}

// browser returns the nearest "browser" that is a table, and the folder that its paths start from.
func (m *Manifest) browser() (table map[string]any, dir string) {
	for ; m != nil; m = m.outer {
		if table, ok := m.Browser.(map[string]any); ok {
			return table, m.Dir
		}
	}
	return nil, ""
}

// Remaps reports whether "browser" replaces any file or package.
func (m *Manifest) Remaps() bool {
	table, _ := m.browser()
	return len(table) > 0
}

// DisablesPackage reports whether "browser" maps the specifier of a package to false.
func (m *Manifest) DisablesPackage(specifier string) bool {
	table, _ := m.browser()
	return table[specifier] == false
}

// MayDisableFile reports whether "browser" maps to false some path that could be a way to write this one.
func (m *Manifest) MayDisableFile(file string) bool {
	table, dir := m.browser()
	for key, to := range table {
		if to == false && Stem(filepath.Join(dir, key)) == Stem(file) {
			return true
		}
	}
	return false
}

// Stem drops the parts of a path that an import may leave out.
func Stem(file string) string {
	if slices.Contains(Extensions, filepath.Ext(file)) {
		file = strings.TrimSuffix(file, filepath.Ext(file))
	}
	return strings.TrimSuffix(file, string(filepath.Separator)+"index")
}

// Extensions are those that an import may leave out, in the order in which they are tried.
var Extensions = []string{".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json", ".cjs", ".css"}

// HasOptionalPeer reports whether the package says that it can do without another.
func (m *Manifest) HasOptionalPeer(name string) bool {
	_, isPeer := m.Package().PeerDependencies[name]
	return isPeer && m.Package().PeerDependenciesMeta[name].Optional
}

// LegacyModule returns the package's ES module, if only one of the fields that came before "module" names it.
func (m *Manifest) LegacyModule() string {
	file := cmp.Or(m.JSNextMain, m.JSNext)
	if file == "" || m.Module != "" || m.Exports != nil || m.Browser != nil {
		return ""
	}
	return fileAt(filepath.Join(m.Dir, file))
}
