package jsscan

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

func TestFind(t *testing.T) {
	for _, test := range []struct {
		kind       Kind
		code, want string
	}{
		{Fetch, `const rows: Row[] = await fetch("a.json"); window.fetch('b.json')`, `"a.json" 'b.json'`},
		{Fetch, `// fetch("a.json")` + "\n" + `show("fetch('b.json')", <p>fetch("c.json")</p>)`, ""},
		{Fetch, `cache.fetch("a.json"); prefetch("b.json"); (fetch) => fetch("c.json")`, ""},
		{ModuleURL, `new URL(/* icon */ "./a.svg", import.meta.url); new URL("b.svg", base)`, `"./a.svg"`},
		{ComputedURL, `new URL("./" + name, import.meta.url); new URL("./a.svg", import.meta.url)`, `"./" + name`},
		{Source, `image.src = "a.png"; image.src == "b.png"; image.setAttribute("src", "c.png")`, `"a.png" "c.png"`},
		{MediaTemplate, "const icon = <img src={`icons/${name}.svg`} />", "`icons/${name}.svg`"},
		{ComputedURL, `new URL(/* icon */ "./a.svg", import.meta.url)`, ""},
		{NamedImport, `import { z } from "a"; import y from "b"; import x from "c" with { type: "text" }; show('import w from "d"')`, "{ z } y"},
		{ComputedImport, "import(`./${a}.js`); require('../b/' + name(c)); import('./d.js'); require(`./e`); import(`f/${g}`)", "`./${a}.js` '../b/'"},
	} {
		var found []string
		for _, site := range Find(test.code, api.LoaderTSX, test.kind) {
			found = append(found, site.Arg.In(test.code))
		}
		if got := strings.Join(found, " "); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.code, got, test.want)
		}
	}
}

func TestIsModule(t *testing.T) {
	for code, want := range map[string]bool{
		`import "a"`: true, `export {}`: true, `show(import.meta.url)`: true,
		`import("a")`: false, `show("export {}")`: false, `exports.a = 1`: false,
	} {
		if got := IsModule(code); got != want {
			t.Errorf("IsModule(%s) = %v, want %v", code, got, want)
		}
	}
}

func TestParts(t *testing.T) {
	for literal, want := range map[string][]string{
		`"a\/b.png"`:      {"a/b.png"},
		`'${a}'`:          {"${a}"},
		"`a/${b}-${c}.d`": {"a/", "-", ".d"},
	} {
		if got := Parts(literal); !slices.Equal(got, want) {
			t.Errorf("Parts(%s) = %q, want %q", literal, got, want)
		}
	}
}

func TestArguments(t *testing.T) {
	const arguments = `["./(a)/*", '!b'], { eager: true, "query": "?raw" })`
	want := []any{[]any{"./(a)/*", "!b"}, map[string]any{"eager": true, "query": "?raw"}}
	if got, end, ok := Arguments(arguments + ".then(show)"); !ok || end != len(arguments) || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v up to %d (%v), want %v", got, end, ok, want)
	}
	for _, text := range []string{"pattern)", "`./${dir}/*`)", `"./*", { eager })`, `"./*"`} {
		if got, _, ok := Arguments(text); ok {
			t.Errorf("%s was read as %v", text, got)
		}
	}
}
