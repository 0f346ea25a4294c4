package term

import (
	"errors"
	"strings"
	"testing"

	"mcpapp/internal/diag"
)

func printed(write func(*Stream)) string {
	var out strings.Builder
	write(New(nil, &out, &out).Out)
	return out.String()
}

func TestDiagnostic(t *testing.T) {
	text := "<p>\n\t<img alt=\"図\"\tsrc=\"https://cdn.example/a.png\">\n"
	start := strings.Index(text, "https")
	got := printed(func(s *Stream) {
		s.Diagnostic(diag.Diagnostic{
			Rule: "external-origin", Severity: diag.Error, Hosts: []string{"claude", "goose"},
			Message: "https://cdn.example is not declared", Help: "declare it:\n{\"csp\": {}}",
			Place: diag.NewSource("ui/index.html", text).Place(start, start+len("https://cdn.example")),
		})
	})
	const want = `ui/index.html:2:20: error: https://cdn.example is not declared (in claude, goose) [external-origin]
  2 | <img alt="図" src="https://cdn.example/a.png">
    |                    ^^^^^^^^^^^^^^^^^^^
  help: declare it:
  | {"csp": {}}
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOutsideTextIsInert(t *testing.T) {
	const hostile = "a\x1b[2Jb\u009b\r\u202e\n::error::forged ##[error]forged"
	for name, write := range map[string]func(*Stream){
		"Printf":  func(s *Stream) { s.Printf("%s %v\n", hostile, errors.New(hostile)) },
		"Println": func(s *Stream) { s.Println(hostile, s.Bold(hostile)) },
		"Diagnostic": func(s *Stream) {
			s.Diagnostic(diag.Diagnostic{
				Message: hostile, Help: hostile, Tool: hostile, Hosts: []string{hostile},
				Place: diag.Place{File: hostile, Excerpt: diag.Excerpt{Text: hostile}},
			})
		},
	} {
		got := printed(write)
		if strings.ContainsAny(got, "\x1b\u009b\r\u202e") || !strings.Contains(got, `a\x1b[2Jb`) {
			t.Errorf("%s does not spell out control characters: %q", name, got)
		}
		for line := range strings.Lines(got) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				t.Errorf("%s lets text start a workflow command: %q", name, got)
			}
		}
	}
}

func TestProgressStaysOutOfPipes(t *testing.T) {
	got := printed(func(s *Stream) {
		progress := s.Progress()
		progress.Set("working")
		s.Println("result")
		progress.Stop()
	})
	if got != "result\n" {
		t.Errorf("got %q", got)
	}
}
