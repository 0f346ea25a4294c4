package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLogIsPlainAndBounded(t *testing.T) {
	var log lineLog
	fmt.Fprint(&log, "\x1b[31mred\x1b[0m\r\n", strings.Repeat("x", 1<<20), "\nunfinished")
	if news, _ := log.since(0); news.unfinished != "unfinished" {
		t.Errorf("the line with no end is %q", news.unfinished)
	}
	log.mark("restart")
	news, _ := log.since(0)
	lines, lost := news.lines, news.lost
	if want := []string{"red", strings.Repeat("x", maxLogLineBytes) + "…", "unfinished", "restart"}; !slices.Equal(lines, want) || lost != 0 {
		t.Errorf("got %.40q with %d lost, want %.40q", lines, lost, want)
	}

	for n := range 3 * maxLogLines {
		fmt.Fprintln(&log, n)
	}
	news, _ = log.since(4)
	lines, lost = news.lines, news.lost
	if len(lines) != maxLogLines || lost != 2*maxLogLines || lines[0] != fmt.Sprint(2*maxLogLines) {
		t.Errorf("after a flood: %d lines from %q, with %d lost", len(lines), lines[0], lost)
	}
}

func TestLogDoesNotDependOnHowItIsWritten(t *testing.T) {
	texts := rapid.SliceOf(rapid.StringMatching(`[a-zé港 ]{0,20}`))
	for seed := range 200 {
		want := texts.Example(seed)
		var text []byte
		for _, line := range want {
			text = fmt.Appendln(text, line)
		}
		var log lineLog
		for chunk := range slices.Chunk(text, 1+seed%30) {
			_, _ = log.Write(chunk)
		}
		if got, _ := log.since(0); !slices.Equal(got.lines, want) {
			t.Fatalf("got %q, want %q", got.lines, want)
		}
	}
}
