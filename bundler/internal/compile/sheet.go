package compile

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/parse/v2/css"

	"mcpapp/bundler/internal/fonts"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/node"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// importedSheet is the suffix of a file that @import names: CSS, whatever its name, and never a CSS module.
const importedSheet = "?mcpapp-import"

func isSheet(path string) bool {
	return slices.Contains([]string{".css", ".pcss", ".postcss"}, layout.Ext(path))
}

// sheet returns a style sheet as esbuild should see it: plain CSS, with its assets embedded.
func (s *Session) sheet(path string, text splice.Text) (module, error) {
	if _, ok := preprocessors[layout.Ext(path)]; ok {
		return module{}, unsupported(path)
	}
	text = withoutSourceMap(text)
	if !s.rawSheets {
		var err error
		if text, err = s.preprocess(path, text); err != nil {
			return module{}, err
		}
	}
	return module{s.Assets.EmbedCSS(text, filepath.Dir(path)), api.LoaderCSS, path}, nil
}

// preprocess applies Tailwind and the project's PostCSS plugins, if there is a need.
func (s *Session) preprocess(path string, text splice.Text) (splice.Text, error) {
	request := node.Request{Task: node.Styles, Path: path, Config: s.postcssConfig()}
	if place, used := s.findTailwind(path, text, map[string]bool{}); used {
		request.Tailwind = s.Site.Installed("tailwindcss")
		if request.Tailwind == "" && request.Config == "" {
			return text, diag.Errorf("this needs Tailwind, which is not installed").At(place).
				WithHelp("run: %s", s.Site.InstallCommand("tailwindcss @tailwindcss/node @tailwindcss/oxide"))
		}
	}
	if request.Tailwind == "" && request.Config == "" {
		return text, nil
	}
	if request.Tailwind == "" || request.Tailwind == "3" { // later versions follow imports by themselves
		text = s.flatten(path, text)
	} else {
		request.Folders, request.Outside = s.folders(path), s.outside
		s.scansClasses.Store(true)
	}
	reply, err := s.runNode(request, text)
	if err != nil {
		return text, err
	}
	text = splice.Derived(text, reply.Code, nil)
	if span, remains := tailwindSyntax(text.Value); remains {
		return text, diag.Errorf("no PostCSS plugin handled %s", span.In(text.Value)).At(text.Place(span)).
			WithHelp("install tailwindcss, and list it among the plugins in %s", diag.DisplayPath(request.Config))
	}
	return text, nil
}

// flatten inlines a sheet's imports, since PostCSS plugins expect to see them as one.
func (s *Session) flatten(path string, text splice.Text) splice.Text {
	if len(localImports(text.Value)) == 0 {
		return text
	}
	raw := s.session(s.Site.Dir, s.workers)
	raw.rawSheets = true
	entry := s.virtual(path, "raw-"+checksum(text.Value), func(s *Session) (module, error) { return s.sheet(path, text) })
	return raw.bundle(entry, ".css", func(options *api.BuildOptions) {
		options.MinifyWhitespace, options.MinifySyntax = false, false
		options.Sourcemap = api.SourceMapExternal
		options.LogOverride["css-syntax-error"] = api.LogLevelSilent // it may be a plugin's syntax
	})
}

func localImports(sheet string) []markup.Ref {
	if !strings.Contains(sheet, "@import") {
		return nil
	}
	return slices.DeleteFunc(markup.CSSRefs(sheet), func(ref markup.Ref) bool {
		return ref.Directive != csp.Style || markup.ReachOf(ref.URL) != markup.Local
	})
}

// findTailwind returns where a sheet, or one that it imports, uses Tailwind.
func (s *Session) findTailwind(path string, text splice.Text, seen map[string]bool) (diag.Place, bool) {
	seen[path] = true
	if span, found := tailwindSyntax(text.Value); found {
		return text.Place(span), true
	}
	for _, ref := range localImports(text.Value) {
		if ref.URL == "tailwindcss" || strings.HasPrefix(ref.URL, "tailwindcss/") {
			return text.Place(ref.Span), true
		}
		if target, ok := s.Site.Lookup(ref.URL, filepath.Dir(path)); ok && !seen[target.Path] && len(seen) < maxSheetsSearched {
			imported, _ := s.Ledger.ReadText(target.Path) // loading it will report any error
			if place, found := s.findTailwind(target.Path, imported, seen); found {
				return place, true
			}
		}
	}
	return diag.Place{}, false
}

// maxSheetsSearched keeps a long chain of imports, each of which is searched again, from taking quadratic time.
const maxSheetsSearched = 32

var tailwindRule = regexp.MustCompile(`@(tailwind|apply|theme|reference|plugin|config|utility|variant|custom-variant|source|screen)\b`)

func tailwindSyntax(sheet string) (markup.Span, bool) {
	if !tailwindRule.MatchString(sheet) && !strings.Contains(sheet, "theme(") {
		return markup.Span{}, false
	}
	for token := range markup.CSSTokens(sheet) {
		if token.Kind == css.AtKeywordToken && tailwindRule.FindString(token.Text) == token.Text || token.Text == "theme(" {
			return token.Span, true
		}
	}
	return markup.Span{}, false
}

func (sh *shared) findPostCSSConfig() string {
	var names []string
	for _, extension := range []string{".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".json", ".yaml", ".yml", ""} {
		names = append(names, "postcss.config"+extension, ".postcssrc"+extension)
	}
	if file := sh.Site.Config(names...); file != "" {
		return file
	}
	if file := sh.Site.Config("package.json"); file != "" {
		var manifest struct{ PostCSS map[string]any }
		if text, err := sh.Ledger.ReadText(file); err == nil && json.Unmarshal([]byte(text.Value), &manifest) == nil && manifest.PostCSS != nil {
			return file
		}
	}
	return ""
}

// sheetAsValue returns a module that exports a style sheet and does not apply it: as text, a URL or a CSSStyleSheet.
func (s *Session) sheetAsValue(path string, query url.Values, constructed bool) (module, error) {
	bundled := s.bundle(s.sheetEntry(Source{Path: path}, -1), ".css", nil)
	if query.Has("url") {
		url := "data:text/css;base64," + base64.StdEncoding.EncodeToString([]byte(bundled.Value))
		s.Ledger.Warn(ledger.BlockedFeature, url, diag.Place{}, diag.Errorf("%s is imported as a URL, and hosts block style sheets from data: URLs", diag.DisplayPath(path)).
			WithHelp("import it with ?inline, and put the text in a style element"))
		return exportDefault(inline.JSON(url)), nil
	}
	rest, addFonts := fonts.Extract(bundled)
	code := addFonts + ";export default " + inline.JSON(rest.Value)
	if constructed {
		code = addFonts + ";const sheet=new CSSStyleSheet;sheet.replaceSync(" + inline.JSON(rest.Value) + ");export default sheet"
	}
	return module{splice.Plain(code), api.LoaderJS, path}, nil
}
