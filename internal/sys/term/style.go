package term

import (
	"github.com/charmbracelet/lipgloss"

	"mcpapp/internal/diag"
)

// Styled is text that is already safe, and may hold our own colour sequences.
type Styled string

// The palette is the terminal's own sixteen colours, which suit its background.
// Asking a terminal for that background blocks for seconds if it does not answer.
const (
	red    = lipgloss.Color("1")
	green  = lipgloss.Color("2")
	yellow = lipgloss.Color("3")
	cyan   = lipgloss.Color("6")
)

func (s *Stream) style() lipgloss.Style { return s.renderer.NewStyle() }

func render(style lipgloss.Style, text string) Styled { return Styled(style.Render(Safe(text))) }

// Bold styles a name or a heading.
func (s *Stream) Bold(text string) Styled { return render(s.style().Bold(true), text) }

// Dim styles a detail.
func (s *Stream) Dim(text string) Styled { return render(s.style().Faint(true), text) }

// Accent styles something to type or open.
func (s *Stream) Accent(text string) Styled { return render(s.style().Foreground(cyan), text) }

// Success styles good news.
func (s *Stream) Success(text string) Styled { return render(s.style().Foreground(green), text) }

// Severe styles text in the colour of a severity.
func (s *Stream) Severe(severity diag.Severity, text string) Styled {
	color := cyan
	switch severity {
	case diag.Error:
		color = red
	case diag.Warning:
		color = yellow
	}
	return render(s.style().Bold(true).Foreground(color), text)
}
