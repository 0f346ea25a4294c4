package compile

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
)

// modulesKey names the global through which a page's scripts reach its modules.
const modulesKey = "mcpapp.modules"

// Linked is a page's compiled code.
type Linked struct {
	// Script is the module graph, and Style the CSS that it imports.
	Script, Style splice.Text
	Sheets        []splice.Text
}

// AddModule enters a module script in the page's graph. It returns an expression that runs it.
//
// Modules share what they import, so a page's modules are one bundle. If there
// is more than one, each must still run at its own tag, and wait for no other.
func (s *Session) AddModule(source Source) (run string) {
	specifier := source.Path
	if source.Inline != nil {
		specifier = s.virtual(source.Path, fmt.Sprint("module-", len(s.modules)), func(s *Session) (module, error) {
			return s.script(source.Path, *source.Inline, api.LoaderJS), nil
		})
	} else if umd, ok := s.umdModule(source.Path); ok {
		specifier = umd
	}
	if s.tsconfig == "" {
		var referenced bool
		if s.tsconfig, referenced = s.Site.TsconfigOf(source.Path); referenced {
			s.Site.Tsconfig = s.tsconfig
		}
	}
	s.modules = append(s.modules, specifier)
	return snippet.Call(snippet.LoadModule, modulesKey, len(s.modules)-1)
}

// Modules returns how many modules the page has, counting those that classic scripts import.
func (s *Session) Modules() int { return len(s.modules) }

// Link bundles the page's modules and its style sheets. If direct, the Script
// is the only module and simply runs. Otherwise it offers them all for AddModule's expressions.
func (s *Session) Link(cache *Cache, sheets []Source, direct bool) Linked {
	var entries []api.EntryPoint
	if len(s.modules) > 0 {
		entries = append(entries, api.EntryPoint{InputPath: s.graphEntry(direct), OutputPath: "script"})
	}
	for i, sheet := range sheets {
		entries = append(entries, api.EntryPoint{InputPath: s.sheetEntry(sheet, i), OutputPath: fmt.Sprint("sheet-", i)})
	}
	linked := Linked{Sheets: make([]splice.Text, len(sheets))}
	if len(entries) == 0 {
		return linked
	}

	result := s.rebuild(cache, entries)
	if s.revise() {
		result = s.rebuild(cache, entries)
	}
	s.report(result.Errors, result.Warnings)
	if len(s.modules) > 0 && len(result.Errors) == 0 {
		s.noteGraph(entries[0].InputPath)
	}
	s.metafile = result.Metafile
	outputs := s.outputs(result)
	linked.Script, linked.Style = outputs["script.js"], outputs["script.css"]
	for i := range sheets {
		linked.Sheets[i] = outputs[fmt.Sprintf("sheet-%d.css", i)]
	}
	return linked
}

// revise takes in what only the whole graph can tell, and reports whether that calls for another run.
func (s *Session) revise() bool {
	again := s.legacy.revise()
	if s.lostTsconfig.Load() && s.Site.Tsconfig != s.tsconfig {
		s.Site.Tsconfig, again = s.tsconfig, true
	}
	if s.scansClasses.Load() {
		s.outside = slices.DeleteFunc(s.own.files(), func(file string) bool { return !s.Site.IsOutside(file) })
	}
	return again || len(s.outside) > 0
}

func (s *Session) graphEntry(direct bool) string {
	if direct {
		return s.modules[0]
	}
	// esbuild makes a module that is imported dynamically wait until it is asked for.
	loaders := make([]string, len(s.modules))
	for i, specifier := range s.modules {
		loaders[i] = "()=>import(" + inline.JSON(specifier) + ")"
	}
	code := snippet.Call(snippet.OfferModules, modulesKey, snippet.Code("["+strings.Join(loaders, ",")+"]"))
	return s.virtual(filepath.Join(s.Site.Dir, "page"), "modules", constant(module{Text: splice.Plain(code), loader: api.LoaderJS}))
}

func (s *Session) sheetEntry(sheet Source, index int) string {
	return s.virtual(sheet.Path, fmt.Sprint("sheet-", index), func(s *Session) (module, error) {
		text, err := s.read(sheet)
		if err != nil {
			return module{}, err
		}
		return s.sheet(sheet.Path, text)
	})
}

func (s *Session) read(source Source) (splice.Text, error) {
	if source.Inline != nil {
		return *source.Inline, nil
	}
	return s.Ledger.ReadText(source.Path)
}

// rebuild bundles entries, reusing what the cache has parsed if the options are as they were.
func (s *Session) rebuild(cache *Cache, entries []api.EntryPoint) api.BuildResult {
	options := s.options()
	options.EntryPointsAdvanced, options.Metafile = entries, s.Measure
	if s.SourceMaps {
		options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	}
	if key := fmt.Sprint(options); cache.context == nil || key != cache.key {
		cache.Close()
		options.Plugins = []api.Plugin{plugin(func() *Session { return cache.session }, (*Session).onLoad)}
		created, err := api.Context(options)
		if err != nil {
			return api.BuildResult{Errors: err.Errors}
		}
		cache.context, cache.key = created, key
	}
	cache.session = s
	defer context.AfterFunc(s.ctx, cache.context.Cancel)()
	return cache.context.Rebuild()
}

// bundle makes a run of its own for one entry, and returns the output that has an extension.
func (s *Session) bundle(entry, extension string, adjust func(*api.BuildOptions)) splice.Text {
	options := s.options()
	options.EntryPointsAdvanced = []api.EntryPoint{{InputPath: entry, OutputPath: "nested"}}
	options.Plugins = []api.Plugin{plugin(func() *Session { return s }, (*Session).onLoad)}
	if adjust != nil {
		adjust(&options)
	}
	result := api.Build(options)
	if extension == ".js" && s.legacy.revise() {
		result = api.Build(options)
	}
	s.report(result.Errors, result.Warnings)
	return s.outputs(result)["nested"+extension]
}

// outputs returns the files of a result by name.
func (s *Session) outputs(result api.BuildResult) map[string]splice.Text {
	contents := map[string][]byte{}
	for _, file := range result.OutputFiles {
		contents[filepath.Base(file.Path)] = file.Contents
	}
	texts := map[string]splice.Text{}
	for name, content := range contents {
		if filepath.Ext(name) == ".map" {
			continue
		}
		text := splice.Plain(strings.TrimSuffix(string(content), "\n"))
		if sourceMap, ok := contents[name+".map"]; ok {
			text = splice.Mapped(text.Value, sourceMap, s.mappedSource)
		}
		if filepath.Ext(name) == ".js" {
			text = s.withEnvObjects(text)
		}
		texts[name] = text
	}
	return texts
}

func (s *Session) mappedSource(name string) splice.Text {
	if unescaped, err := url.PathUnescape(name); err == nil && s.source(name).Origin == nil {
		name = unescaped
	}
	return s.source(name)
}

// source returns the text that esbuild was given under a name.
func (s *Session) source(name string) splice.Text {
	name, _, _ = strings.Cut(name, " with {")
	loaded, _ := s.loaded.Load(name)
	text, _ := loaded.(splice.Text)
	return text
}

// Sizes returns how many bytes of the linked code each file accounts for, by its display name.
func (s *Session) Sizes() map[string]int {
	var metafile struct {
		Outputs map[string]struct {
			Inputs map[string]struct{ BytesInOutput int }
		}
	}
	sizes := map[string]int{}
	if json.Unmarshal([]byte(s.metafile), &metafile) != nil {
		return sizes
	}
	for _, output := range metafile.Outputs {
		for name, input := range output.Inputs {
			path, _, _ := strings.Cut(strings.TrimPrefix(name, virtualPrefix), "?")
			sizes[diag.DisplayPath(filepath.Join(s.Site.Project(), path))] += input.BytesInOutput
		}
	}
	return sizes
}
