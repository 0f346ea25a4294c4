package watch

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mcpapp/internal/diag"
)

// A selection is the files and globs that are watched.
type selection struct {
	// paths holds the files, and the target of each that is a link.
	paths []string
	// names holds the file that each of those stands for. Its keys are in lower
	// case, since macOS and Windows report a file by its own, not by the one given.
	names map[string]string
	dir   string
	// What globs match is selected, unless one of the exceptions does too.
	globs, exceptions []string
}

func newSelection(files []string, dir string, globs []string) (selection, error) {
	s := selection{names: map[string]string{}, dir: dir}
	add := func(path, name string) { s.paths, s.names[strings.ToLower(path)] = append(s.paths, path), name }
	for _, file := range files {
		file = filepath.Clean(file)
		add(file, file)
		if _, err := os.Readlink(file); err == nil {
			add(realPath(file), file)
		}
	}
	for _, glob := range globs {
		pattern, isException := strings.CutPrefix(glob, "!")
		clean := path.Clean(strings.ReplaceAll(pattern, `\`, "/"))
		if !doublestar.ValidatePattern(clean) {
			return s, diag.Errorf("%q is not a glob", glob).WithHelp(`write it like "src/**/*.ts"`)
		}
		if isFolder(filepath.Join(dir, clean)) {
			clean = path.Join(clean, "**")
		}
		if isException {
			s.exceptions = append(s.exceptions, clean, clean+"/**") // it may be a folder that is yet to be made
		} else {
			s.globs = append(s.globs, clean)
		}
	}
	return s, nil
}

// match reports whether a path is selected, and by what name.
func (s selection) match(path string) (name string, ok bool) {
	if name, ok := s.names[strings.ToLower(path)]; ok {
		return name, true
	}
	noise := isNoise(filepath.Base(path))
	if _, ok := s.names[strings.ToLower(filepath.Dir(path))]; ok && !noise {
		return path, true
	}
	relative, err := filepath.Rel(s.dir, path)
	fits := func(glob string) bool {
		namesHidden := strings.HasPrefix(filepath.Base(glob), ".")
		return (!noise || namesHidden) && doublestar.MatchUnvalidated(glob, filepath.ToSlash(relative))
	}
	return path, err == nil && slices.ContainsFunc(s.globs, fits) && !slices.ContainsFunc(s.exceptions, fits)
}

// folders returns those that could hold a match now.
func (s selection) folders() map[string]bool {
	folders := map[string]bool{}
	for _, path := range s.paths {
		folders[nearestFolder(path)] = true
	}
	for _, glob := range s.globs {
		base, rest := doublestar.SplitPattern(glob)
		root := filepath.Join(s.dir, base)
		folders[nearestFolder(root)] = true
		if !strings.Contains(rest, "/") && !strings.Contains(rest, "**") {
			continue
		}
		// What cannot be read cannot be watched, so the walk ignores errors.
		// Unlike filepath's, this one enters a root that is a link.
		_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			}
			if path != "." && isNoise(entry.Name()) {
				return fs.SkipDir
			}
			folders[filepath.Join(root, path)] = true
			return nil
		})
	}
	return folders
}

// isNoise reports whether a wildcard should pass over a name: dependencies,
// caches, hidden files and editors' backups.
func isNoise(name string) bool {
	return name == "node_modules" || name == "__pycache__" || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~")
}

// nearestFolder returns path if it is a folder, or else its closest existing ancestor.
func nearestFolder(path string) string {
	for path != filepath.Dir(path) && !isFolder(path) {
		path = filepath.Dir(path)
	}
	return path
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// realPath returns path without links, or as it is if it leads nowhere.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
