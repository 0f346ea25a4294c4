package directory

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
)

const (
	openAIGuidelines = "https://developers.openai.com/plugins/plugin-guidelines"
	openAIReference  = "https://developers.openai.com/plugins/reference"
	openAIReview     = "https://developers.openai.com/plugins/deploy/app-review"
)

var chatGPT = Directory{
	Name: "chatgpt",
	Checked: []Check{
		{
			Condition: Condition{"Each tool states readOnlyHint, destructiveHint and openWorldHint", openAIGuidelines},
			Find:      eachTool("give all three in its annotations, as true or false, even if it only reads", lacksHints),
		},
		{Condition: Condition{"Each tool has a description", openAIGuidelines}, Find: eachTool("say what it does, and when to use it", lacksDescription)},
		{Condition: Condition{"A tool's status texts have at most 64 characters", openAIReference}, Find: eachTool("shorten it", hasLongStatus)},
		{
			Condition: Condition{"Each of a tool's openai/fileParams has the schema of a file", openAIReference},
			Find:      eachTool("declare download_url, file_id, mime_type and file_name as its properties, and require just the first two", hasBadFileParam),
		},
		{
			Condition: Condition{"A tool that returns structuredContent has an outputSchema", openAIReference}, IsGuidance: true,
			Find: eachTool("declare the shape of what it returns", lacksOutputSchema),
		},
		{Condition: Condition{"The server is at a public HTTPS address", openAIReview}, Find: findPrivateAddress},
		{Condition: Condition{"Each view declares a CSP", openAIReview}, Find: eachView(lacksCSP)},
		{Condition: Condition{"Each view has a domain", openAIReference}, Find: eachView(lacksDomain)},
	},
	Manual: []Condition{
		{"Each tool's annotations are true of what it does, and you can say why", openAIGuidelines},
		{"Names and descriptions are accurate, and no tool asks for more data than it needs", openAIGuidelines},
		{"You have a written reason for each origin in frameDomains", openAIGuidelines},
		{"You have a privacy policy, a support contact, and test credentials if there is a login", openAIGuidelines},
		{"No other plugin has the views' domain", openAIReference},
	},
}

func lacksHints(tool *facts.Tool) string {
	missing := slices.DeleteFunc([]string{"readOnlyHint", "destructiveHint", "openWorldHint"}, func(hint string) bool { return states(tool, hint) })
	if len(missing) == 0 {
		return ""
	}
	return "the tool does not state " + strings.Join(missing, " or ")
}

func lacksDescription(tool *facts.Tool) string {
	if strings.TrimSpace(tool.Description) != "" {
		return ""
	}
	return "the tool has no description"
}

func hasLongStatus(tool *facts.Tool) string {
	const most = 64
	for _, key := range []string{"openai/toolInvocation/invoking", "openai/toolInvocation/invoked"} {
		if n := utf8.RuneCountInString(tool.Meta.Text(key)); n > most {
			return fmt.Sprintf("_meta[%q] has %d characters, over the limit of %d", key, n, most)
		}
	}
	return ""
}

func hasBadFileParam(tool *facts.Tool) string {
	input := protocol.As[protocol.Object](tool.InputSchema)
	for _, name := range tool.Meta.Texts("openai/fileParams") {
		file := input.Object("properties").Object(name)
		if items := file.Object("items"); items != nil {
			file = items
		}
		if file == nil {
			return fmt.Sprintf("openai/fileParams names %.80q, which is no argument of the tool", name)
		}
		if file["$ref"] != nil || file["anyOf"] != nil { // how the directory reads these is not written
			continue
		}
		declared, required := slices.Collect(maps.Keys(file.Object("properties"))), slices.Sorted(slices.Values(file.Texts("required")))
		isMissing := func(key string) bool { return !slices.Contains(declared, key) }
		if slices.ContainsFunc([]string{"download_url", "file_id", "mime_type", "file_name"}, isMissing) || !slices.Equal(required, []string{"download_url", "file_id"}) {
			return fmt.Sprintf("the argument %.80q is in openai/fileParams, and its schema is not that of a file", name)
		}
	}
	return ""
}

func lacksOutputSchema(tool *facts.Tool) string {
	if tool.OutputSchema != nil || !slices.ContainsFunc(tool.Calls, func(call *facts.Call) bool { return call.Good() && call.Result.StructuredContent != nil }) {
		return ""
	}
	return "the tool returns structuredContent, and has no outputSchema"
}

// eachView finds the breaches of a condition on what the served views declare to ChatGPT.
func eachView(fault func(protocol.UI) (message, help string)) func(*facts.App) []Breach {
	return func(app *facts.App) (breaches []Breach) {
		host, _ := profile.Lookup("chatgpt") // a test has it
		for _, view := range app.Views {
			if view.Resource == nil || view.Resource.Content == nil {
				continue
			}
			if message, help := fault(host.Read(protocol.ParseUI(view.Resource.Content.Meta))); message != "" {
				breaches = append(breaches, Breach{View: view, Message: message, Help: help})
			}
		}
		return breaches
	}
}

func lacksCSP(ui protocol.UI) (message, help string) {
	if ui.CSP != nil {
		return "", ""
	}
	return "the view's content declares no CSP", `if the view loads nothing, give the item that resources/read returns "_meta": {"ui": {"csp": {"connectDomains": [], "resourceDomains": []}}}`
}

func lacksDomain(ui protocol.UI) (message, help string) {
	if ui.Domain != "" {
		return "", ""
	}
	return "the view has no domain", fmt.Sprintf("once the server is deployed, give an origin of its own in _meta[%q] on the view's content", protocol.WidgetDomainKey)
}
