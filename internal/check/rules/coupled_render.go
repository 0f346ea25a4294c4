package rules

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

var coupledRender = &Rule{
	Name:     "coupled-render",
	Severity: diag.Note,
	Summary:  "a search or list tool renders on every call, and no UI-free tool gives the same data",
	Why: `A model searches several times before it answers. If the search itself has a view, each try puts
another list in the chat, and the model cannot choose or explain what the user sees.

Keep data tools and render tools apart: the model searches as often as it likes, then renders
once, by ID, with its own reason for each pick.`,
	Bad: Example{Tool: `{"name": "search_forecasts", "description": "Searches the forecasts and displays the matches."}`},
	Good: Example{
		Tool:   `{"description": "Displays the forecasts chosen from search_forecasts."}`,
		Others: `[{"name": "search_forecasts", "description": "Searches the forecasts."}]`,
	},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		covered := map[string]bool{}
		for _, tool := range p.App.Tools {
			if tool.View == nil && tool.VisibleTo(protocol.Model) {
				for _, data := range dataGivenBy(tool) {
					covered[data] = true
				}
			}
		}
		for _, tool := range p.App.Tools {
			if tool.Renders() && searches(tool) && !covered[anyData] && !hasAny(dataGivenBy(tool), covered) {
				p.Report(Finding{
					Tool:    tool.Name,
					Message: "every search that the model tries puts another view in the chat",
					Help:    "return the data from a tool with no view, and add a render tool that takes the chosen IDs",
				})
			}
		}
	},
}

// anyData is what a tool that is named just "search" may give.
const anyData = "*"

// searches reports whether a tool is named or described as a search.
func searches(tool *facts.Tool) bool {
	name, description := wordsOf(tool.Name), wordsOf(tool.Description)
	saysSo := len(description) > 0 && searchVerbs[description[0]] && isEnglish(tool.Description)
	if hasAny(name, renderVerbs) { // such a tool may well "list" what it is given
		return saysSo && description[0] != "list" && description[0] != "browse"
	}
	// As a noun, in shopping_list or run_query, the word tells nothing.
	return saysSo || len(name) > 0 && searchVerbs[name[0]] || slices.Contains(name, "search")
}

// dataGivenBy returns tokens for the data of a tool: its output schema, and what its name says it finds.
func dataGivenBy(tool *facts.Tool) []string {
	var tokens []string
	if properties := protocol.As[protocol.Object](tool.OutputSchema)["properties"]; len(properties) > len("{}") {
		tokens = append(tokens, string(properties))
	}
	name := wordsOf(tool.Name)
	// get_jobs gives what search_jobs does, but get_job does not.
	written := splitWords(tool.Name)
	getsMany := hasAny(name, readVerbs) && (written[len(written)-1] != name[len(name)-1] || slices.Contains(name, "data"))
	if !searches(tool) && !getsMany {
		return tokens
	}
	subject := slices.DeleteFunc(name, func(word string) bool { return searchVerbs[word] || readVerbs[word] || !isTelling(word) })
	if len(subject) == 0 {
		return append(tokens, anyData)
	}
	return append(tokens, subject...)
}
