package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the table in docs/architecture.md, from the top. A name stands for its subfolders too.
var layers = [][]string{
	{"", "cmd", "scripts"},
	{"scaffold", "lint", "preview"},
	{"gather", "facts", "rules", "report", "page", "values", "schema", "uimeta", "demo", "blueprint"},
	{"views", "bundler"},
	{"host", "browser", "mcpclient", "mcptest"},
	{"protocol", "project", "hosts", "csp", "markup", "templates"},
	{"term", "proc", "watch", "atomicfile", "textfile", "tsbuild", "suggest", "version"},
	{"diag"},
}

func layerOf(t *testing.T, importPath string) int {
	t.Helper()
	rest := strings.TrimPrefix(strings.TrimPrefix(importPath+"/", "mcpapp/"), "internal/")
	name, _, _ := strings.Cut(rest, "/")
	i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	if i < 0 {
		t.Fatalf("%s is in no layer", importPath)
	}
	return i
}

func TestDependenciesPointOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "mcpapp/") && layerOf(t, imported) < layerOf(t, paths[0]) {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}
