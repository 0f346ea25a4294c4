package sample

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// reserved matches an address that is set aside for examples.
	reserved = regexp.MustCompile(`(?i)(?:https?://)?(?:[\w.+-]+@)?(?:[\w-]+\.)*\b(?:example\.(?:com|org|net)|[\w-]+\.example|192\.0\.2\.\d+|2001:db8::\w+)(?:[/?#][\w/?#=&.-]*)?(?:$|[\s"',)])`)
	// address matches what a server might connect to, wherever it stands.
	address = regexp.MustCompile(`(?i)//\S|\w@\w|\bwww\.|\blocalhost\b|\b\d+\.\d+\.\d+\.\d+\b|::\w|\w\.(?:com|org|net|edu|gov|io|dev|app|ai|co|cloud|local|internal)\b`)
	// farPath matches a path that leaves the working folder, or leads to a hidden file.
	farPath = regexp.MustCompile(`^(?:[/\\~$%]|[A-Za-z]:[/\\])|(?:^|[/\\])\.[\w.]`)
)

// isHarmless reports whether a server that is given a value for a field is led to no real party and no private file.
func isHarmless(value any, f field) bool {
	switch v := value.(type) {
	case []any:
		return !slices.ContainsFunc(v, func(item any) bool { return !isHarmless(item, f) })
	case map[string]any:
		return !slices.ContainsFunc(sortedKeys(v), func(name string) bool { return !isHarmless(v[name], f.property(name)) })
	case string:
		rest := reserved.ReplaceAllString(v, "")
		if isOneOf(f.name.last(), "url uri href link website endpoint host hostname domain server email ip") {
			return rest == ""
		}
		return strings.HasPrefix(v, "data:") || !address.MatchString(rest) && !farPath.MatchString(rest)
	}
	return true
}
