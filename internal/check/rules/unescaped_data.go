package rules

import (
	"fmt"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var unescapedData = &Rule{
	Name:     "unescaped-data",
	Severity: diag.Warning,
	Summary:  "text from a result is parsed as markup",
	Why: `Whoever can put a tag in that text can run a script in the view, and so call the server's tools and
write to the model as the user. Even without malice, a name with < in it is cut short.

Lint puts an inert element with an event handler in each shown text, and looks for the handler. Rich
text that is sanitised passes.`,
	Needs:  NeedsResult,
	Varied: []record.Variation{record.Markup},
	Bad:    Example{Result: outlook, View: `<script>app.ontoolresult = ({ content }) => (output.innerHTML = content[0].text);</script>`},
	Good:   Example{Result: outlook, View: `<script>app.ontoolresult = ({ content }) => (output.textContent = content[0].text);</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			if m.Screen == nil || len(m.Screen.Handlers) == 0 {
				continue
			}
			var fields []string
			for _, handler := range m.Screen.Handlers {
				fields = append(fields, strings.TrimPrefix(handler, record.MarkupPrefix))
			}
			p.ReportAt(m, Finding{
				View: view, Tool: m.run.Tool, Key: "markup",
				Message: fmt.Sprintf("%s, the view parses %s as markup%s, and keeps its event handler", m.run.Variation.Phrase(), listed(fields), m.occasion()),
				Help:    "set textContent in place of innerHTML, or escape or sanitise the text first",
			})
		}
	},
}

const outlook = `{"content": [{"type": "text", "text": "Gales by evening in Lisbon"}], "structuredContent": null}`
