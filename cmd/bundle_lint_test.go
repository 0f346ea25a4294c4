package cmd_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpapp/bundler"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/lint"
)

// A loadCase is a project, and what bundle and lint each say about what it loads.
type loadCase struct {
	name string
	// main is main.tsx, which the page runs unless more has an index.html.
	main string
	more map[string]string
	// bundle and lint are "SEVERITY FILE:LINE", with the rule before it unless bundle fails.
	bundle, lint string
}

const (
	localWarning  = "unbundled-asset warning "
	localError    = "unbundled-asset error "
	remoteWarning = "external-origin warning "
	remoteError   = "external-origin error "
)

var loadCases = []loadCase{
	// A load that is written out fails both.
	{"a route", `fetch("/api/items")`, nil, "error main.tsx:1", localError + "main.tsx:1"},
	{"a template", "export const get = (id: string) => fetch(`/api/items/${id}`)", nil, "error main.tsx:1", localError + "main.tsx:1"},
	{"an origin", `new WebSocket("wss://a.test/feed")`, nil, "error main.tsx:1", remoteError + "main.tsx:1"},
	{"a remote import()", `import("https://a.test/lib.js")`, nil, "error main.tsx:1", remoteError + "main.tsx:1"},
	{
		"an element of the page", `document.getElementById("logo")!.src = "/a/b.png"`,
		page(`<img id="logo" alt=""><script type="module" src="main.tsx"></script>`), "error main.tsx:1", localError + "main.tsx:1",
	},
	{"a handler", "", page(`<button onclick="fetch('/save')">Save</button>`), "error index.html:1", localError + "index.html:1"},
	{
		"a module under the root scope", "",
		page(`<script type="importmap">{"scopes": {"/": {"lib": "https://a.test/lib.js"}}}</script><script type="module">import "lib"</script>`),
		"error index.html:1", remoteError + "index.html:1",
	},

	// One that takes following is a warning of the bundler's.
	{"a constant", "const API = \"/api/items\";\nfetch(API)", nil, localWarning + "main.tsx:1", localError + "main.tsx:1"},
	{"a beacon", `navigator.sendBeacon("/log")`, nil, localWarning + "main.tsx:1", localError + "main.tsx:1"},
	{
		"a constant of another module", "import { API } from './config';\nexport const get = (id: string) => fetch(`${API}/items/${id}`)",
		map[string]string{"config.ts": `export const API: string = "https://a.test/v1"`},
		remoteWarning + "config.ts:1", remoteError + "config.ts:1",
	},
	{"localhost", `navigator.sendBeacon("http://localhost:3000/log")`, nil, localWarning + "main.tsx:1", localError + "main.tsx:1"},
	{"a classic script", "", page(`<script>var api = "/items"; fetch(api)</script>`), localWarning + "index.html:1", localError + "index.html:1"},
	{
		"a file that a constant names", "const ROWS = \"rows.json\";\nfetch(ROWS); fetch(ROWS)",
		map[string]string{"rows.json": "[]"},
		localWarning + "main.tsx:1", localError + "main.tsx:1",
	},
	{"markup in a string", `document.body.innerHTML = '<img src="https://a.test/a.png">'`, nil, remoteWarning + "main.tsx:1", remoteError + "main.tsx:1"},

	// What only a run can tell does not fail the build.
	{"what may be an element", `export const show = (image) => { image.src = "/a/b.png" }`, nil, localWarning + "main.tsx:1", ""},
	{"a computed image", `export const show = (id) => { new Image().src = "https://a.test/" + id }`, nil, remoteWarning + "main.tsx:1", ""},

	// Neither minds what does not load in a host.
	{"a page by itself", `if (window.parent === window) fetch("/api/items")`, nil, "", ""},
	{"a remote mock", `if (window.parent === window) { import("https://a.test/mock.js"); fetch("https://a.test/rows") }`, nil, "", ""},
	{
		"a switch in another module", "import { MOCK } from './config';\nif (MOCK) fetch('/api/items'); console.log('/api/items')",
		map[string]string{"config.ts": `export const MOCK = false`},
		"", "",
	},
	{"a plain object", `const o: any = {}; o.src = "/a/b.png"; console.log(o)`, nil, "", ""},
	{"development", `const API = "/api/items"; if (import.meta.env.DEV) fetch(API); console.log(API)`, nil, "", ""},
	{"dropped code", `const API = "/api/items"; function unused() { fetch(API); fetch("/more") }`, nil, "", ""},
	{"an embedded file", `fetch("rows.json")`, map[string]string{"rows.json": "[]"}, "", ""},
	{"an allowed base", "", page(`<base href="https://ok.test/"><script>fetch("items")</script>`), "", ""},
	{"an allowed origin", `const API = "https://ok.test/items"; fetch(API)`, nil, "", ""},

	// The bundler leaves a package's loads to lint.
	{
		"a package", `import "beacon"`,
		map[string]string{"node_modules/beacon/index.js": `navigator.sendBeacon("/log")`},
		"", localError + "index.js:1",
	},
}

func page(html string) map[string]string { return map[string]string{"index.html": html} }

func (c loadCase) write(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	usual := map[string]string{
		"mcpapp.json": `{"version": 1, "views": [{"entry": "index.html", "out": "dist/index.html"}]}`,
		"index.html":  `<script type="module" src="main.tsx"></script>`,
		"main.tsx":    c.main,
	}
	for _, files := range []map[string]string{usual, c.more} {
		for name, content := range files {
			path := filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

// summary lists the diagnostics about loads, in the form of a loadCase.
func summary(diagnostics []diag.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		if slices.Contains([]string{"", "unbundled-asset", "external-origin"}, d.Rule) {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s:%d", d.Rule, d.Severity, filepath.Base(d.File), d.Line)))
		}
	}
	return strings.Join(lines, ", ")
}

var allowed = []string{"https://ok.test"}

// bundled returns the errors of a build, or else its warnings.
func bundled(t *testing.T, dir string, options bundler.Options) []diag.Diagnostic {
	t.Helper()
	b, err := bundler.New(options)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	result, err := b.Build(t.Context(), filepath.Join(dir, "index.html"))
	if err != nil {
		return diag.From(err)
	}
	return result.Warnings
}

func linted(t *testing.T, dir string) []diag.Diagnostic {
	t.Helper()
	target := lint.Target{Config: filepath.Join(dir, "mcpapp.json")}
	report, err := lint.Run(t.Context(), lint.Options{Target: target, AllowOrigins: allowed, NoBrowser: true})
	if err != nil {
		t.Fatal(err)
	}
	return report.Findings
}

func TestBundleAndLintAgreeOnLoads(t *testing.T) {
	for _, c := range loadCases {
		t.Run(c.name, func(t *testing.T) {
			dir := c.write(t)
			if said := bundled(t, dir, bundler.Options{AllowOrigins: allowed}); summary(said) != c.bundle {
				t.Errorf("bundle says %q, want %q\n%v", summary(said), c.bundle, diag.List(said))
			}
			if said := linted(t, dir); summary(said) != c.lint {
				t.Errorf("lint says %q, want %q\n%v", summary(said), c.lint, diag.List(said))
			}
		})
	}
}

// A warning that lint's own build gives must be one with the rule's finding, and not a second.
func TestWarningsShareTheRuleAndPlaceOfFindings(t *testing.T) {
	files := map[string]string{"rows.json": "[]", "a.png": "png"}
	for _, main := range []string{
		`import url from "./rows.json?url"; fetch(url)`,
		`const url = new URL("./rows.json", import.meta.url); fetch(url)`,
		"const ROWS = 'rows.json';\nfetch(ROWS)",
		"const LOGO = 'a.png';\nnew Image().src = LOGO",
	} {
		dir := loadCase{main: main, more: files}.write(t)
		warnings, findings := bundled(t, dir, bundler.Options{Lenient: true}), linted(t, dir)
		if len(warnings) != 1 || len(findings) != 1 || warnings[0].Rule != findings[0].Rule || warnings[0].Subject() != findings[0].Subject() {
			t.Errorf("%s\nwarnings: %+v\nfindings: %+v", main, warnings, findings)
		}
	}
}

func TestEveryWarningNamesARule(t *testing.T) {
	dir := loadCase{
		main: `import(location.hash); new Worker("work.js"); console.log({ a: 1, a: 2 }); navigator.sendBeacon("https://a.test")`,
		more: map[string]string{"work.js": ""},
	}.write(t)
	var got []string
	for _, warning := range bundled(t, dir, bundler.Options{}) {
		got = append(got, warning.Rule)
		if !slices.ContainsFunc(rules.All(), func(rule *rules.Rule) bool { return rule.Name == warning.Rule }) {
			t.Errorf("%s: there is no rule %q", warning, warning.Rule)
		}
	}
	if want := "unbundled-asset blocked-feature build external-origin"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
