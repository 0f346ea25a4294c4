package diag

import (
	"fmt"
	"os"
	"path/filepath"
)

// A Place is a position in a file. Lines and columns count from 1, columns in
// UTF-16 code units as editors and SARIF do. Zero means unknown.
type Place struct {
	File    string  `json:"file,omitempty"`
	Line    int     `json:"line,omitempty"`
	Column  int     `json:"column,omitempty"`
	Excerpt Excerpt `json:"-"`
}

// An Excerpt is a window on one source line: Text is the part at fault.
type Excerpt struct {
	Before, Text, After string
}

// location returns p in the form that editors link: file:line:column.
func (p Place) location() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// DisplayPath returns path as messages show it: with forward slashes, and
// relative to the working directory unless that would make it longer.
func DisplayPath(path string) string {
	if cwd, err := os.Getwd(); err == nil {
		if rel, err := filepath.Rel(cwd, path); err == nil && len(rel) <= len(path) {
			path = rel
		}
	}
	return filepath.ToSlash(path)
}
