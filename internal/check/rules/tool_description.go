package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

var toolDescription = &Rule{
	Name:     "tool-description",
	Severity: diag.Note,
	Summary:  "a render tool's description omits that it displays, or, if it takes IDs, where they come from",
	Why: `The description is all that the model knows of a tool. Unless it says that the result is put in front
of the user, the model repeats the result in prose. Unless it names the tools that supply its IDs,
the model makes them up.

The rule is silent on a description that is not in English.`,
	Bad:   Example{Tool: `{"description": "Gets the forecast for a city."}`},
	Good:  Example{Tool: `{"description": "Displays the forecast for a city to the user as a card."}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		suppliers := map[string]bool{}
		for _, tool := range p.App.Tools {
			if tool.VisibleTo(protocol.Model) {
				suppliers[tool.Name] = true
			}
		}
		for _, tool := range p.App.Tools {
			if tool.Renders() && (strings.TrimSpace(tool.Description) == "" || isEnglish(tool.Description)) {
				checkDescription(p, tool, suppliers)
			}
		}
	},
}

func checkDescription(p *Pass, tool *facts.Tool, suppliers map[string]bool) {
	words := wordsOf(tool.Description)
	var omissions, additions []string
	if !hasAny(words, displayWords) && !hasAny(words[:min(len(words), 1)], openingVerbs) {
		omissions = append(omissions, "that the result is displayed to the user")
		additions = append(additions, `"Displays ... to the user"`)
	}
	var input inputText
	input.read(protocol.As[any](tool.InputSchema))
	// With no other tool, the IDs can only come from the user.
	if len(input.ids) > 0 && len(suppliers) > 1 && !namesSource(tool.Description+" "+input.prose.String(), tool, suppliers) {
		omissions = append(omissions, fmt.Sprintf("where the IDs in %s come from", quote(input.ids[0])))
		additions = append(additions, `"with IDs from TOOL"`)
	}
	if len(omissions) > 0 {
		p.Report(Finding{
			Tool:    tool.Name,
			Message: "the description does not say " + enumerate(omissions, "or"),
			Help:    "add words like " + enumerate(additions, "and"),
		})
	}
}

// namesSource reports whether text names another tool, or says in other words where input comes from.
func namesSource(text string, tool *facts.Tool, suppliers map[string]bool) bool {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\r\n`'\"()[],;:/*", r) }
	for _, token := range strings.FieldsFunc(text, isSeparator) {
		if name := strings.TrimRight(token, ".!?"); suppliers[name] && name != tool.Name {
			return true
		}
	}
	words := wordsOf(text)
	// "IDs from a search" says it, and "from north to south" does not.
	from := slices.Index(words, "from")
	return hasAny(words, sourceWords) || from >= 0 && (slices.Contains(words[:from], "id") || hasAny(words[from:], supplyWords))
}

// inputText is what an input schema tells the model.
type inputText struct {
	ids   []string // the properties that hold IDs with no set values
	prose strings.Builder
}

func (t *inputText) read(schema any) {
	switch node := schema.(type) {
	case []any:
		for _, item := range node {
			t.read(item)
		}
	case map[string]any:
		if description, ok := node["description"].(string); ok {
			t.prose.WriteString(description + " ")
		}
		properties, _ := node["properties"].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			property, _ := properties[name].(map[string]any)
			words := wordsOf(name)
			if len(words) > 0 && words[len(words)-1] == "id" && property["enum"] == nil && property["default"] == nil {
				t.ids = append(t.ids, name)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(node)) {
			t.read(node[key])
		}
	}
}
