package compile

import (
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/rewrite"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/nodemodules"
)

const ownBundler = `keep your own bundler for this project: set "build" in mcpapp.json`

var scriptLoaders = map[string]api.Loader{
	".js": api.LoaderJS, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS, ".jsx": api.LoaderJSX,
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX,
}

// load returns the module for an import of a file.
func (s *Session) load(args api.OnLoadArgs) (module, error) {
	path := args.Path
	_, rawQuery, fragment := layout.Split(args.Suffix)
	query, _ := url.ParseQuery(rawQuery) // a malformed part is one more unknown parameter
	if err := checkQuery(query, path); err != nil {
		return module{}, err
	}
	switch kind := asset.KindOf(path); {
	case args.Suffix == "" && s.Site.Packages.Of(path).MayDisableFile(path):
		return module{}, nil // only esbuild knows whether this import is of the empty file
	case args.With["type"] == "text", args.With["type"] == "bytes":
		_, err := s.Ledger.Read(path)
		return module{}, err // esbuild knows these
	case query.Has("raw"):
		text, err := s.Ledger.ReadText(path)
		return exportDefault(inline.JSON(text.Value)), err
	case query.Has("worker"), query.Has("sharedworker"):
		return s.workerModule(path, query)
	case query.Has("init"):
		start, err := s.wasmStarter(path)
		return exportDefault(start), err
	case isSheet(path) && (query.Has("inline") || query.Has("url") || args.With["type"] == "css"):
		return s.sheetAsValue(path, query, args.With["type"] == "css")
	case query.Has("url"), query.Has("inline"), query.Has("no-inline"), isURLByDefault(path, kind):
		url, err := s.rewriter.URL(layout.Target{Path: path, Fragment: fragment}, diag.Place{})
		return exportDefault(inline.JSON(url)), err
	case kind == asset.Wasm:
		return s.wasmModule(path)
	}
	return s.loadCode(path, args.Suffix == importedSheet)
}

func isURLByDefault(path string, kind asset.Kind) bool {
	return kind == asset.Media || kind == asset.Font || slices.Contains([]string{".eot", ".pdf", ".txt", ".webmanifest"}, layout.Ext(path))
}

func exportDefault(expression string) module {
	return module{Text: splice.Plain("export default " + expression), loader: api.LoaderJS}
}

var knownParameter = regexp.MustCompile(`^(raw|url|inline|no-inline|init|worker|sharedworker|mcpapp-\w+|v|t|ver|version|[0-9a-f.]+)$`)

// checkQuery refuses a query that is meant for one of Vite's plugins, such as "?react".
func checkQuery(query url.Values, path string) error {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if _, isScript := scriptLoaders[layout.Ext(path)]; !isScript && !knownParameter.MatchString(name) {
			return diag.Errorf("the query ?%s needs a plugin of Vite's, which is not supported", name).
				WithHelp("use ?url, ?raw, ?inline, ?worker or ?init, or %s", ownBundler)
		}
	}
	return nil
}

func (s *Session) loadCode(path string, asSheet bool) (module, error) {
	extension := layout.Ext(path)
	loader, isScript := scriptLoaders[extension]
	known := isScript || isSheet(path) || slices.Contains([]string{"", ".json", ".vue", ".svelte"}, extension)
	if !known && !asSheet {
		return module{}, unsupported(path)
	}
	text, err := s.readCode(path)
	switch {
	case err != nil:
		return module{}, err
	case asSheet:
		return s.sheet(path, text)
	case isSheet(path) && layout.Ext(strings.TrimSuffix(path, filepath.Ext(path))) == ".module":
		return s.cssModule(path, "", text)
	case isSheet(path):
		return s.sheet(path, text)
	case extension == ".json" && nodemodules.Contains(path):
		return module{text, api.LoaderJSON, path}, nil
	case extension == ".json":
		return module{s.Data(text), api.LoaderJSON, path}, nil
	case extension == ".vue", extension == ".svelte", isSvelteModule(path):
		return s.component(path, text)
	case extension == "":
		loader = api.LoaderJS
	}
	return s.script(path, text, loader), nil
}

func (s *Session) script(path string, text splice.Text, loader api.Loader) module {
	text = s.rewriter.Rewrite(rewrite.Script{Text: withoutSourceMap(text), Path: path, Loader: loader})
	// React's plugin for Vite overrules "jsx": "react" in tsconfig.json, so its users need not import React.
	if (loader == api.LoaderJSX || loader == api.LoaderTSX) && s.hasReactPlugin() && !strings.Contains(text.Value, "@jsx") {
		text = appended(text, "\n/* @jsxRuntime automatic */")
	}
	return module{text, loader, path}
}

func appended(text splice.Text, code string) splice.Text {
	var edits splice.Edits
	edits.Insert(len(text.Value), splice.Plain(code))
	return edits.Apply(text)
}

// withoutSourceMap drops the link to a file's own source map, which esbuild
// would read and follow to files that packages seldom ship.
func withoutSourceMap(text splice.Text) splice.Text {
	code := strings.TrimRight(text.Value, " \r\n")
	lastLine := strings.LastIndexByte(code, '\n') + 1
	if strings.HasPrefix(code[lastLine:], "//# sourceMappingURL=") || strings.HasPrefix(code[lastLine:], "/*# sourceMappingURL=") {
		text.Value = code[:lastLine]
	}
	return text
}

var preprocessors = map[string]string{".scss": "Sass", ".sass": "Sass", ".less": "Less", ".styl": "Stylus", ".stylus": "Stylus", ".sss": "SugarSS"}

func unsupported(path string) error {
	name := filepath.Base(path)
	if language, ok := preprocessors[layout.Ext(path)]; ok {
		return diag.Errorf("%s is %s, which is not supported", name, language).
			WithHelp("write CSS, which has nesting and variables, compile it to CSS first, or %s", ownBundler)
	}
	help := fmt.Sprintf(`import "%[1]s?raw" for its text or "%[1]s?url" for its URL, or %s`, name, ownBundler)
	return diag.Errorf("%s files cannot be imported as modules", layout.Ext(path)).WithHelp("%s", help)
}
