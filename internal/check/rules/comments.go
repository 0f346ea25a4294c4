package rules

import (
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

// directive starts a comment that silences rules: mcpapp-ignore RULE[, RULE] [reason].
const directive = "mcpapp-ignore"

// comments indexes the directives of each file that a finding has pointed into.
// For each rule it has the lines on which the rule is silenced.
type comments map[*diag.Source]map[string][]int

// silence reports whether a comment in the view's source covers d. A finding that
// has no line is covered by a comment anywhere in the view's own file.
func (c comments) silence(d diag.Diagnostic, view *facts.View) bool {
	if view == nil {
		return false
	}
	file := d.File
	if d.Line == 0 {
		file = view.File
	}
	source := view.Source.Text(file)
	if c[source] == nil {
		c[source] = directivesIn(source)
	}
	lines := c[source][d.Rule]
	_, onLine := slices.BinarySearch(lines, d.Line)
	return onLine || d.Line == 0 && len(lines) > 0
}

// directivesIn finds the directives of a file in any language that a view is written
// in. One that follows code covers its own line, and one that stands alone the next too.
func directivesIn(source *diag.Source) map[string][]int {
	lines := map[string][]int{}
	for at := 0; ; {
		i := strings.Index(source.Text[at:], directive)
		if i < 0 {
			return lines
		}
		start := at + i
		at = start + len(directive)
		code, isComment := cutCommentOpener(source.Text[:start])
		if !isComment {
			continue
		}
		line := source.Place(start, start).Line
		for _, name := range ruleNames(source.Text[at:]) {
			lines[name] = append(lines[name], line)
			if code == "" || strings.HasSuffix(code, "\n") || strings.HasSuffix(code, "\r") {
				lines[name] = append(lines[name], line+1)
			}
		}
	}
}

// cutCommentOpener returns what precedes the comment that text has just opened.
func cutCommentOpener(text string) (code string, ok bool) {
	text = strings.TrimRight(text, " \t")
	for _, opener := range []string{"<!--", "{/*", "/**", "/*!", "/*", "//"} {
		if code, ok := strings.CutSuffix(text, opener); ok {
			return strings.TrimRight(code, " \t"), true
		}
	}
	return "", false
}

// ruleNames returns the names at the start of text, up to the first word that is none.
func ruleNames(text string) []string {
	var names []string
	for {
		text = strings.TrimLeft(text, " \t,")
		rest := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz-")
		name := strings.TrimRight(text[:len(text)-len(rest)], "-") // as in rule-->
		if !slices.Contains(Names(), name) {
			return names
		}
		names, text = append(names, name), rest
	}
}
