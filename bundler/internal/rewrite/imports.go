package rewrite

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/splice"
)

var endsWithExtension = regexp.MustCompile("\\.\\w+[\"'`]\\s*\\)$")

// computedImport leaves a partly computed import for run time, where Vite would: in a library, or
// if it is waived. esbuild would bundle every file that it could name, or fail for want of one.
//
// An import() that says which folder and which kind of file is bundled all the same, since nothing will lie beside the page.
func (p *pass) computedImport(site jsscan.Site) {
	call, start := p.text(site.Span), jsscan.Parts(p.text(site.Arg))[0]
	if !p.Site.IsLibrary(p.Path) && !jsscan.IsWaived(call) {
		return
	}
	_, err := os.Stat(filepath.Join(p.dir(), start[:strings.LastIndexByte(start, '/')+1]))
	if err == nil && strings.HasPrefix(call, "import") && endsWithExtension.MatchString(call) {
		return
	}
	p.edits.Insert(site.Arg.Start, splice.Plain("["))
	p.edits.Insert(site.Arg.End, splice.Plain(`].join("")`))
}
