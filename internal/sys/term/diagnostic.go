package term

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"mcpapp/internal/diag"
)

// Diagnostic prints d: the place first, in the form that editors link, then the
// fault, then the way out. It reads the same without colour.
func (s *Stream) Diagnostic(d diag.Diagnostic) {
	var b strings.Builder
	headline, details, _ := strings.Cut(d.Message, "\n")
	if subject := d.Subject(); subject != "" {
		fmt.Fprintf(&b, "%s ", s.Bold(subject+":"))
	}
	fmt.Fprintf(&b, "%s %s", s.Severe(d.Severity, string(d.Severity)+":"), Safe(headline))
	if scope := d.Scope(); scope != "" {
		fmt.Fprintf(&b, " (%s)", Safe(scope))
	}
	if d.Rule != "" {
		fmt.Fprintf(&b, " %s", s.Dim("["+d.Rule+"]"))
	}
	b.WriteByte('\n')
	s.quote(&b, details)
	s.excerpt(&b, d)
	for _, detail := range [][2]string{{"steps:", d.StepsText}, {"variation:", d.Variation}, {"picture:", d.Screenshot}} {
		if detail[1] != "" {
			fmt.Fprintf(&b, "  %s %s\n", s.Dim(detail[0]), Safe(detail[1]))
		}
	}
	if d.Help != "" {
		advice, example, _ := strings.Cut(d.Help, "\n")
		fmt.Fprintf(&b, "  %s %s\n", s.Accent("help:"), Safe(advice))
		s.quote(&b, example)
	}
	fmt.Fprint(s, b.String())
}

// Error prints err as diagnostics.
func (s *Stream) Error(err error) {
	for _, d := range diag.From(err) {
		s.Diagnostic(d)
	}
}

// quote puts a gutter before each line of text. Indentation would not do:
// GitHub Actions trims a line before it looks for a command there.
func (s *Stream) quote(b *strings.Builder, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintf(b, "  %s %s\n", s.Dim("|"), Safe(strings.TrimRight(line, "\r\n")))
	}
}

func (s *Stream) excerpt(b *strings.Builder, d diag.Diagnostic) {
	if d.Excerpt == (diag.Excerpt{}) {
		return
	}
	before, text, after := Safe(d.Excerpt.Before), Safe(d.Excerpt.Text), Safe(d.Excerpt.After)
	number := strconv.Itoa(d.Line)
	carets := strings.Repeat("^", max(lipgloss.Width(text), 1))
	fmt.Fprintf(b, "  %s %s%s%s\n", s.Dim(number+" |"), before, text, after)
	fmt.Fprintf(b, "  %*s %s %*s%s\n", len(number), "", s.Dim("|"), lipgloss.Width(before), "", s.Severe(d.Severity, carets))
}
