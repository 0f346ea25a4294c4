package nodemodules

import (
	"path/filepath"
	"testing"
)

func TestContains(t *testing.T) {
	for path, want := range map[string]bool{
		"/app/node_modules/lit/index.js": true,
		"node_modules/lit/index.js":      true,
		"/app/my_node_modules/index.js":  false,
		"/app/src/node_modules.js":       false,
	} {
		if got := Contains(filepath.FromSlash(path)); got != want {
			t.Errorf("Contains(%q) = %v, want %v", path, got, want)
		}
	}
}
