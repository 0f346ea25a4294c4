package report

import (
	"cmp"
	"slices"
	"strings"

	"mcpapp/internal/diag"
)

// Fold merges the findings that say the same of several tools or views, as when one helper
// declares them all or one style sheet serves them. The first stays, and names the others.
func Fold(findings []diag.Diagnostic) []diag.Diagnostic {
	type cause struct {
		rule, message, hosts, file string
		severity                   diag.Severity
		line, column               int
	}
	folded, index := []diag.Diagnostic{}, map[cause]int{}
	for _, d := range findings {
		c := cause{rule: d.Rule, message: d.Message, hosts: strings.Join(d.Hosts, " "), severity: d.Severity}
		if d.File != "" {
			c.file, c.line, c.column = d.File, d.Line, d.Column
		}
		i, isRepeat := index[c]
		if !isRepeat {
			index[c], folded = len(folded), append(folded, d)
			continue
		}
		first := &folded[i]
		if name := cmp.Or(d.Tool, d.Resource); name != cmp.Or(first.Tool, first.Resource) && !slices.Contains(first.Also, name) {
			first.Also = append(first.Also, name)
		}
	}
	return folded
}
