package layout

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tailscale/hujson"
)

type tsconfig struct {
	Files, Include  []string
	References      []struct{ Path string }
	CompilerOptions struct {
		BaseURL string
		Paths   map[string][]string
	}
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
	if nearest.includes(file, source) {
		return file, false
	}
	// A source that no file includes, such as a script in the page, goes with the app's.
	for _, member := range []string{source, filepath.Join(filepath.Dir(file), "src")} {
		for _, reference := range nearest.References {
			other := filepath.Join(filepath.Dir(file), reference.Path)
			if !isFile(other) {
				other = filepath.Join(other, "tsconfig.json")
			}
			if isFile(other) && s.readTsconfig(other).includes(other, member) {
				return other, true
			}
		}
	}
	return file, false
}

// readTsconfig leaves it to esbuild, which reads the file too, to report its faults.
func (s *Site) readTsconfig(file string) (config tsconfig) {
	text, _ := s.ledger.ReadText(file)
	if data, err := hujson.Standardize([]byte(text.Value)); err != nil || json.Unmarshal(data, &config) != nil {
		return tsconfig{}
	}
	return config
}

// includes goes by folder and not by extension, since a main.js may sit among the TypeScript.
func (c tsconfig) includes(file, source string) bool {
	if c.Files == nil && c.Include == nil {
		return true
	}
	return slices.ContainsFunc(slices.Concat(c.Files, c.Include), func(pattern string) bool {
		folder, _ := doublestar.SplitPattern(pattern)
		if !strings.ContainsAny(pattern, "*?") {
			folder = pattern
		}
		return slices.Contains(ancestors(source), filepath.Join(filepath.Dir(file), folder))
	})
}

// AliasedFolders maps each alias of a folder that importer may use to the folder's absolute path.
func (s *Site) AliasedFolders(importer string) map[string]string {
	folders := map[string]string{}
	if file, _ := s.TsconfigOf(importer); file != "" {
		options := s.readTsconfig(file).CompilerOptions
		for name, targets := range options.Paths {
			if name, ok := strings.CutSuffix(name, "/*"); ok && len(targets) > 0 {
				folders[name] = filepath.Join(filepath.Dir(file), options.BaseURL, strings.TrimSuffix(targets[0], "*"))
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
