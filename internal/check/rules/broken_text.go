package rules

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var brokenText = &Rule{
	Name:     "broken-text",
	Severity: diag.Warning,
	Summary:  "undefined, NaN, [object Object] or Invalid Date is on screen and is not in the data",
	Why: `JavaScript prints these, and throws nothing, when a view reads a key that the server does not send or
formats a value of another type. A sentence that is written out in the view's source is no finding.`,
	Needs:  NeedsResult,
	Varied: failures,
	Bad: Example{View: `<script>
  app.ontoolresult = ({ content, structuredContent: data }) => {
    output.textContent = data ? Math.round(data.temperature) + " °C" : content[0].text;
  };
</script>`},
	Good: Example{View: `<script>
  app.ontoolresult = ({ content, structuredContent: data }) => {
    output.textContent = data ? Math.round(data.celsius) + " °C" : content[0].text;
  };
</script>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		skipGaps(p, view)
		for m := range p.steps(view) {
			if m.run.Result == nil && m.run.Variation == "" || p.isExcused(view, m) {
				continue
			}
			for _, b := range p.index(view).brokenOn(m) {
				p.ReportAt(m, Finding{
					View: view, Tool: m.run.Tool, Key: b.word,
					Message: fmt.Sprintf("the view shows %s%s", quote(b.excerpt), m.occasion()),
					Help:    "check the key's name and type against what the server sends, and give a value that may be absent a fallback",
				})
			}
		}
	},
}

// brokenWord matches what JavaScript makes of a value that is missing or of the wrong type.
var brokenWord = regexp.MustCompile(`(?:^|[^\pL])(undefined|NaN|\[object Object\]|Invalid Date)`)

// A brokenLine is such a word, with some of the text around it.
type brokenLine struct{ word, excerpt string }

// brokenOn returns the first line of a step's screen with each broken word that is not in the data.
func (l *dataIndex) brokenOn(m runStep) (broken []brokenLine) {
	if m.Screen == nil || !m.settled() {
		return nil
	}
	for _, line := range m.Screen.Lines {
		for _, at := range brokenWord.FindAllStringSubmatchIndex(line, -1) {
			word, before := line[at[2]:at[3]], []rune(line[:at[2]])
			isKnown := slices.ContainsFunc(broken, func(b brokenLine) bool { return b.word == word })
			// The engine's own messages have these words too, and a view may well print one.
			isWritten := strings.Count(line, " ") > 1 && l.Says(line) || engineMessage.MatchString(line)
			if !isKnown && !isWritten && !inData(m, word) {
				broken = append(broken, brokenLine{word, string(before[max(len(before)-maxQuoted/2, 0):]) + line[at[2]:]})
			}
		}
	}
	return broken
}

var engineMessage = regexp.MustCompile(`properties of undefined|as it is undefined|undefined is not `)

func inData(m runStep, word string) bool {
	has := func(data []byte) bool { return bytes.Contains(data, []byte(word)) }
	return has(m.run.Result) || has(m.run.Arguments) || slices.ContainsFunc(m.run.Steps[:m.index+1], func(s record.Step) bool {
		return slices.ContainsFunc(s.Exchanges, func(e record.Exchange) bool { return has(e.Answer) })
	})
}
