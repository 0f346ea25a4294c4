package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

type fixture struct {
	*testing.T
	*Watcher
	dir string
}

func watching(t *testing.T, existing, files, globs []string) fixture {
	w, err := New()
	f := fixture{t, w, t.TempDir()}
	f.must(err)
	t.Cleanup(func() { w.Close() })
	for _, name := range existing {
		f.write(name)
	}
	for i := range files {
		files[i] = f.path(files[i])
	}
	f.must(w.Set(files, f.dir, globs))
	return f
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) write(name string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), []byte(name), 0o666))
}

// expect demands that the next batch of changes is just the named file.
func (f fixture) expect(name string) {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	defer cancel()
	changed, err := f.Wait(ctx)
	if err != nil || len(changed) != 1 || changed[0] != f.path(name) {
		f.Fatalf("got %v, %v; want %s", changed, err, name)
	}
}

func TestSurvivesAtomicSaves(t *testing.T) {
	f := watching(t, []string{"ui/main.ts"}, []string{"ui/main.ts"}, nil)
	for range 3 {
		f.write("ui/unrelated.ts")
		f.write("ui/main.ts.tmp")
		f.must(os.Rename(f.path("ui/main.ts.tmp"), f.path("ui/main.ts")))
		f.expect("ui/main.ts")
	}
}

func TestSeesAFileInAFolderThatDidNotExist(t *testing.T) {
	f := watching(t, nil, []string{"a/b/late.ts"}, nil)
	f.write("a/b/late.ts")
	f.expect("a/b/late.ts")
}

func TestSurvivesAFolderBeingReplaced(t *testing.T) {
	f := watching(t, []string{"dist/view.html"}, []string{"dist/view.html"}, nil)
	f.must(os.RemoveAll(f.path("dist")))
	f.expect("dist/view.html")
	f.write("dist/view.html")
	f.expect("dist/view.html")
}

func TestGlobs(t *testing.T) {
	f := watching(t, []string{"server/node_modules/x/a.go", "server/a.go"}, nil, []string{"./server/**/*.go"})
	for _, ignored := range []string{"server/node_modules/x/a.go", "server/.#a.go", "server/a.txt", "b.go"} {
		f.write(ignored)
	}
	f.write("server/new/deep/c.go")
	f.expect("server/new/deep/c.go")
	if err := f.Set(nil, f.dir, []string{"src/["}); err == nil {
		t.Error("a broken glob was accepted")
	}
}

func TestKeepsChangesMadeDuringABuild(t *testing.T) {
	f := watching(t, []string{"a.ts"}, []string{"a.ts"}, nil)
	f.write("a.ts")
	f.must(f.Set([]string{f.path("a.ts"), f.path("b.ts")}, f.dir, nil))
	f.expect("a.ts")
}

func (f fixture) link(name, target string) {
	f.Helper()
	if err := os.Symlink(f.path(target), f.path(name)); err != nil {
		f.Skip("this account cannot make links:", err)
	}
}

// esbuild names a module by its real path, and the project names its entry as the user reached it.
func TestAFolderWithTwoNames(t *testing.T) {
	f := watching(t, []string{"real/index.html", "real/main.ts"}, nil, nil)
	f.link("alias", "real")
	f.must(f.Set([]string{f.path("alias/index.html"), f.path("real/main.ts")}, f.dir, nil))
	for _, name := range []string{"alias/index.html", "real/main.ts"} {
		f.write(name)
		f.expect(name)
	}
}

func TestFollowsLinks(t *testing.T) {
	f := watching(t, []string{"common/view.html", "common/api/deep/a.go"}, nil, nil)
	f.link("view.html", "common/view.html")
	f.link("server", "common/api")
	f.must(f.Set([]string{f.path("view.html")}, f.dir, []string{"server/**/*.go"}))
	f.write("common/view.html")
	f.expect("view.html")
	f.write("common/api/deep/a.go")
	f.expect("server/deep/a.go")
}

// macOS and Windows open a file by any letter case, but report it by its own.
func TestIgnoresLetterCase(t *testing.T) {
	f := watching(t, []string{"Index.html"}, []string{"index.html"}, nil)
	f.write("Index.html")
	f.expect("index.html")
}

func TestAFolderAsAGlobIsAllThatIsInIt(t *testing.T) {
	f := watching(t, []string{"server/deep/a.go"}, nil, []string{"server/"})
	f.write("server/deep/a.go")
	f.expect("server/deep/a.go")
}

func TestExceptions(t *testing.T) {
	f := watching(t, []string{"logs/old.txt"}, nil, []string{"**/*.txt", "!logs", "!dist", "!*.tmp.txt"})
	for _, name := range []string{"logs/old.txt", "dist/deep/a.txt", "a.tmp.txt", "a.txt"} {
		f.write(name)
	}
	f.expect("a.txt")
}
