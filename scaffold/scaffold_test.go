package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/project"
	"mcpapp/internal/project/blueprint"
)

// tree lists everything under dir.
func tree(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names[1:]
}

func put(t *testing.T, file string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte("mine"), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestEveryCombinationHasAValidProjectFile(t *testing.T) {
	for _, template := range blueprint.Templates.Names() {
		for _, server := range blueprint.Servers.Names() {
			dir := t.TempDir()
			if _, err := Create(t.Context(), Options{Dir: dir, Template: template, Server: server, NoInstall: true}); err != nil {
				t.Fatal(err)
			}
			p, err := project.Load(filepath.Join(dir, project.FileName))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(p.Views[0].Out); err != nil || len(p.Scenarios) == 0 {
				t.Errorf("%s on %s: %d scenarios, and of its view: %v", template, server, len(p.Scenarios), err)
			}
		}
	}
}

func TestAnythingInTheWayStopsEverything(t *testing.T) {
	for _, test := range []struct{ existing, named string }{
		{"ui/main.tsx", "main.tsx"},
		{"ui", "ui"},                       // a file where a folder goes
		{"README.md/notes", "README.md"},   // a folder where a file goes
		{"dist/view.html", "view.html"},    // what the build writes
		{"package-lock.json", "lock.json"}, // what the installs write
		{".venv/pyvenv.cfg", ".venv"},
	} {
		dir := t.TempDir()
		put(t, filepath.Join(dir, test.existing))
		before := tree(t, dir)
		result, err := Create(t.Context(), Options{Dir: dir, Server: "python", UI: "react", NoInstall: true})
		if result != nil || err == nil || !strings.Contains(err.Error(), test.named+" already exists") {
			t.Errorf("with %s: got %v, %v", test.existing, result, err)
		}
		if after := tree(t, dir); !slices.Equal(after, before) {
			t.Errorf("with %s: the folder now has %v", test.existing, after)
		}
	}
}

func TestADanglingLinkIsNotWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("elsewhere", filepath.Join(dir, "main.go")); err != nil {
		t.Skip(err) // Windows reserves links for administrators
	}
	if _, err := Create(t.Context(), Options{Dir: dir, NoInstall: true}); err == nil || len(tree(t, dir)) != 1 {
		t.Errorf("got %v, and the folder has %v", err, tree(t, dir))
	}
}

func TestAFailedWriteIsUndone(t *testing.T) {
	dir := t.TempDir()
	late := filepath.Join(dir, "z", "appeared-late")
	put(t, late)
	_, err := writeAll(t.Context(), dir, map[string][]byte{"a/b/c": nil, "z/a": nil, "z/appeared-late": nil})
	if data, _ := os.ReadFile(late); !errors.Is(err, fs.ErrExist) || string(data) != "mine" {
		t.Errorf("got %v, and the file has %q", err, data)
	}
	if got, want := tree(t, dir), []string{"z", "z/appeared-late"}; !slices.Equal(got, want) {
		t.Errorf("the folder has %v, want %v", got, want)
	}
}

func TestAnInterruptBeforeTheFilesLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	result, err := Create(ctx, Options{Dir: filepath.Join(dir, "new", "app")})
	if result != nil || !errors.Is(err, context.Canceled) || len(tree(t, dir)) > 0 {
		t.Errorf("got %v, %v, and the folder has %v", result, err, tree(t, dir))
	}
}

func TestAnInterruptAfterTheFilesKeepsThem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dir := t.TempDir()
	result, err := Create(ctx, Options{Dir: dir, Progress: func(string) { cancel() }})
	if !errors.Is(err, context.Canceled) || !slices.Contains(tree(t, dir), "main.go") {
		t.Fatalf("got %v, and the folder has %v", err, tree(t, dir))
	}
	if want := []string{"go build ./server", "mcpapp bundle"}; !slices.Equal(result.Remaining, want) {
		t.Errorf("%v remains, want %v", result.Remaining, want)
	}
}
