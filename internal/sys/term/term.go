// Package term writes for people: styled on a terminal, plain in a pipe, and
// never letting outside text act as an escape sequence.
package term

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// UI holds a command's standard streams. Results go to Out, progress to Err.
type UI struct {
	In       io.Reader
	Out, Err *Stream
}

// New returns a UI on the given streams.
func New(in io.Reader, out, err io.Writer) *UI {
	screen := new(screen)
	return &UI{In: in, Out: newStream(out, screen), Err: newStream(err, screen)}
}

// Interactive reports whether a person is there to answer a question.
func (ui *UI) Interactive() bool {
	return isTerminal(ui.In) && ui.Err.IsTerminal()
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A Stream is one output. It is safe for concurrent use.
//
// Printf and Println are for people, and make their arguments harmless.
// Write is for data, such as JSON or a bundle, and passes every byte.
type Stream struct {
	w        io.Writer
	terminal bool
	screen   *screen
	renderer *lipgloss.Renderer
	failure  error
}

// A screen is what the streams of a UI share: one cursor, and one status line.
type screen struct {
	sync.Mutex
	status *statusLine
}

func newStream(w io.Writer, screen *screen) *Stream {
	s := &Stream{w: w, screen: screen, renderer: lipgloss.NewRenderer(w)}
	s.terminal = isTerminal(w) && os.Getenv("TERM") != "dumb"
	if s.terminal {
		// The classic Windows console prints escape sequences unless asked to act on them.
		// One that is too old for this still shows the text.
		_, _ = termenv.EnableVirtualTerminalProcessing(s.renderer.Output())
	}
	return s
}

// Plain returns a stream of its own that has no colour, whatever the environment asks for.
func Plain(w io.Writer) *Stream {
	s := newStream(w, new(screen))
	s.renderer.SetColorProfile(termenv.Ascii)
	return s
}

// IsTerminal reports whether s is shown on a terminal that can redraw a line.
func (s *Stream) IsTerminal() bool { return s.terminal }

func (s *Stream) Write(p []byte) (int, error) {
	s.screen.Lock()
	defer s.screen.Unlock()
	s.screen.status.erase()
	n, err := s.w.Write(p)
	if s.failure == nil {
		s.failure = err
	}
	return n, err
}

// Failure returns the error of the first write that failed, which the printing methods do not.
func (s *Stream) Failure() error {
	s.screen.Lock()
	defer s.screen.Unlock()
	return s.failure
}

// Printf formats as [fmt.Printf] does. Every string, error and Stringer among
// args goes through [Safe] first, except for [Styled] text.
func (s *Stream) Printf(format string, args ...any) {
	fmt.Fprintf(s, format, safeArgs(args)...)
}

// Println is to [fmt.Println] what Printf is to [fmt.Printf].
func (s *Stream) Println(args ...any) {
	fmt.Fprintln(s, safeArgs(args)...)
}

func safeArgs(args []any) []any {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			safe[i] = Safe(arg)
		case error, fmt.Stringer:
			safe[i] = Safe(fmt.Sprint(arg))
		default:
			safe[i] = arg
		}
	}
	return safe
}

// Safe returns text as one inert line: control characters, line breaks and
// characters that reorder text are spelled out as Go escapes.
//
// Line breaks count because CI systems obey commands that start a log line.
// GitHub's runner also obeys "##[command]" anywhere in one.
func Safe(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return strings.ReplaceAll(b.String(), "##[", `##\x5b`)
}
