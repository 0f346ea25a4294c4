package loads

import (
	"encoding/json"
	"strings"
)

// An importMap holds the entries of a document's import maps.
type importMap struct {
	entries map[string]string
	// unsure is set by a map that is malformed, or whose scopes could change the answer.
	unsure bool
}

func (m *importMap) add(text string) {
	var parsed struct {
		Imports map[string]string
		Scopes  map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil || parsed.Scopes["/"] != nil || parsed.Scopes["./"] != nil {
		m.unsure = true
	}
	for specifier, address := range m.entries { // an earlier map wins
		if parsed.Imports == nil {
			return
		}
		parsed.Imports[specifier] = address
	}
	m.entries = parsed.Imports
}

// resolve returns the URL that a specifier loads: its own text if it is not mapped.
func (m *importMap) resolve(specifier string) string {
	if m.unsure {
		return hole
	}
	if address, ok := m.entries[specifier]; ok {
		return address
	}
	for end := len(specifier); end > 0; end-- {
		if end = strings.LastIndexByte(specifier[:end], '/') + 1; end == 0 {
			break
		}
		if address, ok := m.entries[specifier[:end]]; ok {
			return address + specifier[end:]
		}
	}
	return specifier
}
