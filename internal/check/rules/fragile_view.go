package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var fragileView = &Rule{
	Name:     "fragile-view",
	Severity: diag.Warning,
	Summary:  "a variation of the data makes the view throw, go blank, keep loading or show broken text",
	Why: `The result that an author tries is full. A user's has no matches, lacks an optional field, or has two
rows with one name. Lint derives such results from a good one, and judges only what that one did not show.

It is a note if no outputSchema says that the server may send the variation. To rule one out, say so
in the schema: with ` + "`minItems`, or by making the field required." + ` A list with a row for each item of an
argument that has its name, and may not be empty, is not judged empty. The schemas that Go's SDK infers can
say neither, so for them that list being empty, or any list being null, is a note.

A date with no time that is written in the user's time zone is a note too: it is a day early in the Americas.`,
	Needs:  NeedsResult,
	Varied: []record.Variation{record.Empty, record.Missing, record.Null, record.Twins, record.EmptyAnswer},
	Bad: Example{Tool: daysSchema, Result: threeDays, View: `<script>
  app.ontoolresult = ({ content, structuredContent: data }) => {
    output.textContent = data ? data.days[0].trim() : content[0].text;
  };
</script>`},
	Good: Example{Tool: daysSchema, Result: threeDays, View: `<script>
  app.ontoolresult = ({ content, structuredContent: data }) => {
    output.textContent = data ? (data.days[0]?.trim() ?? "No forecast yet.") : content[0].text;
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		reportShiftedDay(p, view)
		for _, run := range p.runs(view) {
			for i := 0; run.Variation != "" && run.Handshake.Complete() && i < len(run.Steps); i++ {
				m := stepOf(run, i)
				if f, ok := fragility(p, view, m); ok {
					f.View, f.Tool, f.Help = view, run.Tool, fragileHelp[run.Variation.Kind()]
					if f.Message = run.Variation.Phrase() + ", the view " + f.Message; !run.Vouched {
						f.Severity = diag.Note
					}
					p.ReportAt(m, f)
					break
				}
			}
		}
	},
}

const daysSchema = `{"outputSchema": {"type": "object", "properties": {"days": {"type": "array"}}, "required": ["days"]}}`

var fragileHelp = map[record.Variation]string{
	record.Empty:       "show an empty state; if the list always has an item, say so in the outputSchema with minItems",
	record.EmptyAnswer: "show an empty state; if the list always has an item, say so in that tool's outputSchema with minItems",
	record.Missing:     "give the field a fallback; if the server always sends it, make it required in the outputSchema",
	record.Null:        "give the field a fallback; if the server never sends null, take that out of the outputSchema",
	record.Twins:       "key the rows by their IDs, not by their text",
}

// fragility says what goes wrong in a step of a varied run that does not without the variation.
func fragility(p *Pass, view *facts.View, m runStep) (f Finding, ok bool) {
	l, key := p.index(view), string(m.run.Variation.Kind())
	// Code that crashes on the good result is view-error's finding, wherever a variation makes it crash instead.
	if plain, ok := counterpart(view, m, ""); p.isExcused(view, m) || ok && len(uncaught(*plain.Step)) > 0 {
		return f, false
	}
	if thrown := newlyThrown(view, m); len(thrown) > 0 {
		return Finding{Key: thrown[0].Message, Message: "throws" + m.occasion() + ": " + thrown[0].Message, Span: spanOf(view, thrown[0].Code)}, true
	}
	if m.Breakdown == record.Hung {
		return Finding{Key: key, Message: "stops responding" + m.occasion()}, true
	}
	if stall := l.stallOf(m); stall != "" && !alwaysStalls(view, l, m) {
		return Finding{Key: key, Message: stall}, true
	}
	for _, b := range l.brokenOn(m) {
		isAlwaysShown := false
		for plain := range baselineSteps(view) {
			isAlwaysShown = isAlwaysShown || slices.ContainsFunc(l.brokenOn(plain), func(other brokenLine) bool { return other.kind() == b.kind() })
		}
		if !isAlwaysShown {
			return Finding{Key: key + b.kind(), Message: "shows " + quote(b.excerpt) + m.occasion()}, true
		}
	}
	return f, false
}

func reportShiftedDay(p *Pass, view *facts.View) {
	for m := range p.steps(view) {
		if m.run.Variation != "" || m.Screen == nil || m.Screen.ShiftedDay == nil {
			continue
		}
		day := m.Screen.ShiftedDay
		p.ReportAt(m, Finding{
			View: view, Tool: m.run.Tool, Key: "day", Severity: diag.Note,
			Message: fmt.Sprintf("west of UTC the view shows %s for %s%s", quote(day.West), quote(day.Meant), m.occasion()),
			Help:    `new Date("YYYY-MM-DD") is midnight in UTC, so format it with timeZone: "UTC"`,
		})
	}
}
