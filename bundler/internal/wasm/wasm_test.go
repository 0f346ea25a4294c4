package wasm

import (
	"fmt"
	"testing"
)

const sample = "\x00asm\x01\x00\x00\x00" +
	"\x01\x04\x01\x60\x00\x00" + // a type
	"\x02\x27\x05" + "\x01a\x01t\x01\x70\x00\x01" + "\x01a\x01m\x02\x01\x01\x80\x01" + // a table, a memory with a maximum,
	"\x01a\x01g\x03\x63\x6f\x00" + "\x01a\x01e\x04\x00\x00" + "\x01b\x01f\x00\x00" + // a global, a tag and a function
	"\x07\x09\x02" + "\x01f\x00\x00" + "\x01g\x03\x00"

func TestRead(t *testing.T) {
	const want = "{[{a t} {a m} {a g} {a e} {b f}] [{f false} {g true}]}"
	if m, ok := Read([]byte(sample)); !ok || fmt.Sprint(m) != want {
		t.Errorf("got %v (%v), want %s", m, ok, want)
	}
	for _, bad := range []string{"", "<html>", sample[:20], sample[:len(sample)-1], sample[:8] + "\x07\x05\xff\xff\xff\xff\x0f"} {
		if _, ok := Read([]byte(bad)); ok {
			t.Errorf("%q is read", bad)
		}
	}
}
