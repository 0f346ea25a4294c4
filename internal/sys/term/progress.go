package term

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

const (
	frameInterval = 100 * time.Millisecond
	eraseLine     = "\r\x1b[K"
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// A Progress is a status line that tells what a command is doing now. It shows
// only on a terminal, and gives way to anything else that is printed.
type Progress struct {
	stream *Stream
	line   *statusLine
	stop   chan struct{}
}

type statusLine struct {
	w     io.Writer
	text  string
	shown bool
	// paused is set while the cursor belongs to a question.
	paused bool
}

// Progress starts a status line on s. The caller must call Stop once.
func (s *Stream) Progress() *Progress {
	p := &Progress{stream: s, line: &statusLine{w: s.w}, stop: make(chan struct{})}
	if s.terminal {
		s.screen.Lock()
		s.screen.status = p.line
		s.screen.Unlock()
		go p.animate()
	}
	return p
}

// Set replaces the status.
func (p *Progress) Set(text string) {
	p.stream.screen.Lock()
	defer p.stream.screen.Unlock()
	p.line.text = text
}

// Stop removes the status line.
func (p *Progress) Stop() {
	close(p.stop)
	p.stream.screen.Lock()
	defer p.stream.screen.Unlock()
	p.line.text = ""
	p.line.erase()
}

// PauseProgress hides any status line until resume is called.
func (s *Stream) PauseProgress() (resume func()) {
	set := func(paused bool) {
		s.screen.Lock()
		defer s.screen.Unlock()
		if line := s.screen.status; line != nil {
			line.paused = paused
			line.erase()
		}
	}
	set(true)
	return func() { set(false) }
}

func (p *Progress) animate() {
	ticker := time.NewTicker(frameInterval)
	defer ticker.Stop()
	for frame := 0; ; frame++ {
		select {
		case <-p.stop:
			return
		case <-ticker.C:
			p.draw(spinner[frame%len(spinner)])
		}
	}
}

func (p *Progress) draw(symbol rune) {
	s := p.stream
	s.screen.Lock()
	defer s.screen.Unlock()
	if p.line.text == "" || p.line.paused {
		return
	}
	// A line that wrapped could not be erased.
	text := render(s.style().MaxWidth(s.width()-3), p.line.text)
	fmt.Fprintf(s.w, "%s%s %s", eraseLine, s.Accent(string(symbol)), text)
	p.line.shown = true
}

func (l *statusLine) erase() {
	if l != nil && l.shown {
		fmt.Fprint(l.w, eraseLine)
		l.shown = false
	}
}

func (s *Stream) width() int {
	if file, ok := s.w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}
