package session

import (
	"bytes"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// The limits of the log of a server's stderr.
const (
	maxLogLines     = 1000
	maxLogLineBytes = 2000
)

// A lineLog keeps the last lines written to it, and the start of each.
type lineLog struct {
	mu      sync.Mutex
	ring    [maxLogLines]string
	total   int
	partial []byte // of the line being written, up to one byte past the limit
	grown   signal
}

func (l *lineLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range bytes.Lines(data) {
		text, isWhole := bytes.CutSuffix(line, []byte("\n"))
		l.partial = append(l.partial, text[:min(len(text), maxLogLineBytes+1-len(l.partial))]...)
		if isWhole {
			l.endLine()
		}
	}
	return len(data), nil
}

// mark adds a line of our own, after whatever a server left unfinished.
func (l *lineLog) mark(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.partial) > 0 {
		l.endLine()
	}
	l.partial = append(l.partial, text...)
	l.endLine()
}

func (l *lineLog) endLine() {
	line := string(l.partial)
	if len(line) > maxLogLineBytes {
		line = line[:maxLogLineBytes] + "…"
	}
	l.ring[l.total%maxLogLines] = line
	l.total++
	l.partial = l.partial[:0]
	l.grown.raise()
}

// since returns the lines after the first seen, as plain text, and how many of
// them are no longer kept. grown is closed once there are more.
func (l *lineLog) since(seen int) (lines []string, lost int, grown <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	first := max(seen, l.total-maxLogLines)
	for i := first; i < l.total; i++ {
		lines = append(lines, ansi.Strip(strings.TrimSuffix(l.ring[i%maxLogLines], "\r")))
	}
	return lines, first - seen, l.grown.next()
}
