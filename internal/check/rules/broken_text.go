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
	"mcpapp/internal/mcp/protocol"
)

var brokenText = &Rule{
	Name:     "broken-text",
	Severity: diag.Warning,
	Summary:  "undefined, NaN, [object Object] or Invalid Date is on screen, or told to the model, and is not in the data",
	Why: `JavaScript prints these, and throws nothing, when a view reads a key that the server does not send or
formats a value of another type. A sentence that is written out in the view's source is no finding.

The same goes for a null among other words, for a sum such as 0.30000000000000004, and for the 0 that
JSX prints for ` + "`count && <Badge />`" + `, if another row of the list has the badge in its place.
Text that is escaped twice, so that the user reads ` + "`&amp;`" + `, counts too.`,
	Needs:  NeedsResult,
	Varied: append([]record.Variation{record.Reopened}, failures...),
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
			for _, f := range brokenTextsOf(p.index(view), m) {
				f.View, f.Tool, f.Message = view, m.run.Tool, f.Message+m.occasion()
				p.ReportAt(m, f)
			}
		}
	},
}

// brokenTextsOf gives a word that is both shown and told one key, since it has one cause.
func brokenTextsOf(l *dataIndex, m runStep) (findings []Finding) {
	for _, b := range l.brokenOn(m) {
		findings = append(findings, Finding{Key: b.kind(), Message: "the view shows " + quote(b.excerpt), Help: b.help()})
	}
	if m.Screen == nil || !m.settled() || m.run.Variation != "" {
		return findings
	}
	for _, b := range l.brokenIn(m, toldLines(m.Step)) {
		if b.word != "null" && b.kind() != unrounded && b.kind() != escaped { // a model reads those well enough
			findings = append(findings, Finding{Key: b.kind(), Message: "the view tells the model " + quote(b.excerpt), Help: b.help()})
		}
	}
	if row := m.Screen.StrayZero; row != "" {
		findings = append(findings, Finding{
			Key: "0", Message: fmt.Sprintf("the row %s has a bare 0 where others have an element", quote(row)),
			Help: "JSX prints the 0 of `count && <Badge />`: test `count > 0`",
		})
	}
	return findings
}

// toldLines returns the lines of text in a step's messages and its model context.
func toldLines(step *record.Step) (lines []string) {
	for _, params := range append(slices.Clip(step.Messages), step.Context) {
		content := protocol.As[[]protocol.Object](protocol.As[protocol.Object](params)["content"])
		lines = append(lines, strings.Split(protocol.TextOf(content), "\n")...)
	}
	return lines
}

// brokenWord matches what JavaScript makes of a value that is missing or of the wrong type.
var brokenWord = regexp.MustCompile(`(?:^|[^\pL])(undefined|NaN|\[object Object\]|Invalid Date|null\b|\d+\.\d*(?:0{9}|9{9})\d+)`)

// entity matches what is left of a character that was escaped once too often, and tag a line that shows markup on purpose.
var (
	entity = regexp.MustCompile(`(&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,5}|#x[\da-fA-F]{2,4});)`)
	tag    = regexp.MustCompile(`</?\pL`)
)

// printsData matches a line that shows data as such, in which a null is at home.
var printsData = regexp.MustCompile(`[{}\[\]"=]|^\W*null\W*$|: null`)

// A brokenLine is such a word, with some of the text around it.
type brokenLine struct{ word, excerpt string }

const unrounded, escaped = "unrounded", "escaped"

// kind is the same for the lines that have one cause.
func (b brokenLine) kind() string {
	switch {
	case strings.Contains(b.word, "."):
		return unrounded
	case strings.HasPrefix(b.word, "&"):
		return escaped
	}
	return b.word
}

func (b brokenLine) help() string {
	switch b.kind() {
	case unrounded:
		return "round it, with toFixed or Intl.NumberFormat"
	case escaped:
		return "do not escape what goes into JSX, a framework's template or textContent: those take it as text already"
	}
	return "check the key's name and type against what the server sends, and give a value that may be absent a fallback"
}

// brokenOn returns the first line of a step's screen with each broken word that is not in the data.
func (l *dataIndex) brokenOn(m runStep) []brokenLine {
	if m.Screen == nil || !m.settled() {
		return nil
	}
	return l.brokenIn(m, m.Screen.Lines)
}

func (l *dataIndex) brokenIn(m runStep, lines []string) (broken []brokenLine) {
	for _, line := range lines {
		found := brokenWord.FindAllStringSubmatchIndex(line, -1)
		if !tag.MatchString(line) {
			found = append(found, entity.FindAllStringSubmatchIndex(line, -1)...)
		}
		for _, at := range found {
			word, before := line[at[2]:at[3]], []rune(line[:at[2]])
			isKnown := slices.ContainsFunc(broken, func(b brokenLine) bool { return b.kind() == brokenLine{word: word}.kind() })
			// The engine's own messages have these words too, and a view may well print one.
			isWritten := strings.Count(line, " ") > 1 && l.Says(line) || engineMessage.MatchString(line)
			if !isKnown && !isWritten && !inData(m, word) && (word != "null" || !printsData.MatchString(line) && !l.Says(line)) {
				broken = append(broken, brokenLine{word, string(before[max(len(before)-maxQuoted/2, 0):]) + line[at[2]:]})
			}
		}
	}
	return broken
}

var engineMessage = regexp.MustCompile(`properties of (undefined|null)|as it is (undefined|null)|(undefined|null) is not `)

// nullInText matches the word where JSON has it in a string, and not as a value.
var nullInText = regexp.MustCompile(`[^:,\[\s]\s*\bnull\b|\bnull\b\s*[^,}\]\s]`)

func inData(m runStep, word string) bool {
	inJSON := strings.ReplaceAll(word, "&", `\u0026`) // as Go servers write it
	has := func(data []byte) bool {
		return bytes.Contains(data, []byte(word)) || bytes.Contains(data, []byte(inJSON))
	}
	if word == "null" {
		has = nullInText.Match
	}
	return has(m.run.Result) || has(m.run.Arguments) || slices.ContainsFunc(m.run.Steps[:m.index+1], func(s record.Step) bool {
		return slices.ContainsFunc(s.Exchanges, func(e record.Exchange) bool { return has(e.Answer) })
	})
}
