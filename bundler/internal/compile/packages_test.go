package compile

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"mcpapp/bundler/internal/buildtest"
)

// A packageCase is a page's main.js, and a package named lib with the paths of its files from its own folder.
type packageCase struct {
	main, manifest string
	files          buildtest.Files
	// kept and dropped list words that the script must and must not have. said is part of the only message, if any.
	kept, dropped, said string
}

func (c packageCase) check(t *testing.T) {
	files := buildtest.Files{"main.js": c.main, "node_modules/lib/package.json": `{"name": "lib", ` + c.manifest + "}"}
	for name, content := range c.files {
		files["node_modules/lib/"+name] = content
	}
	s, script, faults := link(t, files)
	_, warnings := s.Ledger.Settle(script)
	if said := slices.Concat(faults, warnings); len(said) != min(len(c.said), 1) || !strings.Contains(said.Error(), c.said) {
		t.Errorf("got the messages %q, want %q", said.Error(), c.said)
	}
	for words, want := range map[string]bool{c.kept: true, c.dropped: false} {
		for word := range strings.FieldsSeq(words) {
			if strings.Contains(script, word) != want {
				t.Errorf("%s is kept: %v, in %s", word, !want, script)
			}
		}
	}
}

func with(files, more buildtest.Files) buildtest.Files {
	maps.Copy(files, more)
	return files
}

func checkAll(t *testing.T, cases map[string]packageCase) {
	for name, c := range cases {
		t.Run(name, c.check)
	}
}

const (
	useLib = `import { a } from "lib"; show(a)`
	pure   = `"type": "module", "sideEffects": false`
)

func TestStandIns(t *testing.T) {
	const peer = `"peerDependencies": {"pdf": "*"}, "peerDependenciesMeta": {"pdf": {"optional": true}}`
	checkAll(t, map[string]packageCase{
		"files that browser disables": {
			main: useLib, manifest: `"browser": {"./b.inspect.js": false, "./c": false, "./d/index.js": false}`,
			files: buildtest.Files{
				"index.js":     `exports.a = [require("./b.inspect"), require("./c"), require("./d"), require("./b")]`,
				"b.inspect.js": `show("NODE")`, "c.js": `show("NODE")`, "d/index.js": `show("NODE")`, "b.js": `show("BOTH")`,
			},
			kept: "BOTH", dropped: "NODE",
		},
		"an installed package that browser disables": {
			main: useLib, manifest: `"browser": {"disk": false}`,
			files:   buildtest.Files{"index.js": `exports.a = require("disk")`, "../disk/index.js": `show("NODE")`},
			dropped: "NODE",
		},
		"a module of Node's": {
			main: useLib, manifest: pure, files: buildtest.Files{"index.js": `export { setTimeout as a } from "timers/promises"`},
			said: "timers/promises is a module of Node's, and is empty in a browser",
		},
		"a package in place of a module of Node's": {
			main: useLib, manifest: pure, files: buildtest.Files{"index.js": `export { a } from "events"`, "../events/index.js": `exports.a = "PORT"`},
			kept: "PORT",
		},
		"an optional peer that may be asked for": {
			main: useLib, manifest: peer, files: buildtest.Files{"index.js": `exports.a = () => [require("pdf"), import("pdf/fonts")]`},
			kept: "installed",
		},
		"an optional peer that is imported": {
			main: useLib, manifest: peer, files: buildtest.Files{"index.js": `export { a } from "pdf"`},
			said: "lib needs pdf, which is not installed, so this module throws as it loads",
		},
		"an optional peer that is installed": {
			main: useLib, manifest: peer, files: buildtest.Files{"index.js": `export { a } from "pdf"`, "../pdf/index.js": `exports.a = "PDF"`},
			kept: "PDF",
		},
		"a peer that is not optional": {
			main: useLib, manifest: `"peerDependencies": {"pdf": "*"}`, files: buildtest.Files{"index.js": `export { a } from "pdf"`},
			said: `cannot find "pdf"`,
		},
	})
}

func TestWhatIsLeftForRunTime(t *testing.T) {
	plugins := func(code string) buildtest.Files {
		return buildtest.Files{"index.js": code, "plugins/a.js": `show("PLUGIN")`, "plugins/README.md": ""}
	}
	checkAll(t, map[string]packageCase{
		"a package's computed imports": {
			main: useLib, manifest: pure, dropped: "PLUGIN",
			files: plugins("export const a = n => [import(`./gone/${n}.js`), import(`./plugins/${n}.css`), import(`./plugins/${n}`), require('./plugins/' + n)]"),
		},
		"a package's import of one kind of file": {
			main: useLib, manifest: pure, files: plugins("export const a = n => import(/* @vite-ignore */ `./plugins/${n}.js`)"), kept: "PLUGIN",
		},
		"waived": {
			main: "show(n => [import(\n/* @vite-ignore */\n`./gone/${n}.js`), import(/* @vite-ignore */ './' + n), import(/* @vite-ignore */ n)," +
				"import(/* @vite-ignore */ `./gone-${n}.css`), import(/* @vite-ignore */ 'host'), import(/* @vite-ignore */ '/gone.js')," +
				"import(/* @vite-ignore */ 'lib'), new URL(/* @vite-ignore */ 'a.wasm', import.meta.url), new URL(/* @vite-ignore */ './' + n, import.meta.url)])",
			manifest: pure, files: buildtest.Files{"index.js": `export const a = "FOUND"`},
			kept: `import("host") import("/gone.js") ./gone/ a.wasm FOUND`,
		},
		"not waived": {
			main: "show(import(/* @vite-ignore */ n), import(`./gone-${n}.css`))", manifest: pure, said: "no file matches this import()",
		},
		"a file that a package's sheet lacks": {
			main: `import "lib/a.css"`, manifest: `"main": "a.css"`, files: buildtest.Files{"a.css": "p { background: url(gone.png) }"},
			said: "gone.png does not exist",
		},
		"NODE_ENV": {
			main: `show(globalThis.process?.env?.NODE_ENV === "production" ? "LIVE" : "DEBUG", global.process.env.A)`, manifest: pure,
			kept: "LIVE " + processEnv + "={}", dropped: "DEBUG process.env " + metaEnv,
		},
	})
}

func TestSideEffects(t *testing.T) {
	typed := buildtest.Files{
		"esm/package.json": `{"type": "module"}`, "esm/index.js": `export { a } from "./a.js"; import "./b"; import "./c.js"`,
		"esm/a.js": `export const a = "USED"`, "esm/b.js": `export const b = show("B_RUNS")`, "esm/c.js": `export const c = show("C_RUNS")`,
	}
	checkAll(t, map[string]packageCase{
		"the package's word reaches past a folder's manifest": {
			main: useLib, manifest: `"main": "esm/index.js", "sideEffects": false`, files: typed, kept: "USED", dropped: "B_RUNS C_RUNS",
		},
		"as does its list": {
			main: useLib, manifest: `"main": "esm/index.js", "sideEffects": ["./esm/b.js"]`, files: typed, kept: "B_RUNS", dropped: "C_RUNS",
		},
		"with no word, all runs": {main: useLib, manifest: `"main": "esm/index.js"`, files: typed, kept: "B_RUNS C_RUNS"},
		"what a name passes through runs": {
			main: useLib, manifest: pure,
			files: buildtest.Files{
				"index.js": `export * from "./inner.js"; export * from "./unused.js"; export * from "plugin"`,
				"inner.js": `export * from "./a.js"; show("CONFIGURED")`, "a.js": `export const a = 1`,
				"unused.js": `export const b = show("UNUSED")`, "../plugin/index.js": `export const c = show("PATCHED")`,
			},
			kept: "CONFIGURED PATCHED", dropped: "UNUSED",
		},
	})
}

func TestNamespaces(t *testing.T) {
	barrel := func(index string) buildtest.Files {
		return buildtest.Files{
			"index.js": index, "all.js": `export const used = "USED", spare = "SPARE"`, "other.js": `export const b = "OTHER"`,
			"inner.js": `import * as z from "./all.js"; export { z }; export default z`, "effect.js": `export const e = show("EFFECT")`,
		}
	}
	const use = `import { z } from "lib"; show(z.used)`
	cases := map[string]packageCase{
		"beside other names": {
			main: `import { b, z as y } from "lib"; show(y.used, b)`, manifest: pure,
			files: barrel(`export * as z from "./all.js"; export * from "./other.js"`), kept: "USED OTHER", dropped: "SPARE",
		},
		"as the default": {
			main: `import z from "lib"; show(z.used)`, manifest: pure,
			files: barrel(`import inner from "./inner.js"; export default inner`), kept: "USED", dropped: "SPARE",
		},
		"used whole":  {main: use + "; show(z)", manifest: pure, files: barrel(`export * from "./inner.js"`), kept: "SPARE"},
		"in a string": {main: "show(`" + use + "`)", manifest: pure, files: barrel(`export * from "./inner.js"`), dropped: "all.js"},
		"shadowed": {
			main: use, manifest: pure, files: barrel(`export * from "./inner.js"; export { b as z } from "./other.js"`), kept: "OTHER", dropped: "USED",
		},
		"in a circle": {main: use, manifest: pure, files: barrel(`export * from "./index.js"; export * from "./inner.js"`), kept: "USED"},
		"past code":   {main: use, manifest: pure, files: barrel(`export * as z from "./all.js"; show("EFFECT")`), kept: "EFFECT"},
		"among comments": {
			main: "import { /* b,\n */ z, // y\n} from 'lib'\nassertThat(z.used)", manifest: pure,
			files: barrel(`export * from "./inner.js"`), kept: "USED", dropped: "SPARE",
		},
		"from TypeScript": {
			main: `import "lib/user.ts"`, manifest: `"type": "module", "sideEffects": ["user.ts"]`, kept: "USED", dropped: "SPARE",
			files: with(barrel(`export * from "./inner.js"`), buildtest.Files{"user.ts": use + " as void"}),
		},
		"only as a type": {
			main: `import "lib/user.ts"`, manifest: `"type": "module", "sideEffects": ["user.ts"]`, dropped: "CONFIGURED",
			files: with(barrel(`export * from "./inner.js"; export * from "./setup.js"`), buildtest.Files{
				"user.ts": `import { z } from "lib"; show(1 as z.Type)`, "setup.js": `export * from "./other.js"; show("CONFIGURED")`,
			}),
		},
		"of a package that browser disables": {
			main: `import "user"`, manifest: pure, dropped: "USED",
			files: with(barrel(`export * from "./inner.js"`), buildtest.Files{
				"../user/package.json": `{"browser": {"lib": false}}`, "../user/index.js": use,
			}),
		},
		"past an effect": {
			main: use, manifest: `"type": "module", "sideEffects": ["effect.js"]`,
			files: barrel(`import "./effect.js"; export * as z from "./all.js"`), kept: "EFFECT",
		},
	}
	for _, index := range []string{`export * as z from "./all.js"`, `export * from "./inner.js"`, `export { default as z } from "./inner"`} {
		cases[index] = packageCase{main: use, manifest: pure, files: barrel(index), kept: "USED", dropped: "SPARE"}
	}
	checkAll(t, cases)
}

// In a circle of imports, the module that is entered first runs last.
func TestNamespaceKeepsTheOrderOfItsBarrel(t *testing.T) {
	const use = `import { base } from "lib"; show(base.create())`
	for _, user := range []string{"user.js", "user.ts"} {
		_, script, _ := link(t, buildtest.Files{
			"main.js": `import "./` + user + `"`, user: use,
			"node_modules/lib/package.json": "{" + pure + "}",
			"node_modules/lib/index.js":     `export * as sub from "./sub.js"; export * as base from "./base.js"`,
			"node_modules/lib/base.js":      `import { Sub } from "./sub.js"; export class Base { FIRST() {} }; export const create = () => new Sub()`,
			"node_modules/lib/sub.js":       `import { Base } from "./base.js"; export class Sub extends Base { SECOND() {} }`,
		})
		if _, after, _ := strings.Cut(script, "FIRST"); !strings.Contains(after, "SECOND") {
			t.Errorf("from %s, a class comes before its base in %s", user, script)
		}
	}
}

// Under "type": "module" the default of CommonJS is all its exports, whatever __esModule says. esbuild marks that with a 1.
func TestDefaultOfCommonJS(t *testing.T) {
	const nodeMode = "(),1)"
	files := func(index string) buildtest.Files {
		return buildtest.Files{"esm/package.json": `{"type": "module"}`, "esm/index.js": index, "common.js": `exports.__esModule = true`}
	}
	const manifest = `"main": "esm/index.js", "sideEffects": false`
	checkAll(t, map[string]packageCase{
		"in a wrapper": {
			main: useLib, manifest: manifest, files: files(`import all from "../common.js"; export const a = all.a`), kept: nodeMode,
		},
		"in a namespace": {
			main: `import { a } from "lib"; show(a.default)`, manifest: manifest, files: files(`export * as a from "../common.js"`), kept: nodeMode,
		},
	})
}

func TestOneBuildOfAPackageWithModuleAndMain(t *testing.T) {
	files := buildtest.Files{
		"lib.js": `exports.a = { used: "COMMON" }`, "../user/index.js": `show(require("lib"))`,
		"lib.mjs": `export * as a from "./a.mjs"`, "a.mjs": `export const used = "MODULE", spare = "SPARE"`,
	}
	const manifest, use = `"main": "lib.js", "module": "lib.mjs", "sideEffects": false`, `import { a } from "lib"; show(a.used);`
	checkAll(t, map[string]packageCase{
		"imported":     {main: use, manifest: manifest, files: files, kept: "MODULE", dropped: "COMMON SPARE"},
		"required too": {main: use + `import "user"`, manifest: manifest, files: files, kept: "COMMON", dropped: "MODULE"},
	})
}

func TestOneBuildOfALegacyPackage(t *testing.T) {
	files := buildtest.Files{
		"lib.js": `exports.a = "COMMON"`, "locale.js": `show(require("./lib"))`,
		"dist/lib.js": `export const a = "MODULE"`, "dist/locale.js": `import { a } from "./lib"; show(a)`,
		"dist/loud.js": `export const a = show("RUNS")`,
	}
	const manifest = `"main": "lib.js", "jsnext:main": "dist/lib.js"`
	const loud = `"main": "lib.js", "jsnext:main": "dist/loud.js"`
	checkAll(t, map[string]packageCase{
		"ES modules":                   {main: `import "lib/dist/locale";` + useLib, manifest: manifest, files: files, kept: "MODULE", dropped: "COMMON"},
		"CommonJS":                     {main: `import "lib/locale";` + useLib, manifest: manifest, files: files, kept: "COMMON", dropped: "MODULE"},
		"unused":                       {main: `import { a } from "lib"`, manifest: loud, files: files, kept: "RUNS"},
		"unused, with no side effects": {main: `import { a } from "lib"`, manifest: loud + `, "sideEffects": false`, files: files, dropped: "RUNS"},
	})
}

func TestWorkspacePackageIsALibrary(t *testing.T) {
	files := buildtest.Files{
		"main.js":         `import "./charts/index.js"`,
		"charts/index.js": "import 'fs'; show(new URL('engine.wasm', import.meta.url), n => import(`./plugins/${n}.js`))",
	}
	for manifest, want := range map[string]int{`{"name": "charts"}`: 0, `{"type": "module"}`: 3} {
		files["charts/package.json"] = manifest
		if _, _, faults := link(t, files); len(faults) != want {
			t.Errorf("with %s: got %v, want %d errors", manifest, faults, want)
		}
	}
}
