// Package importmap reads a page's import maps, and resolves module specifiers by them.
package importmap

import (
	"cmp"
	"encoding/json"
	"iter"
	"path"
	"strings"
)

// A Document is the content of one import map.
type Document struct {
	Imports   Entries            `json:"imports,omitempty"`
	Scopes    map[string]Entries `json:"scopes,omitempty"`
	Integrity map[string]string  `json:"integrity,omitempty"`
}

// Entries gives the address of each specifier, or of each prefix that ends in a slash.
type Entries map[string]string

// Parse reads the JSON of an import map. Its error is that of package json.
func Parse(text string) (doc Document, err error) {
	err = json.Unmarshal([]byte(text), &doc)
	return doc, err
}

// A Map is the import maps of one page, merged.
type Map struct {
	dir, root string
	// scopes holds each scope's entries. Those of "imports" are under "".
	scopes map[string]Entries
}

// New returns an empty Map for a page in the folder dir, for which "/" means root.
// Both are absolute paths with forward slashes.
func New(dir, root string) *Map { return &Map{dir: dir, root: root, scopes: map[string]Entries{}} }

// Add merges an import map. Entries that were added earlier win.
func (m *Map) Add(doc Document) {
	m.merge("", doc.Imports)
	for scope, entries := range doc.Scopes {
		m.merge(m.normalize(scope, m.dir), entries)
	}
}

func (m *Map) merge(scope string, entries Entries) {
	if m.scopes[scope] == nil {
		m.scopes[scope] = Entries{}
	}
	for key, address := range entries {
		key = m.normalize(key, m.dir)
		m.scopes[scope][key] = cmp.Or(m.scopes[scope][key], address)
	}
}

// Resolve returns the URL, relative to the page, that a specifier stands for in
// the module at the path importer. For a script in the page, that is the page's path.
func (m *Map) Resolve(specifier, importer string) (address string, ok bool) {
	if len(m.scopes) == 0 {
		return "", false
	}
	specifier = m.normalize(specifier, path.Dir(importer))
	for scope := range keysFor(importer) {
		if address, ok := m.scopes[scope].resolve(specifier); ok {
			return address, true
		}
	}
	return m.scopes[""].resolve(specifier)
}

func (e Entries) resolve(specifier string) (address string, ok bool) {
	for key := range keysFor(specifier) {
		if address, ok := e[key]; ok {
			return address + specifier[len(key):], true
		}
	}
	return "", false
}

// keysFor yields the keys that would match a name, longest first: itself, and each folder that it starts with.
func keysFor(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := name; key != "" && yield(key); {
			key = key[:strings.LastIndexByte(key[:len(key)-1], '/')+1]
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
	normal := path.Join(dir, specifier)
	if strings.HasSuffix(specifier, "/") && normal != "/" {
		normal += "/"
	}
	return normal
}
