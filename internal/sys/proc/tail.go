package proc

import (
	"strings"
	"sync"
)

// How much of a child's output an error message quotes.
const (
	tailBytes = 4 << 10
	tailLines = 20
)

// A Tail is a writer that keeps only the end of a child's output, however much
// there is. The zero value is ready, and safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p[max(len(p)-tailBytes, 0):]...)
	t.kept = t.kept[max(len(t.kept)-tailBytes, 0):]
	return len(p), nil
}

// String returns the last lines that were written.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(strings.ToValidUTF8(string(t.kept), "")), "\n")
	return strings.Join(lines[max(len(lines)-tailLines, 0):], "\n")
}
