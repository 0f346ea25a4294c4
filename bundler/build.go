package bundler

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/entry"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/importmap"
)

// build makes one pass over an entry that exists.
func (b *Bundler) build(ctx context.Context, path string, accounts *ledger.Ledger, cache *compile.Cache) (*Result, error) {
	whole := diag.Place{File: diag.DisplayPath(path)}
	document, err := accounts.ReadText(path)
	if err != nil {
		return nil, Diagnostics(diag.From(err))
	}
	if strings.TrimSpace(document.Value) == "" { // a failed save must not replace a good output with a blank page
		return nil, Diagnostics(diag.From(diag.Errorf("the file is empty").At(whole).WithHelp("write the page in it, or name another entry")))
	}
	env, err := b.environment(path, accounts)
	if err != nil {
		return nil, Diagnostics(diag.From(err))
	}
	session := compile.NewSession(ctx, env)
	bundled := entry.Bundle(path, document, session, cache, b.options.MinifyHTML)
	if b.options.MinifyHTML {
		if bundled, err = entry.MinifyMarkup(bundled); err != nil {
			accounts.Fail(whole, err)
		}
	}
	if len(bundled.Value) > ledger.MaxOutputSize {
		accounts.Fail(whole, ledger.ErrOutputTooLarge())
	}

	result := &Result{HTML: bundled.Value, bundled: bundled, whole: whole}
	if !b.options.Lenient {
		result.CSP = accounts.Declare(bundled.Value, b.options.AllowOrigins)
	}
	errors, warnings := accounts.Settle(bundled.Value)
	notes := viteConfigNote(env.Site)
	if len(errors) > 0 {
		return nil, Diagnostics(slices.Concat(errors, notes))
	}
	for i, warning := range warnings {
		if b.options.Lenient && warning.File == "" { // where a linter's finding about the same code is located
			warnings[i].Place = whole
		}
	}
	result.Warnings = slices.Concat(warnings, notes)
	if b.options.Analyze {
		result.Parts = partsOf(session.Sizes(), env.Assets.Embedded(bundled.Value))
	}
	return result, nil
}

func (b *Bundler) environment(path string, accounts *ledger.Ledger) (compile.Environment, error) {
	o := b.options
	site := layout.New(path, o.Root, o.Alias, accounts)
	variables, err := site.Env()
	return compile.Environment{
		Settings:  compile.Settings{Define: o.Define, Minify: !o.NoMinify, SourceMaps: o.SourceMaps, Measure: o.Analyze, Lenient: o.Lenient},
		Site:      site,
		Ledger:    accounts,
		Assets:    asset.NewStore(site, accounts, !o.NoMinify),
		Node:      b.runner(site.Project()),
		ImportMap: importmap.New(filepath.ToSlash(site.Dir), filepath.ToSlash(site.Roots[0])),
		Env:       variables,
	}, err
}

func viteConfigNote(site *layout.Site) []Diagnostic {
	file := site.Config("vite.config.ts", "vite.config.js", "vite.config.mts", "vite.config.mjs", "vite.config.cts", "vite.config.cjs")
	if file == "" {
		return nil
	}
	return []Diagnostic{{
		Severity: diag.Note,
		Message:  "this file is not read",
		Help:     "for its root, define, resolve.alias and build.outDir, pass --root, --define, --alias and -o",
		Place:    diag.Place{File: diag.DisplayPath(file)},
	}}
}
