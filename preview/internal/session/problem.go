package session

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
)

// A Problem is a diagnostic as the page shows it.
type Problem struct {
	Rule     string        `json:"rule,omitempty"`
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Help     string        `json:"help,omitempty"`
	Subject  string        `json:"subject,omitempty"`
	// Excerpt is a source line in three parts, the middle one being at fault.
	Excerpt []string `json:"excerpt,omitempty"`
}

// Problems describes an error for the page.
func (s *Session) Problems(err error) []Problem { return s.snapshot().problems(diag.From(err)) }

func (now snapshot) problems(diagnostics []diag.Diagnostic) []Problem {
	redact := app.Redactor(now.project.Server)
	plain := func(text string) string { return redact(ansi.Strip(strings.TrimSpace(text))) }
	problems := make([]Problem, len(diagnostics))
	for i, d := range diagnostics {
		problems[i] = Problem{d.Rule, d.Severity, plain(d.Message), plain(d.Help), plain(d.Subject()), nil}
		if e := d.Excerpt; e != (diag.Excerpt{}) {
			problems[i].Excerpt = []string{redact(e.Before), redact(e.Text), redact(e.After)}
		}
	}
	return problems
}

// redact returns text without the values of the server's headers, which must never reach the browser.
func (now snapshot) redact(text string) string {
	return app.Redactor(now.project.Server)(text)
}
