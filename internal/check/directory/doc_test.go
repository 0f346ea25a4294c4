package directory

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/directories.md")

const (
	docFile   = "../../../docs/directories.md"
	docMarker = "<!-- The rest is written by: go test ./internal/check/directory -update -->\n"
)

func TestDocListsEveryCondition(t *testing.T) {
	doc, err := os.ReadFile(docFile)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(doc), docMarker)
	var want strings.Builder
	want.WriteString(prose + docMarker)
	for _, d := range All() {
		fmt.Fprintf(&want, "\n## %s\n\n| Condition | If it is broken |\n| --- | --- |\n", d.Host().Title)
		for _, check := range d.Checked {
			fmt.Fprintf(&want, "| [%s](%s) | %s |\n", check.Text, check.Source, map[bool]string{false: "error", true: "warning"}[check.IsGuidance])
		}
		for _, condition := range d.Manual {
			fmt.Fprintf(&want, "| [%s](%s) | lint cannot tell |\n", condition.Text, condition.Source)
		}
	}
	if *update {
		if err := os.WriteFile(docFile, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(doc) != want.String() {
		t.Error("docs/directories.md is out of date: run go test ./internal/check/directory -update")
	}
}
