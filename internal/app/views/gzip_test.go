package views

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
)

func TestGzipSizeIsWithinAPercent(t *testing.T) {
	var html strings.Builder
	for i := 0; html.Len() < 3*gzipChunk; i++ {
		fmt.Fprintf(&html, "<p id=%x>%d</p>", i*i, i%97)
	}
	var whole bytes.Buffer
	compressor := gzip.NewWriter(&whole)
	fmt.Fprint(compressor, html.String())
	compressor.Close()
	if got, want := (&View{HTML: html.String()}).GzipSize(), whole.Len(); got < want*99/100 || got > want*101/100 {
		t.Errorf("got %d, want about %d", got, want)
	}
}
