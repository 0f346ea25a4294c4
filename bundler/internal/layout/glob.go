package layout

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/nodemodules"
)

var globEscaper = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// GlobIn returns the absolute pattern for a pattern that starts from dir.
func GlobIn(dir, pattern string) string {
	return path.Join(EscapeGlob(filepath.ToSlash(dir)), pattern)
}

// EscapeGlob returns the pattern that matches only text.
func EscapeGlob(text string) string { return globEscaper.Replace(text) }

var letterOrClass = regexp.MustCompile(`\\.|\[[^\]]+\]|\pL`)

// IgnoreCase returns a pattern that matches what another does, in either letter case.
func IgnoreCase(pattern string) string {
	return letterOrClass.ReplaceAllStringFunc(pattern, func(part string) string {
		if part[0] == '\\' {
			return part
		}
		members := strings.TrimSuffix(strings.TrimPrefix(part, "["), "]")
		letters := strings.TrimLeft(members, "!^")
		return "[" + strings.ToLower(members) + strings.ToUpper(letters) + "]"
	})
}

// Glob returns the files that match a pattern, sorted, as paths from dir with
// forward slashes. Unless exhaustive, wildcards skip node_modules and hidden files.
func (s *Site) Glob(dir, pattern string, exhaustive bool) ([]string, error) {
	s.ledger.DependOnGlob(filepath.Join(dir, pattern))
	fixed, wild := doublestar.SplitPattern(path.Clean(pattern))
	options := []doublestar.GlobOption{doublestar.WithFilesOnly(), doublestar.WithNoFollow()}
	matches, err := doublestar.Glob(os.DirFS(filepath.Join(dir, fixed)), wild, options...)
	if err != nil {
		return nil, diag.Errorf("%q is not a valid glob", pattern).WithHelp("use *, **, ?, [a-z] and {a,b}")
	}
	var files []string
	for _, match := range matches {
		if exhaustive || !isHidden(match) || isHidden(wild) {
			files = append(files, path.Join(fixed, match))
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func isHidden(match string) bool {
	return strings.Contains("/"+match, "/.") || nodemodules.Contains(match)
}
