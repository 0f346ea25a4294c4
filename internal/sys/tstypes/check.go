package tstypes

import (
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated TypeScript types")

const header = "// Code generated from Go types by `go test -update` in the package that embeds this file. DO NOT EDIT.\n\n"

// Check fails the test if the file is out of date. With the flag -update, it writes the file.
func (f File) Check(t *testing.T) {
	t.Helper()
	declarations, err := f.Render()
	if err != nil {
		t.Fatal(err)
	}
	want := header + declarations
	if *update {
		if err := os.WriteFile(f.Path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(f.Path); err != nil || string(got) != want {
		t.Errorf("%s is out of date: run go test -run %s -update in this package", f.Path, t.Name())
	}
}
