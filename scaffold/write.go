package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/diag"
)

// checkFree fails, with help, if dir has something in the way of any of the names.
func checkFree(dir string, names []string, help string) error {
	taken := map[string]bool{}
	for _, name := range names {
		if path, found := obstacle(filepath.Join(dir, name)); found {
			taken[diag.DisplayPath(path)] = true
		}
	}
	if len(taken) == 0 {
		return nil
	}
	paths := slices.Sorted(maps.Keys(taken))
	failure := diag.Errorf("%s already exists, so nothing was written", paths[0])
	if len(paths) > 1 {
		failure = diag.Errorf("%d files already exist, so nothing was written\n%s", len(paths), strings.Join(paths, "\n"))
	}
	return failure.WithHelp("%s", help)
}

// obstacle returns what stops a new file being made at path: anything at path
// itself, or something other than a folder where it needs one.
func obstacle(path string) (string, bool) {
	existing := nearestExisting(path)
	info, err := os.Stat(existing)
	return existing, existing == path || err != nil || !info.IsDir()
}

func nearestExisting(path string) string {
	for {
		if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
			return path
		}
		path = filepath.Dir(path)
	}
}

// writeAll creates files under dir. If it cannot finish, it removes all that it made, as undo does.
func writeAll(ctx context.Context, dir string, files map[string][]byte) (undo func(), err error) {
	var w writer
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		err := ctx.Err()
		if err == nil {
			err = w.create(path, files[name])
		}
		if err != nil {
			w.undo()
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				return nil, diag.Errorf("cannot create %s: %w", diag.DisplayPath(failed.Path), failed.Err).
					WithHelp("use a folder that you can write to; nothing was written")
			}
			return nil, err
		}
	}
	return w.undo, nil
}

// A writer remembers the files and folders that it made, in order.
type writer struct{ made []string }

func (w *writer) create(path string, data []byte) error {
	if err := w.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	// O_EXCL spares a file that has appeared since checkFree.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	w.made = append(w.made, path)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (w *writer) makeFolder(path string) error {
	if nearestExisting(path) == path {
		return nil
	}
	if err := w.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	w.made = append(w.made, path)
	return nil
}

func (w *writer) undo() {
	for _, path := range slices.Backward(w.made) {
		os.Remove(path)
	}
}
