package ledger

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/sys/textfile"
)

// The limits on size, in bytes. No known host takes a view of over 16 MiB.
const (
	MaxFileSize   = 32 << 20
	MaxOutputSize = 64 << 20
)

// ErrOutputTooLarge returns the error for a page of over MaxOutputSize.
func ErrOutputTooLarge() error {
	return diag.Errorf("the page would be larger than the limit of %d MiB", MaxOutputSize>>20).
		WithHelp("a file is embedded once for each reference to it: shrink large files, or serve them from a declared origin")
}

// Read returns the content of an input.
func (l *Ledger) Read(path string) ([]byte, error) {
	l.Depend(path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Unreadable(path, err)
	case !info.Mode().IsRegular(): // reading a pipe could block for ever
		return nil, diag.Errorf("%s is not a regular file", diag.DisplayPath(path)).WithHelp("name a file, not a folder or a device")
	case info.Size() > MaxFileSize:
		return nil, diag.Errorf("%s is %d MiB, over the limit of %d MiB for one file", diag.DisplayPath(path), info.Size()>>20, MaxFileSize>>20).
			WithHelp("shrink it, or serve it from a declared origin")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	return data, nil
}

// ReadText returns the content of an input that is text.
func (l *Ledger) ReadText(path string) (splice.Text, error) {
	data, err := l.Read(path)
	if err != nil {
		return splice.Text{}, err
	}
	if nodemodules.Contains(path) { // not the author's to save again, and a stray byte in a comment does no harm
		return splice.File(path, strings.TrimPrefix(string(data), "\uFEFF")), nil
	}
	text, err := textfile.Decode(path, data)
	return splice.File(path, text), err
}

// Unreadable explains an error of the file system.
func Unreadable(path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf("cannot read %s: %w", diag.DisplayPath(path), cmp.Or(errors.Unwrap(err), err)).
			WithHelp("check its permissions, and any symbolic link on the way to it")
	}
	missing := diag.Errorf("%s does not exist", diag.DisplayPath(path))
	if similar, ok := similarPath(path); ok {
		return missing.WithHelp("did you mean %s?", diag.DisplayPath(similar))
	}
	return missing.WithHelp("correct the path, or create the file")
}

// similarPath finds an existing path that differs by a slip in the name or its folders.
func similarPath(path string) (string, bool) {
	dir := filepath.Dir(path)
	if _, err := os.Stat(dir); err != nil && dir != path {
		var ok bool
		if dir, ok = similarPath(dir); !ok {
			return "", false
		}
	}
	entries, _ := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	name, ok := suggest.Nearest(filepath.Base(path), names)
	similar := filepath.Join(dir, name)
	return similar, ok && similar != path
}
