package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/term"
)

// wholeApp is the subject of what is about no one tool or view.
const wholeApp = "(app)"

// JUnit has no one schema. These are the elements and attributes that its readers have in common.
type (
	junitReport struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTotals
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitTotals
		Skipped int         `xml:"skipped,attr"`
		Cases   []junitCase `xml:"testcase"`
	}
	junitTotals struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
		Time     int    `xml:"time,attr"`
	}
	junitCase struct {
		Class   string        `xml:"classname,attr"`
		Name    string        `xml:"name,attr"`
		File    string        `xml:"file,attr,omitempty"`
		Line    int           `xml:"line,attr,omitempty"`
		Time    int           `xml:"time,attr"`
		Failure *junitOutcome `xml:"failure"`
		Skipped *junitOutcome `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

// writeJUnit writes a suite for each tool or view, with a case for each rule. A case fails only if the run does.
func writeJUnit(w io.Writer, r *Report, options Options) error {
	cases := map[string][]junitCase{}
	for _, rule := range r.ruleNames() {
		for subject, c := range r.casesOf(rule) {
			cases[subject] = append(cases[subject], c.junit(subject, rule, options))
		}
	}
	if options.Strict {
		c := junitCase{Class: wholeApp, Name: "--strict"}
		if bare := (Report{Checked: r.Checked, NoView: r.NoView, MustShow: r.MustShow}); !bare.Passed(true) {
			message := strings.Join(r.shortfalls(), ", and ")
			c.Failure = &junitOutcome{message, string(diag.Error), message}
		}
		cases[wholeApp] = append(cases[wholeApp], c)
	}
	report := junitReport{junitTotals: junitTotals{Name: "mcpapp lint"}}
	for _, subject := range slices.Sorted(maps.Keys(cases)) {
		suite := newSuite(subject, cases[subject])
		report.Tests, report.Failures = report.Tests+suite.Tests, report.Failures+suite.Failures
		report.Suites = append(report.Suites, suite)
	}
	document, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+attachments.Replace(string(document))+"\n")
	}
	return err
}

// ruleNames adds to the run's rules any that is off and still has a finding, as that of a failed build may.
func (r *Report) ruleNames() []string {
	names := slices.Clone(r.Rules)
	for _, d := range r.Findings {
		addNew(&names, d.Rule)
	}
	return names
}

func newSuite(subject string, cases []junitCase) junitSuite {
	suite := junitSuite{junitTotals: junitTotals{Name: term.Safe(subject), Tests: len(cases)}, Cases: cases}
	for _, c := range cases {
		if c.Failure != nil {
			suite.Failures++
		} else if c.Skipped != nil {
			suite.Skipped++
		}
	}
	return suite
}

// A ruleCase is what one rule made of one subject.
type ruleCase struct {
	findings []diag.Diagnostic
	reasons  []string // for which it was skipped
}

// casesOf returns a rule's cases by their subjects.
func (r *Report) casesOf(rule string) map[string]*ruleCase {
	cases := map[string]*ruleCase{}
	caseOf := func(subject string) *ruleCase {
		cases[subject] = cmp.Or(cases[subject], new(ruleCase))
		return cases[subject]
	}
	for _, d := range r.Findings {
		if d.Rule != rule {
			continue
		}
		for _, subject := range r.subjects(append([]string{cmp.Or(d.Tool, d.Resource, r.viewIn(d.File))}, d.Also...)...) {
			caseOf(subject).findings = append(caseOf(subject).findings, d)
		}
	}
	// What was found in the app as a whole has not passed in any part of it.
	if cases[wholeApp] == nil {
		for _, subject := range r.allSubjects() {
			caseOf(subject)
		}
	}
	for _, skip := range r.Skipped {
		if skip.Check != rule {
			continue
		}
		subjects := r.allSubjects()
		if skip.Tool != "" {
			subjects = []string{skip.Tool}
		}
		for _, subject := range subjects {
			addNew(&caseOf(subject).reasons, term.Safe(skip.Reason))
		}
	}
	return cases
}

func (r *Report) allSubjects() (subjects []string) {
	for _, v := range r.views() {
		subjects = append(subjects, v.name)
	}
	if subjects == nil {
		return []string{wholeApp}
	}
	return subjects
}

// viewIn returns a file if it is a view that is no resource, and otherwise "".
func (r *Report) viewIn(file string) string {
	if slices.ContainsFunc(r.Checked, func(c Checked) bool { return c.File == file }) {
		return file
	}
	return ""
}

// subjects returns the subjects that some names stand for. A view's URI stands for its tools.
func (r *Report) subjects(names ...string) (subjects []string) {
	for _, name := range names {
		hasTool := false
		for _, c := range r.Checked {
			if name != "" && c.Resource == name && c.Tool != "" {
				hasTool = true
				addNew(&subjects, c.Tool)
			}
		}
		if !hasTool {
			addNew(&subjects, cmp.Or(name, wholeApp))
		}
	}
	return subjects
}

// attachments keeps outside text from naming a file for Jenkins or GitLab to publish.
var attachments = strings.NewReplacer("[[ATTACHMENT|", "[[ATTACHMENT |")

func (c *ruleCase) junit(subject, rule string, options Options) junitCase {
	var printed strings.Builder
	out := term.Plain(&printed)
	for _, d := range c.findings {
		out.Diagnostic(served(d))
	}
	for _, reason := range c.reasons {
		out.Printf("skipped: %s\n", reason)
	}
	result, text := junitCase{Class: term.Safe(subject), Name: rule}, printed.String()
	fails := func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error || options.Strict && d.Severity == diag.Warning
	}
	switch i := slices.IndexFunc(c.findings, fails); {
	case i >= 0:
		d := c.findings[i]
		headline, _, _ := strings.Cut(d.Message, "\n")
		result.Failure = &junitOutcome{term.Safe(headline), string(d.Severity), text}
		if d.File != "" {
			result.File, result.Line = term.Safe(options.path(d.File)), d.Line
		}
	case c.reasons != nil:
		result.Skipped = &junitOutcome{Message: strings.Join(c.reasons, "; "), Text: text}
	default:
		result.Output = text
	}
	return result
}
