package compile

// This file has a script import a namespace from the module that it is of, and not from one that passes it on.
// esbuild drops the unused exports behind `import * as z`, but keeps them all behind `import { z }`,
// where a package has `export * as z`. With zod that is 350 KB in any view that uses the official SDK.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/splice"
)

// withDirectNamespaces returns the text of a script, with a statement of its own for each such import.
func (s *Session) withDirectNamespaces(build api.PluginBuild, m module) splice.Text {
	var sites []jsscan.Site
	statements := map[jsscan.Site]string{}
	isValue := jsscan.ValueImports(m.Value, m.loader)
	for _, site := range jsscan.Propose(m.Value, jsscan.NamedImport) {
		if statements[site] = s.splitImport(build, m, jsscan.ReadImport(site, m.Value), isValue); statements[site] != "" {
			sites = append(sites, site)
		}
	}
	var edits splice.Edits
	for _, site := range jsscan.InCode(m.Value, m.loader, sites) {
		edits.Set(site.Span, statements[site])
	}
	return edits.Apply(m.Text)
}

// splitImport returns what takes the place of an import, or "" if it names no namespace.
//
// The import itself stays, and comes first, since modules that import each other may rely on the order
// in which the barrel runs them. A namespace gets a spare name there, whose only use keeps TypeScript from dropping it.
func (s *Session) splitImport(build api.PluginBuild, m module, statement jsscan.ImportStatement, isValue func(string) bool) string {
	q := question{build, statement.Specifier, m.path, api.ResolveJSImportStatement}
	path := s.unmapped(q)
	var names []string
	var direct strings.Builder
	for _, name := range statement.Names {
		file := s.namespaceBehind(q, path, name.Exported, nil)
		if file == "" || !isValue(name.Local) {
			names = append(names, name.Written)
			continue
		}
		spare := "__mcpapp_" + name.Local
		names = append(names, name.Exported+" as "+spare)
		fmt.Fprintf(&direct, ";%s;import * as %s from %s", spare, name.Local, inline.JSON(layout.Specifier(filepath.Dir(m.path), file)))
	}
	if direct.Len() == 0 {
		return ""
	}
	return "import {" + strings.Join(names, ",") + "} from " + inline.JSON(statement.Specifier) + direct.String()
}

// unmapped returns the installed script that an import names, or "" if an import map or "browser" may change that.
func (s *Session) unmapped(q question) string {
	path := s.locate(q)
	if path == "" || s.Site.Packages.Of(path).Remaps() || s.Site.Packages.Of(q.importer).DisablesPackage(q.specifier) {
		return ""
	}
	if _, isMapped := s.ImportMap.Resolve(q.specifier, filepath.ToSlash(q.importer)); isMapped {
		return ""
	}
	return path
}

// namespaceBehind returns the file whose namespace an export of path is, or "". It looks only
// through barrels that nothing is lost by passing over. seen are those on the way here.
func (s *Session) namespaceBehind(q question, path, name string, seen []string) string {
	switch {
	case path == "", name == "*" && !hasExport.MatchString(s.installedFile(path).text().Value):
		return "" // the namespace of CommonJS depends on who imports it
	case name == "*":
		return path
	}
	barrel := s.installedFile(path).barrel()
	if barrel == nil || slices.Contains(seen, path) {
		return ""
	}
	sources := []jsscan.Binding{barrel.Exports[name]}
	if _, isSpelled := barrel.Exports[name]; !isSpelled && name != "default" {
		for _, specifier := range barrel.Stars {
			sources = append(sources, jsscan.Binding{Specifier: specifier, Name: name})
		}
	}
	for _, source := range sources {
		if !isRelative(source.Specifier) {
			continue
		}
		next := s.unmapped(question{q.build, source.Specifier, path, q.kind})
		if file := s.namespaceBehind(q, next, source.Name, append(seen, path)); file != "" && s.isInert(q, path, barrel) {
			return file
		}
	}
	return ""
}

// isInert reports whether all that a barrel imports is said to have no side effects.
func (s *Session) isInert(q question, path string, barrel *jsscan.Barrel) bool {
	return !slices.ContainsFunc(barrel.Specifiers, func(specifier string) bool {
		file := s.locate(question{q.build, specifier, path, q.kind})
		return file == "" || s.Site.Packages.Of(file).HasEffects(file)
	})
}
