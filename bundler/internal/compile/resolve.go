package compile

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// byEsbuild is the result that leaves a specifier to esbuild's own resolver.
var byEsbuild = api.OnResolveResult{}

func resolvedVirtual(specifier string) api.OnResolveResult {
	return api.OnResolveResult{Path: strings.TrimPrefix(specifier, virtualPrefix), Namespace: virtualSpace}
}

func (s *Session) resolve(build api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	from, isImport := args.PluginData.(importer)
	if strings.HasPrefix(args.Path, "?mcpapp-") { // a component's own style block
		args.Path = virtualPrefix + s.name(from.path) + args.Path
	}
	if strings.HasPrefix(args.Path, virtualPrefix) {
		return resolvedVirtual(args.Path), nil
	}
	switch {
	case !isImport: // an entry, or a question asked below
		return byEsbuild, nil
	case args.Kind == api.ResolveCSSURLToken: // whatever could be embedded has been
		return api.OnResolveResult{External: true}, nil
	case strings.HasPrefix(args.Path, ".") && !nodemodules.Contains(from.path):
		s.noteDepth(args.Path, from)
	}
	if args.Kind == api.ResolveCSSImportRule {
		return s.resolveSheet(args, from)
	}
	return s.resolveModule(build, args, from)
}

func (s *Session) resolveSheet(args api.OnResolveArgs, from importer) (api.OnResolveResult, error) {
	switch markup.ReachOf(args.Path) {
	case markup.Remote:
		return s.external(args.Path, csp.Style, args)
	case markup.Contained:
		return byEsbuild, nil
	}
	target, err := s.Site.Find(args.Path, filepath.Dir(from.path))
	return api.OnResolveResult{Path: target.Path, Suffix: importedSheet}, err
}

func (s *Session) resolveModule(build api.PluginBuild, args api.OnResolveArgs, from importer) (api.OnResolveResult, error) {
	specifier, dir := args.Path, filepath.Dir(from.path)
	address, isMapped := s.ImportMap.Resolve(specifier, filepath.ToSlash(from.path))
	if isMapped = isMapped && len(s.workers) == 0; isMapped {
		specifier, dir = address, s.Site.Dir
	} else if !nodemodules.Contains(from.path) {
		if umd, ok := s.importedUMD(specifier, dir, from); ok {
			return resolvedVirtual(umd), nil
		}
	}
	q := question{build, specifier, from.path, args.Kind}
	switch {
	case markup.ReachOf(specifier) == markup.Remote:
		return s.external(specifier, csp.Script, args)
	case !isMapped && s.isForRunTime(q, from):
		return api.OnResolveResult{Path: specifier, External: true}, nil
	case args.Namespace == virtualSpace && filepath.IsAbs(specifier) && s.isOwnImport(specifier):
		return byEsbuild, nil
	case isMapped, strings.HasPrefix(specifier, "/"), strings.HasPrefix(specifier, ".") && strings.Contains(specifier, "%"):
		return s.resolveURL(specifier, dir)
	case specifier == "solid-js/jsx-runtime":
		return byEsbuild, diag.Errorf("Solid's JSX needs its own compiler, which is not supported").WithHelp(ownBundler)
	case isRelative(specifier):
		return s.resolveInstalled(q), nil
	}
	if result, ok := s.standIn(q); ok {
		return result, nil
	}
	if file := s.resolveLegacy(q); file != "" {
		return s.resolvedFile(file), nil
	}
	return s.resolveInstalled(q), nil
}

// isForRunTime reports whether an import() is waived, and names nothing that could be bundled.
func (s *Session) isForRunTime(q question, from importer) bool {
	if q.kind != api.ResolveJSDynamicImport || !jsscan.IsWaivedImport(from.code, q.specifier) {
		return false
	}
	_, err := s.Site.Find(q.specifier, filepath.Dir(from.path))
	q.specifier, _, _ = strings.Cut(q.specifier, "?")
	return err != nil && s.ask(q) == ""
}

// isOwnImport reports whether a specifier is a path that the bundler wrote, and not a URL from the root.
func (s *Session) isOwnImport(specifier string) bool {
	return slices.Contains(s.modules, specifier) || slices.Contains(s.workers, specifier)
}

func (s *Session) resolveURL(url, dir string) (api.OnResolveResult, error) {
	target, err := s.Site.Find(url, dir)
	urlPath, query, _ := layout.Split(url)
	if err != nil && filepath.IsAbs(urlPath) && layout.FirstIn("", urlPath) != "" {
		return byEsbuild, nil // a path in the file system, as generated code has
	}
	if slices.Contains([]string{".ts", ".mts", ".tsx", ".jsx"}, layout.Ext(target.Path)) {
		s.lostTsconfig.Store(true)
	}
	result := api.OnResolveResult{Path: target.Path}
	if query != "" {
		result.Suffix = "?" + query
	}
	return result, err
}

// external leaves a remote import in the output.
func (s *Session) external(url string, directive csp.Directive, args api.OnResolveArgs) (api.OnResolveResult, error) {
	if len(s.workers) > 0 && args.Kind == api.ResolveJSImportStatement {
		return byEsbuild, diag.Errorf("a bundled worker cannot import from the network").WithHelp("install the package, or use import()")
	}
	name := s.name(args.Importer)
	if args.Namespace == virtualSpace {
		name = virtualPrefix + args.Importer
	}
	if place := placeOf(args.Path, s.source(name)); args.Kind == api.ResolveJSDynamicImport {
		s.remoteImport(url, args.Importer, place)
	} else {
		s.Ledger.Remote(ledger.Remote{URL: url, Directive: directive, Place: place})
	}
	return api.OnResolveResult{Path: url, External: true}, nil
}

// remoteImport records an import() from the network, which in the project's own code may be behind a test.
func (s *Session) remoteImport(url, importer string, place diag.Place) {
	if nodemodules.Contains(importer) {
		s.Ledger.Remote(remoteScript(url, place))
	} else {
		s.Ledger.Suspect(ledger.Suspect{URL: url, Directive: csp.Script, Place: place})
	}
}

// placeOf returns where text first has a specifier, since esbuild does not tell a plugin.
func placeOf(specifier string, text splice.Text) diag.Place {
	at := strings.Index(text.Value, specifier)
	for _, quote := range []string{`"`, `'`} {
		if quoted := strings.Index(text.Value, quote+specifier+quote); quoted >= 0 {
			at = quoted + len(quote)
		}
	}
	if at < 0 {
		return diag.Place{File: text.Place(markup.Span{}).File}
	}
	return text.Place(markup.Span{Start: at, End: at + len(specifier)})
}
