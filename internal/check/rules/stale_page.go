package rules

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

var stalePage = &Rule{
	Name:     "stale-page",
	Severity: diag.Warning,
	Summary:  "a new search or filter stays on a later page of a list, and so shows nothing",
	Why: `A user who turns to page 2 and then searches is told that nothing matches, since the matches are all on page 1.

Lint turns the page and then changes a field. It is a finding if the view asks for the same later page of other
rows and gets none, or if it shows a position such as "2 of 1".`,
	Needs: NeedsResult,
	Bad: Example{View: pagedList + `  query.oninput = () => draw();
</script>`},
	Good: Example{View: pagedList + `  query.oninput = () => draw((page = 1));
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			if m.Control == nil || m.Screen == nil || !m.settled() || m.sampled() != "" {
				continue
			}
			if fault := keptPage(m); fault != "" && slices.ContainsFunc(m.run.Steps[:m.index], TurnsPage) {
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: "page", Message: "after " + m.deed() + ", " + fault,
					Help: "go back to the first page whenever the search or a filter changes",
				})
			}
		}
	},
}

// pagedList is the start of both examples.
const pagedList = `<input id="query" aria-label="Search">
<nav><span id="where">Page 1 of 2</span> <button id="next">Next</button></nav>
<script>
  let page = 1;
  function draw() {
    const pages = query.value ? 1 : 2;
    where.textContent = "Page " + page + " of " + pages;
    next.disabled = page >= pages;
  }
  next.onclick = () => draw(page++);
`

// keptPage says how a step leaves the user past the end of a list, or returns "".
func keptPage(m runStep) string {
	for _, line := range linesNotIn(m.Screen.Lines, linesOf(m.Before)) {
		if at, of := positionIn(line); at > of && slices.ContainsFunc(linesOf(m.Before), isAtPage(at)) {
			return "the view shows " + quote(line)
		}
	}
	for _, call := range m.Exchanges {
		name := laterPageIn(call)
		before, ok := lastCallOf(call.Name, m.run.Steps[:m.index])
		if name == "" || !ok || call.Answer == nil || hasRows(call) || !hasRows(before) {
			continue
		}
		if now, was := argumentsOf(call), argumentsOf(before); reflect.DeepEqual(now[name], was[name]) && !reflect.DeepEqual(now, was) {
			return fmt.Sprintf("the view asks %s for the same %s of other rows, and gets none", quote(call.Name), quote(name))
		}
	}
	return ""
}

// TurnsPage reports whether a step is a click that leads to a later page of a list.
func TurnsPage(step record.Step) bool {
	if step.Action == nil || step.Action.Click == nil {
		return false
	}
	return slices.ContainsFunc(step.Exchanges, func(call record.Exchange) bool { return laterPageIn(call) != "" }) ||
		slices.ContainsFunc(linesOf(step.Before), isAtPage(1)) && slices.ContainsFunc(linesOf(step.Screen), isAtPage(2))
}

// position matches "2 of 5", "2 von 5" and "2/5", in a line with no other number.
var position = regexp.MustCompile(`^\D*(\d{1,4})(?: ?/ ?| \pL{1,4} )(\d{1,4})\D*$`)

func positionIn(line string) (at, of int) {
	if match := position.FindStringSubmatch(line); match != nil {
		at, _ = strconv.Atoi(match[1]) // both are a few digits
		of, _ = strconv.Atoi(match[2])
	}
	return at, of
}

func isAtPage(page int) func(line string) bool {
	return func(line string) bool {
		at, of := positionIn(line)
		return at == page && at <= of
	}
}

var pagingArgument = regexp.MustCompile(`(?i)^(page_?(number|index|token)?|offset|skip|cursor)$`)

// laterPageIn names the argument by which a call asks for a page after the first, or returns "".
func laterPageIn(call record.Exchange) string {
	arguments := argumentsOf(call)
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		isFirst := slices.Contains([]string{"<nil>", "", "0", "1"}, fmt.Sprint(arguments[name]))
		if pagingArgument.MatchString(name) && !isFirst {
			return name
		}
	}
	return ""
}

func argumentsOf(call record.Exchange) map[string]any {
	return protocol.As[map[string]any](call.Arguments)
}

func lastCallOf(name string, steps []record.Step) (last record.Exchange, ok bool) {
	for _, step := range steps {
		for _, call := range step.Exchanges {
			if call.Name == name && call.Answer != nil {
				last, ok = call, true
			}
		}
	}
	return last, ok
}

func hasRows(call record.Exchange) bool {
	return slices.ContainsFunc(listsIn(call.Answer), func(list []any) bool { return len(list) > 0 })
}
