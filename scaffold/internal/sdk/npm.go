package sdk

// This file reads package.json and tsconfig.json, for what is packed and what is compiled.

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"mcpapp/scaffold/internal/shape"
)

// An npmPackage is the one that a server is in.
type npmPackage struct {
	Type  string   `json:"type"`
	Files []string `json:"files"`

	root string
	// compiled is what the main file is compiled to, if anything.
	compiled string
	// packed is a folder all of which npm packs, or else root.
	packed string
}

type tsconfig struct {
	CompilerOptions struct{ OutDir, RootDir string }
	Files           []string
	Include         []string
	Exclude         []string
}

// readJSON reports whether the file, which may have comments, could be read into a value.
func (r Request) readJSON(file string, into any) bool {
	plain, err := hujson.Standardize([]byte(r.read(file) + "\n"))
	return err == nil && json.Unmarshal(plain, into) == nil
}

func (s server) npmPackage() (p npmPackage) {
	p.root, _ = s.above("package.json")
	s.readJSON(p.root+"/package.json", &p)
	p.compiled, p.packed = s.compiled(p.root), p.root
	// Of the two, the source's folder wins, since a build may empty the other.
	for _, file := range []string{p.compiled, s.main.path} {
		for _, entry := range p.Files {
			if folder := p.folderOf(entry); strings.HasPrefix(file, folder+"/") {
				p.packed = folder
			}
		}
	}
	return p
}

// folderOf returns the folder that an entry of "files" takes whole, if it does.
func (p npmPackage) folderOf(entry string) string {
	return path.Join(p.root, strings.TrimRight(entry, "/*"))
}

// compiled goes by an earlier build if there is one, since a bundler may have made it, and otherwise by tsconfig.json.
func (s server) compiled(root string) string {
	if !strings.HasSuffix(s.main.path, "ts") {
		return ""
	}
	for _, file := range s.sources {
		if file.makesServer && file.isOutput() && !strings.HasPrefix(relative(root, file.path), "../") {
			return file.path
		}
	}
	var config tsconfig
	if s.readJSON(root+"/tsconfig.json", &config); config.CompilerOptions.OutDir == "" {
		return ""
	}
	from := config.CompilerOptions.RootDir
	if from == "" && strings.HasPrefix(relative(root, s.main.path), "src/") {
		from = "src"
	}
	return path.Join(root, config.CompilerOptions.OutDir, relative(path.Join(root, from), s.main.path))
}

// advise adds what it takes for the view to be packed.
func (p npmPackage) advise(a *Advice) {
	hasViews := slices.ContainsFunc(p.Files, func(entry string) bool { return strings.HasPrefix(a.Out, p.folderOf(entry)+"/") })
	if p.Files != nil && !hasViews {
		a.Snippets = append(a.Snippets, Snippet{path.Join(p.root, "package.json"), `first in "files", so that npm packs the view`, `"views",`})
	}
	if p.packed != p.root && strings.HasPrefix(p.compiled, p.packed+"/") {
		a.Notes = append(a.Notes, "npm packs "+p.packed+", so the view is built there. End your build script with `mcpapp bundle`.")
	}
}

// keepFromCompiler is for a project whose tsconfig.json takes in every folder. Its settings are for a server, and would fail the views.
func (r Request) keepFromCompiler() []Snippet {
	const file = "tsconfig.json"
	var config tsconfig
	if !r.readJSON(file, &config) {
		return nil
	}
	takesAll := config.Include == nil && config.Files == nil || slices.ContainsFunc(config.Include, func(glob string) bool {
		return path.Clean(glob) == "." || strings.HasPrefix(path.Clean(glob), "**")
	})
	const why = ", since the views have a tsconfig.json of their own"
	switch folder := shape.Quote(r.Folder); {
	case !takesAll, slices.ContainsFunc(config.Exclude, func(glob string) bool { return strings.Contains(glob, r.Folder) }):
		return nil
	case config.Exclude != nil:
		return []Snippet{{file, `first in "exclude"` + why, folder + ","}}
	default: // a list replaces what is excluded by default
		outDir := shape.Quote(cmp.Or(config.CompilerOptions.OutDir, "dist"))
		return []Snippet{{file, "after the opening brace" + why, `"exclude": [` + folder + `, "node_modules", ` + outDir + "],"}}
	}
}
