package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteCreatesAndReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new földer", "out.html")
	must(t, Write(path, []byte("first, and longer")))
	must(t, Write(path, []byte("second")))
	if got, _ := os.ReadFile(path); string(got) != "second" {
		t.Errorf("got %q", got)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(target, nil, 0o600))
	must(t, os.Symlink(target, link))
	must(t, Write(link, []byte("new")))
	info, err := os.Stat(target)
	must(t, err)
	if info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has size %d and mode %v", info.Size(), info.Mode())
	}
}

func TestWriteNamesThePathItCannotWrite(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	must(t, os.WriteFile(file, []byte("kept"), 0o444))
	for _, path := range []string{dir, file, filepath.Join(file, "out.html")} {
		err := Write(path, nil)
		if err == nil || !strings.Contains(err.Error(), filepath.Base(path)) || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("Write(%s) = %v", path, err)
		}
	}
	if got, _ := os.ReadFile(file); string(got) != "kept" {
		t.Errorf("got %q", got)
	}
}
