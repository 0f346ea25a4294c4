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
	l.grown.raise()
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
	l.grown.raise()
}

func (l *lineLog) endLine() {
	l.ring[l.total%maxLogLines] = string(l.partial)
	l.total++
	l.partial = l.partial[:0]
}

// logNews is what a log has gained, as plain text.
type logNews struct {
	lines []string
	// lost counts the lines before those that are no longer kept.
	lost int
	// unfinished is the line that is being written.
	unfinished string
}

// since returns what follows the first seen lines. grown is closed once there is more.
func (l *lineLog) since(seen int) (news logNews, grown <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	first := max(seen, l.total-maxLogLines)
	for i := first; i < l.total; i++ {
		news.lines = append(news.lines, plainLine(l.ring[i%maxLogLines]))
	}
	news.lost, news.unfinished = first-seen, plainLine(string(l.partial))
	return news, l.grown.next()
}

func plainLine(line string) string {
	if len(line) > maxLogLineBytes {
		line = line[:maxLogLineBytes] + "…"
	}
	return ansi.Strip(strings.TrimSuffix(line, "\r"))
}
