// Package atomicfile replaces a file in one step, so that no reader, failure
// or interrupt ever meets half of it.
package atomicfile

import (
	"cmp"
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
func Write(path string, data []byte) error { return explain(path, write(path, data, false)) }

// WritePrivate is as [Write], for a secret that cannot be had again. Only its owner
// can read the file or a new folder, and the data is on disk before it replaces the old.
// On Windows, who can read it is up to the folder.
func WritePrivate(path string, data []byte) error { return explain(path, write(path, data, true)) }

// Check returns the error that [Write] would, as far as that can be known beforehand. It leaves nothing behind.
func Check(path string) error { return explain(path, check(path)) }

func check(path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if old, err := os.Stat(path); err == nil {
		if err := checkReplaceable(old); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Permissions do not tell all, so a file is made in the nearest folder that exists.
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		file, err := os.CreateTemp(folder, ".mcpapp-*.tmp")
		if err == nil {
			return cmp.Or(file.Close(), os.Remove(file.Name()))
		}
		if _, absent := os.Lstat(folder); absent == nil || folder == filepath.Dir(folder) {
			return err
		}
	}
}

func checkReplaceable(old fs.FileInfo) error {
	switch {
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case old.Mode()&0o222 == 0: // a rename would not ask
		return errors.New("it is read-only")
	}
	return nil
}

func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	// The operating system's message would name the temporary file.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return diag.Errorf("cannot write %s: %w", diag.DisplayPath(path), err).
		WithHelp("check that the path names a file, and that you can write to it and its folder")
}

func write(path string, data []byte, private bool) error {
	permissions := fs.ModePerm
	if private {
		permissions = 0o700
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(path), permissions)
	case err == nil:
		err = checkReplaceable(old)
	}
	if err != nil {
		return err
	}

	// Unlike os.CreateTemp, this leaves a new file's permissions to the umask.
	temporary := filepath.Join(filepath.Dir(path), ".mcpapp-"+rand.Text()+".tmp")
	defer os.Remove(temporary)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions&0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && private {
		err = file.Sync()
	}
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	if old != nil && !private {
		if err := os.Chmod(temporary, old.Mode().Perm()); err != nil {
			return err
		}
	}
	// Windows refuses for as long as a server, an editor or a virus scanner has either file open.
	return robustio.Rename(temporary, path)
}
