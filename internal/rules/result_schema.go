package rules

import (
	"mcpapp/internal/diag"
	"mcpapp/internal/facts"
	"mcpapp/internal/schema"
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
		p.Skip(tool.Name, facts.Obstacle{Reason: "its outputSchema cannot be used: " + shorten(err.Error())})
		return
	}
	for _, call := range tool.Calls {
		f := Finding{Tool: tool.Name, Key: "result"}
		if !call.Good() {
			continue
		} else if call.Result.StructuredContent == nil {
			f.Message = "the tool has an outputSchema, but its result has no structuredContent"
			f.Help = "return structuredContent that follows the schema, or remove the schema"
		} else if breach := output.Check(call.Result.StructuredContent); breach != nil {
			f.Message = "structuredContent" + shorten(breach.Path) + " breaks the outputSchema: " + shorten(breach.Reason)
			f.Help = "correct the result or the schema, so that they agree"
		} else {
			continue
		}
		p.Report(f)
	}
}
