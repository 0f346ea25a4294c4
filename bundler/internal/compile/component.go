package compile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/node"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

func isSvelteModule(path string) bool {
	return strings.HasSuffix(path, ".svelte.js") || strings.HasSuffix(path, ".svelte.ts")
}

var blockWithSource = regexp.MustCompile(`<(style|template)\s[^>]*\bsrc=`)

// component compiles a Vue or Svelte file. Its style blocks become modules that the code imports.
func (s *Session) component(path string, text splice.Text) (module, error) {
	request := node.Request{Task: node.Vue, Path: path}
	switch {
	case isSvelteModule(path):
		request.Task = node.SvelteModule
		text = s.transform(text, api.TransformOptions{Loader: scriptLoaders[layout.Ext(path)], Sourcemap: api.SourceMapExternal})
	case layout.Ext(path) == ".svelte":
		request.Task, request.Config = node.Svelte, s.Site.Config("svelte.config.js", "svelte.config.mjs", "svelte.config.ts")
	case blockWithSource.MatchString(text.Value):
		request.Folders = s.folders(path)
	}
	reply, err := s.runNode(request, text)
	if err != nil {
		return module{}, err
	}
	for i, style := range reply.Styles {
		part, block := fmt.Sprint("mcpapp-style=", i), splice.Derived(text, style.Code, nil)
		s.virtual(path, part, func(s *Session) (module, error) {
			if style.Module {
				return s.cssModule(style.Path, part, block)
			}
			return s.sheet(style.Path, block)
		})
	}
	loader, ok := scriptLoaders["."+reply.Lang]
	if !ok {
		return module{}, diag.Errorf("<script lang=%q> is not supported", reply.Lang).WithHelp("write JavaScript or TypeScript")
	}
	return s.script(path, splice.Derived(text, reply.Code, []byte(reply.Map)), loader), nil
}

// runNode has the Node child compile text, and records what the result depends on.
func (s *Session) runNode(request node.Request, text splice.Text) (node.Reply, error) {
	if request.Config != "" {
		s.Ledger.Depend(request.Config)
	}
	request.Source = text.Value
	reply, err := s.Node.Run(s.ctx, request)
	if err != nil {
		return reply, err
	}
	s.Ledger.Depend(reply.Files...)
	s.Ledger.DependOnGlob(reply.Globs...)
	for _, warning := range reply.Warnings {
		s.Ledger.Warn(ledger.Build, "", diag.Place{}, s.problem(warning, request.Path, text))
	}
	if reply.Error != nil {
		return reply, s.problem(*reply.Error, request.Path, text)
	}
	return reply, nil
}

// folders lists the aliases that a file may use, the longer of two first, and then the roots.
func (s *Session) folders(path string) (folders []node.Folder) {
	aliases := s.Site.AliasedFolders(path)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(aliases))) {
		folders = append(folders, node.Folder{Prefix: name + "/", Path: aliases[name]})
	}
	for _, root := range s.Site.Bases("/", "") {
		folders = append(folders, node.Folder{Prefix: "/", Path: root})
	}
	return folders
}

func (s *Session) problem(problem node.Problem, path string, text splice.Text) error {
	if problem.File != "" && problem.File != path {
		text, _ = s.Ledger.ReadText(problem.File) // without it, the place is the import of path
	}
	place := diag.Place{File: text.Place(markup.Span{}).File}
	if problem.Line > 0 {
		at := diag.NewSource("", text.Value).Offset(problem.Line, problem.Column)
		place = text.Place(markup.Span{Start: at, End: min(at+1, len(text.Value))})
	}
	if problem.Missing != "" {
		problem.Help = "run: " + s.Site.InstallCommand(problem.Missing)
	}
	return diag.Errorf("%s", cmp.Or(problem.Message, "the compiler failed")).At(place).WithHelp("%s", problem.Help)
}
