package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the table in docs/architecture.md, from the bottom. A folder may import its
// own packages and those of the rows before it, but not its neighbours in a row.
var layers = [][]string{
	{"internal/diag", "internal/version", "templates"},
	{"internal/sys"},
	{"internal/web"},
	{"internal/mcp"},
	{"internal/host"},
	{"internal/project"},
	{"bundler"},
	{"internal/app"},
	{"internal/check"},
	{"scaffold", "lint", "preview"},
	{"cmd", "scripts"},
	{""},
}

// doesIO lists the packages that reach a server or a browser. Rules read only facts.
var doesIO = []string{"internal/app", "internal/check/gather", "internal/check/explore", "internal/host/driver", "internal/host/browser", "internal/mcp/client", "internal/mcp/auth"}

// imports returns what each of the module's packages imports from it, by folder.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		var folders []string
		for path := range strings.FieldsSeq(line) {
			if folder, ok := strings.CutPrefix(path+"/", "mcpapp/"); ok {
				folders = append(folders, strings.TrimSuffix(folder, "/"))
			}
		}
		all[folders[0]] = folders[1:]
	}
	return all
}

func isIn(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

func layerOf(t *testing.T, pkg string) (row int, folder string) {
	t.Helper()
	for row, folders := range layers {
		if i := slices.IndexFunc(folders, func(folder string) bool { return isIn(pkg, folder) }); i >= 0 {
			return row, folders[i]
		}
	}
	t.Fatalf("%s is in no layer", pkg)
	return 0, ""
}

func TestDependenciesPointOneWay(t *testing.T) {
	for pkg, imported := range imports(t) {
		row, folder := layerOf(t, pkg)
		for _, other := range imported {
			if otherRow, otherFolder := layerOf(t, other); otherFolder != folder && otherRow >= row {
				t.Errorf("%s imports %s, which is not below it", pkg, other)
			}
		}
	}
}

func TestRulesReachNoServerOrBrowser(t *testing.T) {
	all := imports(t)
	for _, pkg := range []string{"internal/check/rules", "internal/check/facts", "internal/check/values"} {
		if len(all[pkg]) == 0 && pkg != "internal/check/values" {
			t.Fatalf("%s was not listed", pkg)
		}
		for _, other := range all[pkg] {
			if slices.ContainsFunc(doesIO, func(folder string) bool { return isIn(other, folder) }) {
				t.Errorf("%s imports %s", pkg, other)
			}
		}
	}
}
