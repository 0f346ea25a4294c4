// Package atomicfile replaces a file in one step, so that no reader, failure
// or interrupt ever meets half of it.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"mcpapp/internal/diag"
)

// Write makes data the content of the file at path, creating its folder if need
// be. An existing file keeps its permissions, and a symbolic link is followed.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		// The operating system's message would name the temporary file.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return diag.Errorf("cannot write %s: %w", diag.DisplayPath(path), err).
			WithHelp("check that the path names a file, and that you can write to it and its folder")
	}
	return nil
}

func write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	case err == nil && !old.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case err == nil && old.Mode()&0o222 == 0: // a rename would not ask
		err = errors.New("it is read-only")
	}
	if err != nil {
		return err
	}

	// Unlike os.CreateTemp, this leaves a new file's permissions to the umask.
	temporary := filepath.Join(filepath.Dir(path), ".mcpapp-"+rand.Text()+".tmp")
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, data, 0o666); err != nil {
		return err
	}
	if old != nil {
		if err := os.Chmod(temporary, old.Mode().Perm()); err != nil {
			return err
		}
	}
	// Windows refuses for as long as a server, an editor or a virus scanner has either file open.
	return robustio.Rename(temporary, path)
}
