package layout

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"mcpapp/bundler/internal/packages"
)

// A tsconfig is a tsconfig.json. Once read, its Files, Include and BaseURL are absolute, and have no wildcards.
type tsconfig struct {
	Extends         any // a string, or a list of them
	Files, Include  []string
	References      []struct{ Path string }
	CompilerOptions struct {
		BaseURL string
		Paths   map[string][]string
	}
	// pathsDir is the folder of the file that has the Paths.
	pathsDir string
}

// TsconfigOf returns the tsconfig.json that governs a source file, or "". It is
// referenced if the nearest one only points to it, as in Vite's starters:
// esbuild finds the nearest by itself, but follows no references.
func (s *Site) TsconfigOf(source string) (file string, referenced bool) {
	for _, dir := range ancestors(filepath.Dir(source)) {
		if file = FirstIn(dir, "tsconfig.json", "jsconfig.json"); file != "" {
			break
		}
	}
	if file == "" {
		return "", false
	}
	nearest := s.readTsconfig(file)
	if nearest.includes(source) {
		return file, false
	}
	// A source that no file includes, such as a script in the page, goes with the app's.
	for _, member := range []string{source, filepath.Join(filepath.Dir(file), "src")} {
		for _, reference := range nearest.References {
			other := filepath.Join(filepath.Dir(file), reference.Path)
			if !isFile(other) {
				other = filepath.Join(other, "tsconfig.json")
			}
			if isFile(other) && s.readTsconfig(other).includes(member) {
				return other, true
			}
		}
	}
	return file, false
}

// readTsconfig returns a file's settings with those that it inherits.
// It leaves it to esbuild, which reads the files too, to report their faults.
func (s *Site) readTsconfig(file string) tsconfig { return s.inherit([]string{file}) }

// inherit reads the last of a chain of files, each of which extends the next.
func (s *Site) inherit(chain []string) (config tsconfig) {
	file := chain[len(chain)-1]
	text, _ := s.ledger.ReadText(file)
	if data, err := hujson.Standardize([]byte(text.Value)); err != nil || json.Unmarshal(data, &config) != nil {
		return tsconfig{}
	}
	config.anchor(filepath.Dir(file), filepath.Dir(chain[0]))
	bases, isList := config.Extends.([]any)
	if !isList {
		bases = []any{config.Extends}
	}
	for _, base := range slices.Backward(bases) { // a later one overrules an earlier
		name, _ := base.(string)
		if other := s.extended(name, filepath.Dir(file)); other != "" && !slices.Contains(chain, other) {
			config.fillFrom(s.inherit(append(chain, other)))
		}
	}
	return config
}

// extended returns the file that "extends" names in dir, or "".
func (s *Site) extended(name, dir string) string {
	if name == "" {
		return ""
	}
	if pkg := packages.Name(name); pkg != "" && !filepath.IsAbs(name) {
		m := s.Packages.Installed(pkg, dir)
		if m == nil {
			return ""
		}
		if m.Exports != nil {
			return s.resolve(name, dir)
		}
		dir, name = m.Dir, "."+strings.TrimPrefix(name, pkg)
	}
	path := absolute(name, dir)
	return FirstIn("", path, path+".json", filepath.Join(path, "tsconfig.json"))
}

// anchor makes paths start from dir, or from configDir if they ask for that.
func (c *tsconfig) anchor(dir, configDir string) {
	expand := func(path string) string { return strings.Replace(path, "${configDir}", configDir, 1) }
	for _, paths := range [][]string{c.Files, c.Include} {
		for i, path := range paths {
			if wild := strings.IndexAny(path, "*?"); wild >= 0 {
				path = path[:strings.LastIndexByte(path[:wild], '/')+1]
			}
			paths[i] = absolute(expand(path), dir)
		}
	}
	options := &c.CompilerOptions
	if options.BaseURL != "" {
		options.BaseURL = absolute(expand(options.BaseURL), dir)
	}
	for _, targets := range options.Paths {
		for i, target := range targets {
			targets[i] = expand(target)
		}
	}
	c.pathsDir = dir
}

// fillFrom takes from a base what c does not set.
func (c *tsconfig) fillFrom(base tsconfig) {
	if c.Files == nil {
		c.Files = base.Files
	}
	if c.Include == nil {
		c.Include = base.Include
	}
	options := &c.CompilerOptions
	if options.Paths == nil {
		options.Paths, c.pathsDir = base.CompilerOptions.Paths, base.pathsDir
	}
	options.BaseURL = cmp.Or(options.BaseURL, base.CompilerOptions.BaseURL)
}

func absolute(path, dir string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// includes goes by folder and not by extension, since a main.js may sit among the TypeScript.
func (c tsconfig) includes(source string) bool {
	if c.Files == nil && c.Include == nil {
		return true
	}
	return slices.ContainsFunc(slices.Concat(c.Files, c.Include), func(folder string) bool { return isIn(source, folder) })
}

// AliasedFolders maps each alias of a folder that importer may use to the folder's absolute path.
func (s *Site) AliasedFolders(importer string) map[string]string {
	folders := map[string]string{}
	if file, _ := s.TsconfigOf(importer); file != "" {
		config := s.readTsconfig(file)
		options := config.CompilerOptions
		for name, targets := range options.Paths {
			if name, ok := strings.CutSuffix(name, "/*"); ok && len(targets) > 0 {
				folders[name] = absolute(strings.TrimSuffix(targets[0], "*"), cmp.Or(options.BaseURL, config.pathsDir))
			}
		}
	}
	maps.Copy(folders, s.Alias)
	maps.DeleteFunc(folders, func(_, folder string) bool { return !filepath.IsAbs(folder) })
	return folders
}

// Unalias splits a path that starts with an alias of a folder into that folder and the rest.
func (s *Site) Unalias(path, importer string) (dir, rest string, ok bool) {
	folders := s.AliasedFolders(importer)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(folders))) { // the longer of two first
		if rest, ok := strings.CutPrefix(path, name+"/"); ok {
			return folders[name], rest, true
		}
	}
	return "", "", false
}
