package layout

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/bundler/internal/buildtest"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
)

// siteOf returns the Site of ui/index.html in a project of these files.
func siteOf(t *testing.T, files buildtest.Files) *Site {
	t.Helper()
	files["package.json"], files["ui/index.html"] = "{}", ""
	return New(filepath.Join(files.Chdir(t), "ui", "index.html"), "", nil, ledger.New())
}

func TestFind(t *testing.T) {
	site := siteOf(t, buildtest.Files{
		"ui/my icon.svg": "", "ui/main.ts": "", "public/logo.png": "", "src/a.css": "", "node_modules/icons/pin.svg": "",
	})
	for url, want := range map[string]string{
		"my%20icon.svg?v=1#a": "ui/my icon.svg#a",
		"/logo.png":           "public/logo.png",
		"/../src/a.css":       "src/a.css",
		`..\src\a.css`:        "src/a.css",
		"main.js":             "ui/main.ts",
		"~icons/pin.svg":      "node_modules/icons/pin.svg",
		"gone.png":            "ui/gone.png does not exist",
		"../src":              "src is a folder",
		"file:///a.png":       "file:///a.png names a place on one computer",
	} {
		target, err := site.Find(url, site.Dir)
		got := diag.DisplayPath(target.Path) + target.Fragment
		if err != nil {
			got = err.Error()
		}
		if filepath.ToSlash(got) != want {
			t.Errorf("%s is %q, want %q", url, got, want)
		}
	}
}

func TestGlob(t *testing.T) {
	site := siteOf(t, buildtest.Files{"ui/b.js": "", "ui/a/c.js": "", "ui/.d.js": "", "ui/node_modules/e.js": ""})
	for exhaustive, want := range map[bool]string{false: "a/c.js b.js", true: ".d.js a/c.js b.js node_modules/e.js"} {
		if got, err := site.Glob(site.Dir, "**/*.js", exhaustive); err != nil || strings.Join(got, " ") != want {
			t.Errorf("exhaustive %v: got %v (%v), want %s", exhaustive, got, err, want)
		}
	}
}

func TestGlobIgnoringCase(t *testing.T) {
	site := siteOf(t, buildtest.Files{"ui/Intro.JS": "", "ui/items.js": "", "ui/Écu.js": "", "ui/Other.js": ""})
	for pattern, want := range map[string]string{"{i,é}*.js": "Intro.JS items.js Écu.js", "[!a-k]t*": "Other.js"} {
		if got, err := site.Glob(site.Dir, IgnoreCase(pattern), false); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v (%v), want %s", pattern, got, err, want)
		}
	}
}

func TestEnvThatIsNotUTF8(t *testing.T) {
	for content, want := range map[string]string{
		"# \xfc\nSECRET=\xfc\nVITE_A=a": "<nil>",
		"SECRET=\xfc\nVITE_A=$SECRET":   "the value of VITE_A is not UTF-8",
		"\uFEFFVITE_A=\xfc":             "the value of VITE_A is not UTF-8",
		"A\x00=\x00":                    "the file is not UTF-8 text",
	} {
		if _, err := siteOf(t, buildtest.Files{".env": content}).Env(); fmt.Sprint(err) != want {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestEnv(t *testing.T) {
	t.Setenv("VITE_FROM", "process")
	env, err := siteOf(t, buildtest.Files{
		".env":            "SECRET=s\nVITE_FROM=file\nVITE_MODE=base\nVITE_URL=${MCPAPP_TEST_UNSET:-fallback}/$VITE_MODE",
		".env.production": "VITE_MODE=production",
	}).Env()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]any{"SECRET": nil, "VITE_FROM": "process", "VITE_MODE": "production", "VITE_URL": "fallback/production", "DEV": false} {
		if env[name] != want {
			t.Errorf("%s is %v, want %v", name, env[name], want)
		}
	}
}

func TestAliasOfAReferencedTsconfig(t *testing.T) {
	site := siteOf(t, buildtest.Files{
		"tsconfig.json":     `{"files": [], "references": [{"path": "./tsconfig.app.json"}]}`,
		"tsconfig.app.json": `{"include": ["ui"], /* as Vite writes it */ "compilerOptions": {"paths": {"@/*": ["./ui/*"]}}}`,
	})
	if dir, rest, ok := site.Unalias("@/pages/a.ts", filepath.Join(site.Dir, "main.ts")); !ok || dir != site.Dir || rest != "pages/a.ts" {
		t.Errorf("got %q and %q (%v)", dir, rest, ok)
	}
}

func TestInheritedAlias(t *testing.T) {
	for config, want := range map[string]string{
		`{"extends": "./config/base"}`:                                                   "config/src",
		`{"extends": "./config/base.json", "compilerOptions": {"baseUrl": "ui"}}`:        "ui/src",
		`{"extends": "./config/base", "compilerOptions": {"paths": {"@/*": ["own/*"]}}}`: "own",
		`{"extends": ["./config/base", "@team/config", "./tsconfig.json"]}`:              "app",
		`{"extends": "exported/web"}`:                                                    "web",
	} {
		site := siteOf(t, buildtest.Files{
			"tsconfig.json":                           config,
			"config/base.json":                        `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
			"node_modules/@team/config/package.json":  "{}",
			"node_modules/@team/config/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["${configDir}/app/*"]}}}`,
			"node_modules/exported/package.json":      `{"exports": {"./web": "./a.json"}}`,
			"node_modules/exported/a.json":            `{"compilerOptions": {"baseUrl": "../..", "paths": {"@/*": ["web/*"]}}}`,
		})
		if dir, _, _ := site.Unalias("@/a.ts", filepath.Join(site.Dir, "main.ts")); dir != filepath.Join(site.Project(), want) {
			t.Errorf("%s: got %q, want %s", config, dir, want)
		}
	}
}

func TestInstallCommand(t *testing.T) {
	for lockFile, want := range map[string]string{"package-lock.json": "npm install vue", "pnpm-lock.yaml": "pnpm add vue", "bun.lock": "bun add vue"} {
		if got := siteOf(t, buildtest.Files{lockFile: ""}).InstallCommand("vue"); got != want {
			t.Errorf("with %s: got %q, want %q", lockFile, got, want)
		}
	}
}
