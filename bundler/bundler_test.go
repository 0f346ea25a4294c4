package bundler_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"mcpapp/bundler"
	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/ledger"
)

type files map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) writeTo(t *testing.T, dir string) string {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return dir
}

func build(t *testing.T, dir string, options bundler.Options) (*bundler.Result, error) {
	t.Helper()
	b, err := bundler.New(options)
	must(t, err)
	defer b.Close()
	return b.Build(t.Context(), filepath.Join(dir, "index.html"))
}

func wantFault(t *testing.T, dir, want string) {
	t.Helper()
	_, err := build(t, dir, bundler.Options{})
	if _, ok := errors.AsType[bundler.Diagnostics](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a fault with %q", err, want)
	}
}

var sample = files{
	"index.html": "<!doctype html>\n<link rel=stylesheet href=a.css>\n<p>Grüße 图标</p>\n<script type=module src=main.ts></script>\n" +
		"<script src=classic.js></script>\n<script>\n  open('https://inline.example')</script>",
	"a.css":        "@import 'b.css';\np { background: url(a.svg) }",
	"b.css":        "\np { background: url(a.svg), url(https://css.example/a.png) }",
	"a.svg":        `<svg xmlns="http://www.w3.org/2000/svg"/>`,
	"a.module.css": ".box { color: red }",
	"main.ts":      "import names from './a.module.css';\nimport './my lib/é.ts';\nconsole.log(names, import.meta.env.VITE_A);",
	"my lib/é.ts":  "const icon: URL = new URL('../a.svg', import.meta.url);\nconsole.log(icon, '😀'); fetch('https://module.example/rows');",
	"classic.js":   "\n\nvar frame = open('https://classic.example')",
	".env":         "VITE_A=é\n",
}

// The same project gives the same bytes wherever it lies and however its files were saved.
func TestOrdinaryFiles(t *testing.T) {
	clean, err := build(t, sample.writeTo(t, t.TempDir()), bundler.Options{Lenient: true})
	must(t, err)
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for folder, save := range map[string]func(string) string{
		"R&D #1 [100%] é": func(text string) string { return text },
		"bom":             func(text string) string { return "\uFEFF" + text },
		"crlf":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"utf-16":          utf16,
	} {
		saved := files{}
		for name, text := range sample {
			if saved[name] = save(text); name == "a.svg" {
				saved[name] = text
			}
		}
		result, err := build(t, saved.writeTo(t, filepath.Join(t.TempDir(), folder)), bundler.Options{Lenient: true})
		if err != nil || strings.ReplaceAll(result.HTML, "\r", "") != clean.HTML {
			t.Errorf("%s: %v\n got %+v\nwant %s", folder, err, result, clean.HTML)
		}
	}
	wantFault(t, files{"index.html": "\r\n"}.writeTo(t, t.TempDir()), "index.html: the file is empty")
	wantFault(t, files{"index.html": "<p>Gr\xfc\xdfe"}.writeTo(t, t.TempDir()), "index.html:1:6: the file is not UTF-8")
}

func TestLocate(t *testing.T) {
	result, err := build(t, sample.writeTo(t, t.TempDir()), bundler.Options{Lenient: true, SourceMaps: true})
	must(t, err)
	for text, want := range map[string]string{
		"Grüße":                       "index.html:3:4",
		"https://inline.example":      "index.html:7:9",
		"https://css.example/a.png":   "b.css:2:33",
		"https://module.example/rows": "é.ts:2:33",
		"https://classic.example":     "classic.js:3:19",
	} {
		start := strings.Index(result.HTML, text)
		place := result.Locate(start, start+len(text))
		if got := fmt.Sprintf("%s:%d:%d", filepath.Base(place.File), place.Line, place.Column); got != want || place.Excerpt.Text != text {
			t.Errorf("%s is at %s (%q), want %s", text, got, place.Excerpt.Text, want)
		}
	}
}

func TestRebuildSeesChanges(t *testing.T) {
	dir := sample.writeTo(t, t.TempDir())
	b, err := bundler.New(bundler.Options{Lenient: true})
	must(t, err)
	defer b.Close()
	for _, change := range []files{
		{}, {"b.css": "p{order:1}"}, {".env": "VITE_A=b"}, {"a.svg": "<svg/>"}, {"main.ts": "alert(1)"}, {"index.html": "<script type=module src=classic.js></script>"},
	} {
		change.writeTo(t, dir)
		rebuilt, err := b.Build(t.Context(), filepath.Join(dir, "index.html"))
		must(t, err)
		fresh, err := build(t, dir, bundler.Options{Lenient: true})
		must(t, err)
		if rebuilt.HTML != fresh.HTML {
			t.Errorf("after %v:\n got %s\nwant %s", change, rebuilt.HTML, fresh.HTML)
		}
	}
}

func TestLimits(t *testing.T) {
	withImage := func(page string, size int64) string {
		dir := files{"index.html": page, "a.png": ""}.writeTo(t, t.TempDir())
		must(t, os.Truncate(filepath.Join(dir, "a.png"), size))
		return dir
	}
	wantFault(t, withImage("<img src=a.png>", ledger.MaxFileSize+1), "over the limit of 32 MiB")
	wantFault(t, withImage(strings.Repeat("<img src=a.png>", 60), 1<<20), "larger than the limit of 64 MiB")

	chain := files{"index.html": "<script type=module src=0.js></script>"}
	for i := range compile.MaxImportDepth + 2 {
		chain[fmt.Sprint(i, ".js")] = fmt.Sprintf("import './%d'", i+1)
	}
	wantFault(t, chain.writeTo(t, t.TempDir()), "10000.js:1:8: this import is more than 10000 imports deep")

	start := func(name string) string { return "new Worker(new URL('" + name + "', import.meta.url))" }
	circle := files{"index.html": "<script type=module>" + start("a.js") + "</script>", "a.js": start("b.js"), "b.js": start("a.js")}
	wantFault(t, circle.writeTo(t, t.TempDir()), "workers start one another in a circle")
}

func TestSymbolicLinkLoops(t *testing.T) {
	dir := files{"parts/a.js": "alert(1)"}.writeTo(t, t.TempDir())
	for link, target := range map[string]string{"loop.png": "loop.png", "loop.js": "loop.js", "parts/up": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("this account may not make symbolic links:", err)
		}
	}
	wantFault(t, files{"index.html": "<img src=loop.png>"}.writeTo(t, dir), "cannot read")
	wantFault(t, files{"index.html": "<script type=module>import './loop.js'</script>"}.writeTo(t, dir), "loop.js")

	files{"index.html": "<script type=module>import.meta.glob('./parts/**/*.js', {eager: true})</script>"}.writeTo(t, dir)
	result, err := build(t, dir, bundler.Options{})
	must(t, err)
	if strings.Count(result.HTML, "alert(1)") != 1 {
		t.Errorf("got %s", result.HTML)
	}
}
