// Package importmap resolves module specifiers by a page's import maps.
package importmap

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// A Map is the import maps of one page, merged.
type Map struct {
	dir, root string
	// scopes holds each scope's entries. Those of "imports" are under "".
	scopes map[string]entries
}

type entries map[string]string

type document struct {
	Imports   entries            `json:"imports,omitempty"`
	Scopes    map[string]entries `json:"scopes,omitempty"`
	Integrity map[string]string  `json:"integrity,omitempty"`
}

// New returns an empty Map for a page in dir, for which "/" is root.
func New(dir, root string) *Map { return &Map{dir: dir, root: root, scopes: map[string]entries{}} }

// Add merges the JSON of an import map, in which earlier entries win. It returns
// the part that the browser still needs, for remote modules, or "" if none is.
func (m *Map) Add(text splice.Text) (remote string, err error) {
	var doc document
	if err := json.Unmarshal([]byte(text.Value), &doc); err != nil {
		var at markup.Span
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = markup.Span{Start: max(int(syntax.Offset)-1, 0), End: int(syntax.Offset)}
		}
		return "", diag.Errorf("the import map is not valid: %w", err).At(text.Place(at)).
			WithHelp(`write it as strict JSON, such as {"imports": {"name": "./file.js"}}`)
	}
	m.merge("", doc.Imports)
	for scope, imports := range doc.Scopes {
		if m.merge(m.normalize(scope, m.dir), imports); len(imports) == 0 {
			delete(doc.Scopes, scope)
		}
	}
	if len(doc.Imports)+len(doc.Scopes) == 0 {
		return "", nil
	}
	data, err := json.Marshal(doc)
	return string(data), err
}

// merge adds imports to a scope, and then deletes the local ones from imports.
func (m *Map) merge(scope string, imports entries) {
	if m.scopes[scope] == nil {
		m.scopes[scope] = entries{}
	}
	for key, address := range imports {
		name := m.normalize(key, m.dir)
		m.scopes[scope][name] = cmp.Or(m.scopes[scope][name], address)
		if markup.ReachOf(address) != markup.Remote {
			delete(imports, key)
		}
	}
}

// normalize turns a specifier that is a local URL into an absolute path, so that two spellings compare equal.
func (m *Map) normalize(specifier, dir string) string {
	switch {
	case strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "//"):
		dir = m.root
	case !strings.HasPrefix(specifier, "./") && !strings.HasPrefix(specifier, "../"):
		return specifier
	}
	normal := path.Join(filepath.ToSlash(dir), specifier)
	if strings.HasSuffix(specifier, "/") {
		normal += "/"
	}
	return normal
}

// Resolve returns the URL, relative to the page, that a specifier stands for in the file importer.
func (m *Map) Resolve(specifier, importer string) (address string, ok bool) {
	if len(m.scopes) == 0 {
		return "", false
	}
	specifier = m.normalize(specifier, filepath.Dir(importer))
	for _, scope := range append(matches(m.scopes, filepath.ToSlash(importer)), "") {
		if keys := matches(m.scopes[scope], specifier); len(keys) > 0 {
			return m.scopes[scope][keys[0]] + specifier[len(keys[0]):], true
		}
	}
	return "", false
}

// matches returns the keys that are name, or a folder that it starts with, longest first.
func matches[V any](table map[string]V, name string) []string {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(table)), func(key string) bool {
		return key != name && (!strings.HasSuffix(key, "/") || !strings.HasPrefix(name, key))
	})
	slices.SortFunc(keys, func(a, b string) int { return len(b) - len(a) })
	return keys
}
