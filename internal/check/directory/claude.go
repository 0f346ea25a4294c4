package directory

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
)

const (
	claudeCriteria  = "https://claude.com/docs/connectors/building/review-criteria"
	claudeDesign    = "https://claude.com/docs/connectors/building/mcp-apps/design-guidelines"
	claudeFrames    = "https://claude.com/docs/connectors/building/mcp-apps/embedded-sites"
	claudeChecklist = "https://github.com/anthropics/claude-plugins-official/blob/fd30cee/plugins/mcp-server-dev/skills/build-mcp-app/references/directory-checklist.md"
)

var claude = Directory{
	Name:         "claude",
	ReviewsLooks: true,
	Checked: []Check{
		{Condition: Condition{"Each tool has a title", claudeCriteria}, Find: eachTool(`give it a "title", in words that a user knows`, lacksTitle)},
		{
			Condition: Condition{"Each tool is marked readOnlyHint, or states destructiveHint", claudeCriteria},
			Find:      eachTool("set readOnlyHint to true if it only reads, and otherwise destructiveHint to true or false", lacksSafetyHint),
		},
		{Condition: Condition{"A tool's name has at most 64 characters", claudeCriteria}, Find: eachTool("shorten it", hasLongName)},
		{
			Condition: Condition{"No tool takes both safe and unsafe HTTP methods", claudeCriteria},
			Find:      eachTool("split it into a tool that reads and tools that write", mixesMethods),
		},
		{Condition: Condition{"The server is remote, at an HTTPS address", claudeChecklist}, Find: findPrivateAddress},
		{Condition: Condition{"The server takes OAuth or needs no login", claudeChecklist}, Find: findStaticKey},
		{Condition: Condition{"An inline view is at most 500 px high", claudeChecklist}, Find: eachScreen(isTooHigh)},
		{Condition: Condition{"An inline view has no scrolling box of its own", claudeChecklist}, Find: eachScreen(scrollsInside)},
		{Condition: Condition{"On a touch screen, each control is at least 44 by 44 px", claudeChecklist}, Find: eachScreen(hasSmallTarget)},
		{Condition: Condition{"Text meets WCAG AA contrast in both themes", claudeChecklist}, Find: eachScreen(missesAA)},
		{Condition: Condition{"The page's background is transparent", claudeChecklist}, Find: eachScreen(isOpaque)},
		{Condition: Condition{"A view fits a width of 320 px", claudeDesign}, IsGuidance: true, Find: eachScreen(overflowsWhenNarrow)},
	},
	Manual: []Condition{
		{"Each tool's annotations are true of what it does", claudeCriteria},
		{"Descriptions say what a tool does, and give the model no other orders", claudeCriteria},
		{"A tool that takes a free-form path, query or request body names its API in its description", claudeCriteria},
		{"Each view sets a color-scheme and takes the host's style variables", claudeChecklist},
		{"The conditions on a view's looks also hold beyond its first screen", claudeChecklist},
		{"Each origin that a view opens is among the connector's allowed link URIs", claudeChecklist},
		{"You have 3 to 5 PNG screenshots, 1000 px wide or more, of the app alone", claudeChecklist},
		{"If a view has frames, it also works without them: only a Verified listing gets them", claudeFrames},
	},
}

func lacksTitle(tool *facts.Tool) string {
	if strings.TrimSpace(tool.Title) != "" {
		return ""
	}
	return "the tool has no title"
}

func lacksSafetyHint(tool *facts.Tool) string {
	if !tool.Writes() || states(tool, "destructiveHint") {
		return ""
	}
	return "the tool is not marked readOnlyHint, and does not state destructiveHint"
}

func hasLongName(tool *facts.Tool) string {
	const most = 64
	if n := utf8.RuneCountInString(tool.Name); n > most {
		return fmt.Sprintf("the tool's name has %d characters, over the limit of %d", n, most)
	}
	return ""
}

func mixesMethods(tool *facts.Tool) string {
	if !tool.Writes() { // it may well search a log by method
		return ""
	}
	properties := protocol.As[protocol.Object](tool.InputSchema).Object("properties")
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		choices := properties.Object(name).Texts("enum")
		offers := func(methods ...string) bool {
			return slices.ContainsFunc(choices, func(choice string) bool { return slices.Contains(methods, strings.ToUpper(choice)) })
		}
		// An action may well be "get" or "delete" without being a method of HTTP's.
		if offers("GET", "HEAD", "OPTIONS") && (offers("POST", "PUT", "PATCH") || slices.Contains(choices, "DELETE")) {
			return fmt.Sprintf("the argument %.80q takes HTTP methods that read, and others that write", name)
		}
	}
	return ""
}

func findStaticKey(app *facts.App) []Breach {
	stopsLogin := func(fault facts.LoginFault) bool { return !fault.Avoidable }
	if !app.Server.WantsOwnKey && !slices.ContainsFunc(app.Server.LoginFaults, stopsLogin) {
		return nil
	}
	return []Breach{{Message: "the server wants a token, and offers no working OAuth by which to get one", Help: "add OAuth, or let it be used without a login"}}
}
