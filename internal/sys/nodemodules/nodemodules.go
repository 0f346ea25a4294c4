// Package nodemodules tells a project's own files from those of its packages.
package nodemodules

import (
	"path/filepath"
	"strings"
)

// Contains reports whether a path, absolute or relative, lies in an installed package.
func Contains(path string) bool {
	return strings.Contains("/"+filepath.ToSlash(path), "/node_modules/")
}
