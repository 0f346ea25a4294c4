package compile

import (
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/buildtest"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/importmap"
)

// link bundles a project's main.js.
func link(t *testing.T, files buildtest.Files) (s *Session, script string, faults diag.List) {
	t.Helper()
	dir, l := files.Chdir(t), ledger.New()
	site := layout.New(filepath.Join(dir, "index.html"), "", nil, l)
	s = NewSession(t.Context(), Environment{
		Settings: Settings{Minify: true}, Site: site, Ledger: l, Assets: asset.NewStore(site, l, true), ImportMap: importmap.New("/", "/"),
	})
	var cache Cache
	defer cache.Close()
	s.AddModule(Source{Path: filepath.Join(dir, "main.js")})
	script = s.Link(&cache, nil, true).Script.Value
	faults, _ = l.Settle(script)
	return s, script, faults
}

func TestImports(t *testing.T) {
	for specifier, want := range map[string]string{
		"./a.txt?raw":    `"text"`,
		"./a.txt":        `"data:text/plain;base64,dGV4dA=="`,
		"./a.css?inline": `"p{color:red}"`,
		"/a.json":        `[1,2]`,
		"./a.txt?react":  "main.js:1:15: the query ?react needs a plugin of Vite's, which is not supported",
		"./a.scss":       "main.js:1:15: a.scss is Sass, which is not supported",
		"./gone.js":      `main.js:1:15: cannot find "./gone.js"`,
		"node:fs":        `main.js:1:15: "node:fs" is a module of Node's, which a view cannot use`,
	} {
		_, script, faults := link(t, buildtest.Files{
			"main.js": `import a from "` + specifier + `"; show(a)`, "a.txt": "text", "a.css": "p { color: red }", "a.json": "[1, 2]", "a.scss": "",
		})
		if got := script + faults.Error(); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", specifier, got, want)
		}
	}
}

func TestOwnScriptsLeaveOutPackagesAndAssets(t *testing.T) {
	s, script, faults := link(t, buildtest.Files{
		"main.js":                   `import { lib } from "lib"; import { own } from "./own"; import url from "./a.png"; show(lib, own, url)`,
		"own.ts":                    `export const own: string[] = ["kept"], unused = "dropped"`,
		"a.png":                     "png",
		"node_modules/lib/index.js": `export const lib = ["installed"]`,
	})
	own := s.OwnScripts()
	if len(faults) > 0 || len(own) != 1 {
		t.Fatalf("got %d scripts: %v", len(own), faults)
	}
	for text, want := range map[string][2]bool{"kept": {true, true}, "installed": {true, false}, "data:": {true, false}, "dropped": {}} {
		if got := [2]bool{strings.Contains(script, text), strings.Contains(own[0].Value, text)}; got != want {
			t.Errorf("%q is in the page and in the own code: %v, want %v", text, got, want)
		}
	}
}
