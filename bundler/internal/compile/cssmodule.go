package compile

import (
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

func checksum(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

// cssModule returns a module that applies a style sheet whose names are local, and exports them.
// part tells apart the blocks of one component.
//
// Left to the main run, esbuild would minify the names to "a" and "b", which the
// page's markup and its other sheets may be using. So each file is renamed by
// itself, under a name that is unique in the project.
func (s *Session) cssModule(path, part string, text splice.Text) (module, error) {
	sheet, err := s.sheet(path, text)
	if err != nil {
		return module{}, err
	}
	for token := range markup.CSSTokens(sheet.Value) {
		if token.Text == "@value" || token.Text == "export" && strings.HasSuffix("\n"+sheet.Value[:token.Span.Start], "\n:") {
			return module{}, diag.Errorf("@value and :export are not supported in CSS modules").At(sheet.Place(token.Span)).
				WithHelp("use a custom property")
		}
	}
	names, composed, err := s.localNames(sheet, s.localFile(path, part))
	if err != nil {
		return module{}, err
	}
	renamed := api.Transform(sheet.Value, api.TransformOptions{
		Loader: api.LoaderLocalCSS, Sourcefile: s.localFile(path, part), Sourcemap: api.SourceMapExternal, LegalComments: api.LegalCommentsInline,
	})
	sheet.Text = splice.Mapped(string(renamed.Code), renamed.Map, func(string) splice.Text { return text })

	var code strings.Builder
	for _, specifier := range append(composed, s.virtual(path, "local"+part, constant(sheet))) {
		code.WriteString("import " + inline.JSON(specifier) + ";\n")
	}
	return module{splice.Plain(code.String() + names), api.LoaderJS, path}, nil
}

var notInName = regexp.MustCompile(`\..*|\W`)

// localFile returns the name that esbuild prefixes a file's local names with.
func (s *Session) localFile(path, part string) string {
	return notInName.ReplaceAllString(filepath.Base(path), "") + "_" + checksum(s.name(path) + part)[:6] + ".css"
}

// localNames returns a module that exports a sheet's names, and the specifiers of the files that it composes from.
func (s *Session) localNames(sheet module, name string) (code string, composed []string, err error) {
	options := api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: `import names from "sheet"; use(names)`},
		Bundle: true, Format: api.FormatESModule, Outdir: "out", MinifyWhitespace: true,
	}
	options.Plugins = []api.Plugin{{Name: "local names", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			switch args.Kind {
			case api.ResolveJSImportStatement:
				return api.OnResolveResult{Path: name, Namespace: "local", PluginData: sheet.path}, nil
			case api.ResolveCSSComposesFrom:
				target, err := s.Site.Find(args.Path, args.ResolveDir)
				if args.Importer == name { // esbuild resolves one file's imports in turn
					composed = append(composed, target.Path)
				}
				return api.OnResolveResult{Path: s.localFile(target.Path, ""), Namespace: "local", PluginData: target.Path}, err
			}
			return api.OnResolveResult{External: true}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			path, text, err := args.PluginData.(string), sheet.Text, error(nil)
			if args.Path != name {
				text, err = s.Ledger.ReadText(path)
			}
			s.loaded.Store("local:"+args.Path, text)
			return api.OnLoadResult{Contents: &text.Value, Loader: api.LoaderLocalCSS, ResolveDir: filepath.Dir(path)}, err
		})
	}}}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return "", nil, s.diagnostics(result.Errors)
	}
	s.report(nil, result.Warnings)
	script := slices.IndexFunc(result.OutputFiles, func(file api.OutputFile) bool { return filepath.Ext(file.Path) == ".js" })
	return exportNames(string(result.OutputFiles[script].Contents)), composed, nil
}

// exportNames exports the one object that is written in code, whole and by its keys.
func exportNames(code string) string {
	object := code[strings.IndexByte(code, '{') : strings.LastIndexByte(code, '}')+1]
	var exports strings.Builder
	exports.WriteString("export default " + object + ";")
	if values, _, ok := jsscan.Arguments(object + ")"); ok {
		names, _ := values[0].(map[string]any)
		delete(names, "default")
		for i, name := range slices.Sorted(maps.Keys(names)) {
			fmt.Fprintf(&exports, "const _%d=%s;export{_%[1]d as %[3]s};", i, inline.JSON(names[name]), inline.JSON(name))
		}
	}
	return exports.String()
}
