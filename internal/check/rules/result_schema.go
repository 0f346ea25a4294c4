package rules

import (
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

var resultSchema = &Rule{
	Name:     "result-schema",
	Severity: diag.Error,
	Summary:  "structuredContent is absent or breaks the tool's outputSchema",
	Why: `A client that validates results, as the official SDKs do, fails the whole call, so neither the model
nor the view gets it. The rule needs an outputSchema, and does not apply to an error result.`,
	Bad: Example{
		Tool:   `{"outputSchema": {"type": "object", "properties": {"celsius": {"type": "number"}}}}`,
		Result: `{"structuredContent": {"city": "Lisbon", "celsius": "21"}}`,
	},
	Good: Example{
		Tool:   `{"outputSchema": {"type": "object", "properties": {"celsius": {"type": "number"}}}}`,
		Result: `{"structuredContent": {"city": "Lisbon", "celsius": 21}}`,
	},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			if tool.OutputSchema != nil {
				checkResults(p, tool)
			}
		}
	},
}

func checkResults(p *Pass, tool *facts.Tool) {
	if tool.Unanswered != nil {
		p.Skip(tool.Name, *tool.Unanswered)
		return
	}
	output, err := schema.Compile(tool.OutputSchema)
	if err != nil {
		p.Skip(tool.Name, diag.Obstacle{Reason: "its outputSchema cannot be used: " + shorten(err.Error())})
		return
	}
	for _, call := range tool.Calls {
		if message, help := breachOf(output, call.Result); call.Good() && message != "" {
			p.Report(Finding{Tool: tool.Name, Key: "result", Message: message, Help: help})
		}
	}
}

func breachOf(output *schema.Schema, result protocol.Result) (message, help string) {
	if result.StructuredContent == nil {
		return "the tool has an outputSchema, but its result has no structuredContent",
			"return structuredContent that follows the schema, or remove the schema"
	}
	if breach := output.Check(result.StructuredContent); breach != nil {
		return "structuredContent" + shorten(breach.Path) + " breaks the outputSchema: " + shorten(breach.Reason),
			"correct the result or the schema, so that they agree"
	}
	return "", ""
}
