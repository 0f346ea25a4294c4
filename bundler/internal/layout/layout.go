// Package layout knows where things are in a project that follows Vite's
// conventions: what a URL names, and which settings files apply.
package layout

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/packages"
	"mcpapp/internal/sys/nodemodules"
)

// A Site is the files around one HTML entry.
type Site struct {
	// Dir is the folder that the page's relative URLs start from.
	Dir string
	// Roots are the folders that "/" may mean, nearest first.
	Roots []string
	// Alias maps an import prefix to a package or an absolute path.
	Alias map[string]string
	// Tsconfig, if set, applies in place of each file's nearest tsconfig.json.
	Tsconfig string
	// Packages has the manifests of the project and of what it imports.
	Packages packages.Index

	ledger *ledger.Ledger
}

// New returns the Site of an entry. Unless root is given, "/" means the entry's
// folder or any above it within the project, since projects differ on this.
func New(entry, root string, alias map[string]string, l *ledger.Ledger) *Site {
	s := &Site{Dir: filepath.Dir(entry), Roots: []string{root}, Alias: alias, ledger: l}
	if root == "" {
		s.Roots = rootsAbove(s.Dir)
	}
	for _, name := range []string{"package.json", "tsconfig.json", "jsconfig.json"} { // so that a watcher sees one arrive
		l.Depend(filepath.Join(s.Project(), name))
	}
	return s
}

// rootsAbove lists the folders from dir up to the project's: the nearest with a
// package.json or mcpapp.json, or else the working directory if dir is in it.
func rootsAbove(dir string) []string {
	folders := ancestors(dir)
	last := slices.IndexFunc(folders, func(folder string) bool { return FirstIn(folder, "package.json", "mcpapp.json") != "" })
	if cwd, err := os.Getwd(); last < 0 && err == nil {
		last = slices.Index(folders, Real(cwd))
	}
	return folders[:max(last, 0)+1]
}

func ancestors(dir string) []string {
	folders := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		folders = append(folders, parent)
	}
	return folders
}

// Project returns the outermost root.
func (s *Site) Project() string { return s.Roots[len(s.Roots)-1] }

// RootOf returns the nearest root that holds a folder, or else the project's.
func (s *Site) RootOf(folder string) string {
	for _, root := range s.Roots {
		if _, err := os.Stat(filepath.Join(root, folder)); err == nil {
			return root
		}
	}
	return s.Project()
}

// Config returns the nearest file of one of these names in the project, or "".
func (s *Site) Config(names ...string) string {
	for _, dir := range append(slices.Clone(s.Roots), rootsAbove(s.Dir)...) {
		if file := FirstIn(dir, names...); file != "" {
			return file
		}
	}
	return ""
}

// Installed returns the major version of a package that the entry can import, or "".
func (s *Site) Installed(name string) string {
	for _, dir := range ancestors(s.Dir) {
		var manifest struct{ Version string }
		data, err := os.ReadFile(filepath.Join(dir, "node_modules", name, "package.json"))
		if err == nil && json.Unmarshal(data, &manifest) == nil {
			major, _, _ := strings.Cut(manifest.Version, ".")
			return major
		}
	}
	return ""
}

// IsLibrary reports whether a file belongs to another package than the entry: an installed one, or one of the workspace.
func (s *Site) IsLibrary(file string) bool {
	if nodemodules.Contains(file) {
		return true
	}
	m := s.Packages.Of(file).Package()
	return m.Name != "" && !isIn(s.Dir, m.Dir)
}

// IsOutside reports whether a file lies outside the project's folder.
func (s *Site) IsOutside(file string) bool { return !isIn(file, s.Project()) }

func isIn(path, dir string) bool { return slices.Contains(ancestors(path), dir) }

// InstallCommand returns the command that adds packages with the project's package manager.
func (s *Site) InstallCommand(packages string) string {
	for _, dir := range ancestors(s.Dir) {
		switch filepath.Base(FirstIn(dir, "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb")) {
		case "package-lock.json":
			return "npm install " + packages
		case "pnpm-lock.yaml":
			return "pnpm add " + packages
		case "yarn.lock":
			return "yarn add " + packages
		case "bun.lock", "bun.lockb":
			return "bun add " + packages
		}
	}
	return "npm install " + packages
}

// FirstIn returns the path of the first of the named files that dir holds, or "".
func FirstIn(dir string, names ...string) string {
	for _, name := range names {
		if path := filepath.Join(dir, name); isFile(path) {
			return path
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// Real returns path with its symbolic links followed, so that one file has one name.
func Real(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Ext returns the extension of path in lower case.
func Ext(path string) string { return strings.ToLower(filepath.Ext(path)) }
