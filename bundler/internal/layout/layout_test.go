package layout

import (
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

func TestEnv(t *testing.T) {
	t.Setenv("VITE_FROM", "process")
	env, err := siteOf(t, buildtest.Files{
		".env":            "SECRET=s\nVITE_FROM=file\nVITE_MODE=base\nVITE_URL=${MCPAPP_TEST_UNSET:-fallback}/v1",
		".env.production": "VITE_MODE=production",
	}).Env()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]any{"SECRET": nil, "VITE_FROM": "process", "VITE_MODE": "production", "VITE_URL": "fallback/v1", "DEV": false} {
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

func TestInstallCommand(t *testing.T) {
	for lockFile, want := range map[string]string{"package-lock.json": "npm install vue", "pnpm-lock.yaml": "pnpm add vue", "bun.lock": "bun add vue"} {
		if got := siteOf(t, buildtest.Files{lockFile: ""}).InstallCommand("vue"); got != want {
			t.Errorf("with %s: got %q, want %q", lockFile, got, want)
		}
	}
}
