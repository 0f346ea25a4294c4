package report

import (
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestReferenceIsCurrent(t *testing.T) {
	const file = "../../../docs/rules.md"
	if *update {
		if err := os.WriteFile(file, []byte(Reference()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	committed, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if string(committed) != Reference() {
		t.Error("docs/rules.md differs from the rules' declarations; run: go test ./internal/check/report -update")
	}
}
