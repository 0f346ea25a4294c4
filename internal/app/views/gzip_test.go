package views

import (
	"strings"
	"testing"
)

func TestGzipSize(t *testing.T) {
	const framing = 18 // bytes of header and trailer
	if got := (&View{HTML: strings.Repeat("<p>row</p>", 1000)}).GzipSize(); got <= framing || got > 100 {
		t.Errorf("10 KB of one line come to %d bytes", got)
	}
}
