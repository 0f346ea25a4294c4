package textfile

import (
	"testing"

	"mcpapp/internal/diag"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":          "é\r\n",
		"UTF-8 with BOM": "\xef\xbb\xbfé\r\n",
		"UTF-16LE":       "\xff\xfe\xe9\x00\r\x00\n\x00",
		"UTF-16BE":       "\xfe\xff\x00\xe9\x00\r\x00\n",
	} {
		if got, err := Decode("f", []byte(data)); got != "é\r\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDecodeRefusesWhatItWouldGarble(t *testing.T) {
	for _, test := range []struct {
		name, data   string
		line, column int
	}{
		{"Windows-1252", "\uFFFD\ncaf\xe9", 2, 4},
		{"Windows-1252 after a BOM", "\xef\xbb\xbfcaf\xe9", 1, 4},
		{"UTF-16 without a BOM", "<\x00p\x00", 1, 2},
	} {
		_, err := Decode("f", []byte(test.data))
		if err == nil {
			t.Errorf("%s was accepted", test.name)
		} else if d := diag.From(err)[0]; d.Line != test.line || d.Column != test.column || d.Help == "" {
			t.Errorf("%s: got %+v, want it at %d:%d with help", test.name, d, test.line, test.column)
		}
	}
}
