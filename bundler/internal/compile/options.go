package compile

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/packages"
	"mcpapp/bundler/internal/splice"
)

// target lowers only what browsers lack, such as decorators. CSS is never
// lowered: a lowered light-dark() would stop following the host's theme.
const target = api.ES2022

// supported is the newer syntax that must reach the browser as it is.
var supported = map[string]bool{"import-attributes": true, "regexp-set-notation": true}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// options returns what every bundling run has in common.
func (s *Session) options() api.BuildOptions {
	options := api.BuildOptions{
		AbsWorkingDir:     s.Site.Project(),
		Outdir:            s.Site.Project(), // nothing is written, and source maps name files from here
		AllowOverwrite:    true,
		Bundle:            true,
		Format:            api.FormatESModule,
		Target:            target,
		Supported:         supported,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  s.Minify,
		MinifyIdentifiers: s.Minify,
		MinifySyntax:      s.Minify,
		LegalComments:     api.LegalCommentsEndOfFile,
		JSX:               api.JSXAutomatic,
		Conditions:        []string{"module", "production"},
		ResolveExtensions: packages.Extensions,
		Alias:             maps.Clone(s.Site.Alias),
		Tsconfig:          s.Site.Tsconfig,
		Define:            s.defines(),
		LogOverride: map[string]api.LogLevel{
			"empty-glob":                 api.LogLevelWarning, // report decides
			"ignored-dynamic-import":     api.LogLevelWarning,
			"unsupported-dynamic-import": api.LogLevelWarning,
		},
	}
	if s.Site.Installed("svelte") != "" {
		options.Conditions = append(options.Conditions, "svelte")
		options.MainFields = []string{"svelte", "browser", "module", "main"}
	}
	if s.Site.Installed("react") == "" {
		s.standInForReact(&options)
	}
	return options
}

// standInForReact does what Preact's plugin for Vite does without being asked.
func (s *Session) standInForReact(options *api.BuildOptions) {
	if s.Site.Installed("preact") == "" {
		return
	}
	options.JSXImportSource = "preact"
	options.Alias = map[string]string{"react": "preact/compat", "react-dom": "preact/compat"}
	maps.Copy(options.Alias, s.Site.Alias)
}

// These variables stand for the two objects. Given an object, esbuild would make a module of it that every
// other imports, which slows linking and adds a call to each module that is loaded late.
const processEnv, metaEnv = "__mcpapp_process_env", "__mcpapp_meta_env"

// withEnvObjects declares those of the variables that compiled code uses.
func (s *Session) withEnvObjects(code splice.Text) splice.Text {
	var start int
	if strings.HasPrefix(code.Value, "#!") {
		start = strings.IndexByte(code.Value, '\n') + 1
	}
	var edits splice.Edits
	for _, variable := range [][2]string{{processEnv, "{}"}, {metaEnv, inline.JSON(s.Env)}} {
		if name, value := variable[0], variable[1]; strings.Contains(code.Value, name) {
			edits.Insert(start, splice.Plain("var "+name+"="+value+";"))
		}
	}
	return edits.Apply(code)
}

func (s *Session) defines() map[string]string {
	defines := map[string]string{
		"import.meta.hot": "undefined",
		"import.meta.env": metaEnv,

		"__VUE_OPTIONS_API__":                     "true",
		"__VUE_PROD_DEVTOOLS__":                   "false",
		"__VUE_PROD_HYDRATION_MISMATCH_DETAILS__": "false",
	}
	for _, env := range []string{"process.env", "global.process.env", "globalThis.process.env"} {
		defines[env] = processEnv // packages read it without asking whether there is a process
		defines[env+".NODE_ENV"] = cmp.Or(s.Define["process.env.NODE_ENV"], `"production"`)
	}
	for name, value := range s.Env { // one by one too, so that a branch on one is folded away
		if identifier.MatchString(name) {
			defines["import.meta.env."+name] = inline.JSON(value)
		}
	}
	if len(s.workers) > 0 {
		defines["import.meta.url"] = "self.location.href"
	}
	maps.Copy(defines, s.Define)
	return defines
}

// name returns what esbuild calls a file in messages and source maps.
func (sh *shared) name(path string) string {
	if relative, err := filepath.Rel(sh.Site.Project(), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
