package compile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/rewrite"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/loads"
	"mcpapp/internal/web/markup"
)

// Classic compiles a classic script by itself, so that its top-level names stay global.
// With keepLayout it is only checked, and comes back as written but for the files that it names.
func (s *Session) Classic(source Source, keepLayout bool) (splice.Text, error) {
	text, err := s.read(source)
	if err != nil {
		return text, err
	}
	loader := api.LoaderJS
	if source.Inline == nil {
		loader = cmp.Or(scriptLoaders[layout.Ext(source.Path)], loader)
	}
	plain := text
	if loader != api.LoaderJS {
		plain = s.transform(text, api.TransformOptions{Loader: loader, Sourcemap: api.SourceMapExternal})
	}
	if jsscan.IsModule(plain.Value) {
		return text, diag.Errorf("the script has import or export, which only a module may have").WithHelp(`give the script element type="module"`)
	}
	rewritten := s.rewriter.Rewrite(rewrite.Script{Text: plain, Path: source.Path, Loader: api.LoaderJS, Classic: true})
	s.noteScript(source.Path, rewritten, loads.ClassicScript)
	if compiled := s.transform(rewritten, s.transformOptions()); !keepLayout {
		return compiled, nil
	}
	return rewritten, nil
}

// Handler embeds the files that the code of an event handler attribute names.
func (s *Session) Handler(source Source) splice.Text {
	code := s.rewriter.Rewrite(rewrite.Script{Text: *source.Inline, Path: source.Path, Loader: api.LoaderJS, Classic: true})
	s.noteScript(source.Path, code, loads.EventHandler)
	return code
}

// Data embeds the files that JSON or a template names.
func (s *Session) Data(text splice.Text) splice.Text { return s.rewriter.RewriteData(text) }

// Standalone compiles an inline module by itself if it has nothing to do with the page's other modules.
func (s *Session) Standalone(source Source) (splice.Text, bool) {
	if source.Inline == nil || strings.Contains(source.Inline.Value, "import") {
		return splice.Text{}, false
	}
	options := s.transformOptions()
	options.Format, options.Define = api.FormatESModule, s.defines()
	code := s.script(source.Path, *source.Inline, api.LoaderJS).Text
	s.noteScript(source.Path, code, loads.ModuleScript)
	return s.withEnvObjects(s.transform(code, options)), true
}

func (s *Session) transformOptions() api.TransformOptions {
	options := api.TransformOptions{
		Charset: api.CharsetUTF8, LegalComments: api.LegalCommentsEndOfFile, Define: s.Define,
		MinifyWhitespace: s.Minify, MinifyIdentifiers: s.Minify, MinifySyntax: s.Minify,
	}
	if s.SourceMaps {
		options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	}
	return options
}

// transform compiles one text without following its imports.
func (s *Session) transform(text splice.Text, options api.TransformOptions) splice.Text {
	options.Sourcefile = fmt.Sprint(virtualPrefix, "text-", s.texts.Add(1))
	s.loaded.Store(options.Sourcefile, text)
	result := api.Transform(text.Value, options)
	s.report(result.Errors, result.Warnings)
	return splice.Mapped(strings.TrimSuffix(string(result.Code), "\n"), result.Map, func(string) splice.Text { return text })
}

// importFromClassic enters a module that a classic script imports in the page's graph.
func (s *Session) importFromClassic(specifier string, from rewrite.Script, at markup.Span) string {
	if len(s.workers) > 0 {
		s.Ledger.Fail(from.Place(at), diag.Errorf("a worker cannot use both importScripts and import()").WithHelp("use import alone"))
		return ""
	}
	if markup.ReachOf(specifier) == markup.Remote {
		s.remoteImport(specifier, from.Path, from.Place(at))
		return "import(" + inline.JSON(specifier) + ")"
	}
	// Written in the importer's place, the import is resolved as any other would be.
	code := splice.Text{
		Value:  "export default () => import(" + inline.JSON(specifier) + ")",
		Origin: func(markup.Span) diag.Place { return from.Place(at) },
	}
	return s.AddModule(Source{Path: from.Path, Inline: &code}) + ".then(m=>m.default())"
}
