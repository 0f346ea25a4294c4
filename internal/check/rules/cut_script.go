package rules

import (
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/markup"
)

var closingTag = regexp.MustCompile(`(?i)</script[\s/>]`)

// cutScript returns the closing tag that ended a script in the middle of its own text, if a run shows that one did.
// The script's real closing tag is then left over, with no script to close.
func cutScript(view *facts.View, run *record.Run) (tag markup.Span, ok bool) {
	if !slices.ContainsFunc(run.Steps[0].Exceptions, func(e record.Exception) bool { return strings.HasPrefix(e.Message, "SyntaxError") }) {
		return tag, false
	}
	ends := map[int]bool{}
	for _, e := range markup.Parse(view.HTML) {
		if e.Name == "script" {
			ends[e.Text.Span.End] = true
		}
	}
	for _, at := range closingTag.FindAllStringIndex(view.HTML, -1) {
		if !ends[at[0]] {
			return tag, tag != markup.Span{}
		}
		tag = markup.Span{Start: at[0], End: at[1]}
	}
	return tag, false
}

func isCut(view *facts.View, run *record.Run) bool {
	_, ok := cutScript(view, run)
	return ok
}
