package views

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcpapp/internal/diag"
	"mcpapp/internal/project"
)

// checkOutputs refuses a project in which bundling one view would replace another. Names that macOS and
// Windows take for one count as one everywhere, since a project is built and shipped on other machines too.
func checkOutputs(p *project.Project) error {
	if p.Build != nil { // its files are only read
		return nil
	}
	owners := map[string]project.View{}
	for _, view := range p.Views {
		if view.Out == "" {
			continue
		}
		file := strings.ToLower(norm.NFC.String(realPath(view.Out, maxLinks)))
		owner, isTaken := owners[file]
		if isTaken && realPath(owner.Entry, maxLinks) != realPath(view.Entry, maxLinks) { // one page may be offered under two URIs
			return errSharedOutput(owner, view)
		}
		owners[file] = view
	}
	return nil
}

func errSharedOutput(first, second project.View) error {
	where := diag.DisplayPath(first.Out)
	if first.Out != second.Out {
		where += " and " + diag.DisplayPath(second.Out) + ", which can be one file"
	}
	return diag.Errorf("the views %s and %s would overwrite each other in %s", first.File(), second.File(), where).
		WithHelp(`give each an "out" of its own in %s, or bundle them one at a time with -o`, project.FileName)
}

// maxLinks ends a circle of symbolic links.
const maxLinks = 40

// realPath follows the symbolic links in a path, even those that lead to what a build has yet to create.
func realPath(path string, links int) string {
	parent := filepath.Dir(path)
	if path == "" || parent == path {
		return path
	}
	parent = realPath(parent, links)
	path = filepath.Join(parent, filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || links == 0 {
		return path
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	return realPath(target, links-1)
}
