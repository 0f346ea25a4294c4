package rules

import (
	"errors"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/schema"
)

var resultSchema = &Rule{
	Name:     "result-schema",
	Severity: diag.Error,
	Summary:  "structuredContent is absent or breaks the tool's outputSchema",
	Why: `A client that validates results, as the official SDKs do, fails the whole call, so neither the model
nor the view gets it. The rule needs an outputSchema, and does not apply to an error result. It judges as the official
TypeScript client does: formats are asserted, patterns are JavaScript's, and a schema that cannot be compiled fails every call.`,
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
			if tool.OutputSchema != nil && !p.rejected(tool.Name, "outputSchema", "structuredContent") {
				checkResults(p, tool)
			}
		}
	},
}

func checkResults(p *Pass, tool *facts.Tool) {
	output, err := schema.Compile(tool.OutputSchema)
	if invalid, ok := errors.AsType[*schema.InvalidError](err); ok {
		p.Report(Finding{
			Tool: tool.Name, Key: "outputSchema",
			Message: "the outputSchema cannot be compiled: " + shorten(invalid.Reason),
			Help:    "correct the schema: the official client fails every call of this tool",
		})
		return
	}
	if tool.Unanswered != nil {
		p.Skip(tool.Name, *tool.Unanswered)
		return
	}
	if err != nil {
		p.Skip(tool.Name, diag.Obstacle{Reason: "its outputSchema cannot be used: " + shorten(err.Error())})
		return
	}
	for _, call := range tool.Calls {
		if call.Good() {
			checkResult(p, tool, output, call)
		}
	}
}

func checkResult(p *Pass, tool *facts.Tool, output *schema.Schema, call *facts.Call) {
	result := call.Result
	if result.StructuredContent == nil {
		p.Report(Finding{
			Tool: tool.Name, Scenario: call.Scenario, Key: "result",
			Message: "the tool has an outputSchema, but its result has no structuredContent",
			Help:    "return structuredContent that follows the schema, or remove the schema",
		})
	} else if breach, err := output.Check(result.StructuredContent); err != nil {
		p.Skip(tool.Name, diag.Obstacle{Reason: "its outputSchema cannot be used: " + shorten(err.Error())})
	} else if breach != nil {
		p.Report(Finding{
			Tool: tool.Name, Scenario: call.Scenario, Key: "result",
			Message: "structuredContent" + shorten(breach.Path) + " breaks the outputSchema: " + shorten(breach.Reason),
			Help:    "correct the result or the schema, so that they agree",
		})
	}
}
