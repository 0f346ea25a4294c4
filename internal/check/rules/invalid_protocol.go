package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/conform"
)

var invalidProtocol = &Rule{
	Name:     "invalid-protocol",
	Severity: diag.Error,
	Summary:  "the server sends what the official client rejects, or two tools of one name",
	Why: `Many hosts are built on the official TypeScript client, which checks each answer and rejects the whole of it
for one wrong key. A single tool without an inputSchema, or with a null description, hides every tool.

That client opens with initialize by default. So a server of revision 2026-07-28 is also asked under 2025-11-25, for
its lists, its views and its read-only tools. It is a warning if the server refuses that, or lists a UI tool under only
one of the two.`,
	Bad:   Example{Tool: `{"inputSchema": {}}`},
	Good:  Example{Tool: `{"inputSchema": {"type": "object"}}`},
	Needs: NeedsServer,
	Wants: []facts.Fact{facts.OlderRevision},
	Check: func(p *Pass) {
		server := p.App.Server
		if server == nil {
			return
		}
		var causes []string
		byCause := map[string][]conform.Fault{}
		for i, fault := range slices.Concat(server.Faults, server.HandshakeFaults) {
			if i >= len(server.Faults) && fault.Method != "" {
				fault.Message = "under revision 2025-11-25, " + fault.Message
			}
			if explainedByView(p, fault) {
				continue
			}
			if byCause[fault.Cause] == nil {
				causes = append(causes, fault.Cause)
			}
			byCause[fault.Cause] = append(byCause[fault.Cause], fault)
		}
		for _, cause := range causes {
			p.Report(findingOfFaults(byCause[cause]))
		}
	},
}

// findingOfFaults words the first of the faults that have one cause, and counts the other tools.
func findingOfFaults(faults []conform.Fault) Finding {
	first := faults[0]
	f := Finding{Tool: first.Tool, Key: first.Cause, Message: first.Message, Help: first.Help}
	if first.Partial {
		f.Severity = diag.Warning
	}
	others := map[string]bool{}
	for _, fault := range faults {
		if fault.Tool != "" && fault.Tool != first.Tool {
			others[fault.Tool] = true
		}
	}
	if first.Tool != "" && len(others) == 1 {
		f.Message += " (so too for 1 other tool)"
	} else if first.Tool != "" && len(others) > 1 {
		f.Message += fmt.Sprintf(" (so too for %d other tools)", len(others))
	}
	return f
}

// explainedByView reports whether a rule on views tells of a faulty read already, and in better words.
func explainedByView(p *Pass, fault conform.Fault) bool {
	i := slices.IndexFunc(p.App.Views, func(view *facts.View) bool { return fault.Method == "resources/read" && view.URI == fault.URI })
	return i >= 0 && (p.reported(missingResource, p.App.Views[i], "") || fault.Field == "mimeType" && p.reported(mimeType, p.App.Views[i], ""))
}

// rejected reports whether invalid-protocol tells of one of these fields of a tool or its result.
func (p *Pass) rejected(tool string, fields ...string) bool {
	return p.hasFault(func(f conform.Fault) bool { return f.Tool == tool && slices.Contains(fields, f.Field) })
}

// oversized reports whether invalid-protocol tells of the size of a tool's result, or of a view.
func (p *Pass) oversized(tool, uri string) bool {
	return p.hasFault(func(f conform.Fault) bool { return f.Cause == conform.TooLarge && f.Tool == tool && f.URI == uri })
}

func (p *Pass) hasFault(holds func(conform.Fault) bool) bool {
	return p.App.Server != nil && !p.settings.isOff(invalidProtocol) && slices.ContainsFunc(p.App.Server.Faults, holds)
}
