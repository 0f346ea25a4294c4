// Package rewrite embeds the files that a script names other than by importing
// them, and expands the conventions of Vite's that esbuild does not know.
package rewrite

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/web/markup"
)

// WorkerMark starts the fragment of every bundled script's URL.
const WorkerMark = "#mcpapp-"

// A Rewriter rewrites the scripts of one page or worker.
type Rewriter struct {
	Site   *layout.Site
	Ledger *ledger.Ledger
	Assets *asset.Store
	// Base is the folder that fetch and its like start from: the page's, or the worker's.
	Base string
	// Lenient leaves a load that names no file for a linter to judge.
	Lenient bool
	// ScriptURL bundles a script. It returns an expression for its URL, and evidence of it in the output.
	ScriptURL func(path string) (expression, evidence string, err error)
	// Import returns an expression that imports a module on behalf of a classic script.
	Import func(specifier string, from Script, at markup.Span) string
}

// A Script is the code of one file, or of one script element.
type Script struct {
	splice.Text
	// Path is the file that its relative URLs start from.
	Path    string
	Loader  api.Loader
	Classic bool
}

// A pass is the rewriting of one script.
type pass struct {
	*Rewriter
	Script
	edits   splice.Edits
	claimed map[int]bool // where each literal starts that a site has dealt with
	// startsWorker says that a script's URL was embedded.
	startsWorker bool
}

// Rewrite returns the code to compile in place of a script's own.
func (r *Rewriter) Rewrite(script Script) splice.Text {
	// A package's literals are data more often than not, so only its sure signs count.
	isOwn := !nodemodules.Contains(script.Path)
	kinds := jsscan.ModuleURL | jsscan.FetchedURL | jsscan.Glob
	if isOwn {
		kinds |= jsscan.ComputedURL | jsscan.WorkerFile | jsscan.Fetch | jsscan.Request | jsscan.Socket | jsscan.Source | jsscan.MediaTemplate
	}
	if script.Classic {
		kinds |= jsscan.Import
	} else {
		kinds |= jsscan.ComputedImport
	}

	p := &pass{Rewriter: r, Script: script, claimed: map[int]bool{}}
	for _, site := range jsscan.Find(script.Value, script.Loader, kinds) {
		if !p.claimed[site.Arg.Start] {
			p.claimed[site.Arg.Start] = true
			p.visit(site)
		}
	}
	if p.startsWorker {
		for _, site := range jsscan.Find(script.Value, script.Loader, jsscan.NewWorker) {
			p.edits.Set(site.Arg, "("+snippet.Call(snippet.ClassicWorkers, snippet.Code(p.text(site.Arg)), WorkerMark)+")")
		}
	}
	if isOwn {
		p.mentions(func() bool {
			return p.Loader == api.LoaderJSX || p.Loader == api.LoaderTSX || writesHTML.MatchString(p.Value)
		})
		p.checkOwnURL()
	}
	return p.edits.Apply(script.Text)
}

// commonMedia is in nearly all data that names a file, and is much faster to look for than every string.
var commonMedia = strings.Fields(".png .jp .svg .webp .gif .avif .mp")

// RewriteData does for JSON, or for a template that a script will render, what Rewrite does for the strings in code.
func (r *Rewriter) RewriteData(text splice.Text) splice.Text {
	if !slices.ContainsFunc(commonMedia, func(extension string) bool { return strings.Contains(text.Value, extension) }) {
		return text
	}
	p := &pass{Rewriter: r, Script: Script{Text: text}}
	p.mentions(func() bool { return true })
	return p.edits.Apply(text)
}

// checkOwnURL warns of a classic script that asks where it was loaded from.
func (p *pass) checkOwnURL() {
	if !p.Classic {
		return
	}
	for _, property := range []string{"currentScript.src", "currentScript?.src"} {
		if at := strings.Index(p.Value, property); at >= 0 {
			p.Ledger.Warn(ledger.UnbundledAsset, property, p.Place(markup.Span{Start: at, End: at + len(property)}),
				diag.Errorf("a script that is inlined has no URL, so this is empty").
					WithHelp(`to name a file beside it, make it a module and write new URL("./file", import.meta.url)`))
		}
	}
}

func (p *pass) visit(site jsscan.Site) {
	switch site.Kind {
	case jsscan.ModuleURL, jsscan.FetchedURL:
		p.moduleURL(site)
	case jsscan.ComputedURL:
		p.computedURL(site)
	case jsscan.Glob:
		p.glob(site)
	case jsscan.ComputedImport:
		p.computedImport(site)
	case jsscan.MediaTemplate:
		p.mediaTemplate(site)
	case jsscan.Import:
		if parts := jsscan.Parts(p.text(site.Arg)); len(parts) == 1 {
			// Starting with a name, the call cannot join a line before it that has no semicolon.
			p.edits.Set(site.Span, "Promise.resolve("+p.Import(parts[0], p.Script, site.Arg)+")")
		} else {
			p.fail(site.Arg, diag.Errorf("a classic script's import() cannot be bundled unless it names one file").
				WithHelp(`give the script type="module"`))
		}
	default:
		p.load(site)
	}
}

func (p *pass) text(span markup.Span) string { return span.In(p.Value) }

func (p *pass) dir() string { return filepath.Dir(p.Path) }

func (p *pass) fail(at markup.Span, err error) { p.Ledger.Fail(p.Place(at), err) }
