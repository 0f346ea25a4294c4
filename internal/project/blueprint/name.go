package blueprint

import (
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	fallbackName  = "mcp-app"
	maxNameLength = 60 // leaves room for a suffix within every registry's and file system's limit
)

var (
	marks = regexp.MustCompile(`[\p{Mn}'’]`) // accents and apostrophes, which do not end a word
	words = regexp.MustCompile(`[a-z0-9]+`)

	// reserved matches the names that the go command reads a meaning into, the
	// devices of Windows, and the folders that a binary so named would run into.
	reserved = regexp.MustCompile(`^(v\d+|vendor|internal|con|prn|aux|nul|com\d|lpt\d|apps|data|dist|server|ui)$`)
)

// packageName turns a folder's name into one that Go, npm and pip all accept:
// "Café Finder" becomes "cafe-finder".
func packageName(folder string) string {
	plain := marks.ReplaceAllString(cases.Fold().String(norm.NFKD.String(folder)), "")
	name := strings.Join(words.FindAllString(plain, -1), "-")
	name = strings.TrimSuffix(name[:min(len(name), maxNameLength)], "-")
	switch {
	case name == "":
		return fallbackName
	case reserved.MatchString(name):
		return name + "-app"
	}
	return name
}
