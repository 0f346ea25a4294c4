// Package textfile reads text as editors save it.
package textfile

import (
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpapp/internal/diag"
)

// Read returns the text of the file at path. See [Decode].
func Read(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return Decode(path, data)
}

// Decode returns the content of the file at path as UTF-8 text. A byte order
// mark selects UTF-8 or UTF-16, and is dropped. Any other encoding is refused,
// since a guess could garble the text without a sign.
func Decode(path string, data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", diag.Errorf("cannot decode %s: %w", diag.DisplayPath(path), err)
	}
	text := string(decoded)
	if at := firstNonText(text); at >= 0 {
		place := diag.NewSource(diag.DisplayPath(path), text).Place(at, at+1)
		return "", diag.Errorf("the file is not UTF-8 text").At(place).
			WithHelp("save it with the encoding UTF-8")
	}
	return text, nil
}

// firstNonText returns the offset of the first byte that is not UTF-8, or -1.
// A NUL in the first character counts, since that is how unmarked UTF-16 begins.
func firstNonText(text string) int {
	if at := strings.IndexByte(text[:min(len(text), 2)], 0); at >= 0 || utf8.ValidString(text) {
		return at
	}
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return at
		}
	}
	return -1
}
