package rewrite

import (
	"fmt"
	"path/filepath"
	"strings"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// A namedFile is one of the files that a template could name.
type namedFile struct{ url, path string }

// templateFiles returns the files that a template with these fixed parts could name from dir.
func (p *pass) templateFiles(parts []string, dir string) (files []namedFile) {
	folder := parts[0][:strings.LastIndexByte(parts[0], '/')+1]
	escaped := make([]string, len(parts))
	for i, part := range parts {
		escaped[i] = layout.EscapeGlob(part)
	}
	pattern := strings.TrimPrefix(strings.Join(escaped, "*"), layout.EscapeGlob(folder))
	for _, base := range p.Site.Bases(folder, dir) {
		names, _ := p.Site.Glob(filepath.Join(base, folder), pattern, false) // escaped, it is valid
		for _, name := range names {
			files = append(files, namedFile{folder + name, filepath.Join(base, folder, name)})
		}
		if len(files) > 0 {
			break
		}
	}
	return files
}

// choice embeds every file that a template could name, and returns an expression in which the template picks one.
func (p *pass) choice(urlOf urlMaker, template, dir string, at markup.Span) (string, error) {
	parts, hasQuery := fileParts(template)
	var entries []string
	for _, file := range p.templateFiles(parts, dir) {
		url, err := urlOf(layout.Target{Path: file.path}, p.Place(at))
		if err != nil {
			return "", err
		}
		entries = append(entries, inline.JSON(file.url)+":"+inline.JSON(url))
	}
	if len(entries) == 0 {
		return "", diag.Errorf("no file matches %s", strings.Join(parts, "*")).WithHelp("correct the path; each ${…} stands for part of one name")
	}
	if hasQuery {
		template += `.split("?")[0]`
	}
	return fmt.Sprintf("({%s})[%s]", strings.Join(entries, ","), template), nil
}

// mediaTemplate embeds the images and sounds that a template names, or a URL in the markup that one holds.
func (p *pass) mediaTemplate(site jsscan.Site) {
	template := p.text(site.Arg)
	isWhole := template[0] == '`'
	if !isWhole {
		template = "`" + template + "`"
	}
	parts := jsscan.Parts(template)
	if markup.ReachOf(parts[0]) != markup.Local || asset.KindOf(parts[len(parts)-1]) != asset.Media || isWhole && p.continues(site.Arg) {
		return
	}
	p.claimed[site.Arg.Start-1] = true // the quote before a URL in markup
	switch choice, err := p.choice(p.URL, template, p.Base, site.Arg); {
	case err == nil && isWhole:
		p.edits.Set(site.Arg, choice)
	case err == nil:
		p.edits.Set(site.Arg, "${"+choice+"}")
	case p.Site.IsPublic(parts[0][:strings.LastIndexByte(parts[0], '/')+1]):
		p.fail(site.Arg, err)
	case site.Span.Start != site.Arg.Start && !p.Lenient: // by itself, a path may be for some other server
		p.Ledger.Warn(ledger.UnbundledAsset, parts[0], p.Place(site.Arg), err)
	}
}
