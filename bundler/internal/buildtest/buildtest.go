// Package buildtest writes the small projects that the bundler's parts are tested on.
package buildtest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Files gives the content of each file by its path, with forward slashes.
type Files map[string]string

// Chdir writes the files to a new folder, makes that the working directory for the test, and returns its real path.
func (f Files) Chdir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	return dir
}
