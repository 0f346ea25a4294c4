package explore

import (
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/host/record"
)

func TestAStepWithoutAPictureBorrowsOne(t *testing.T) {
	step := func(look, file string) record.Step {
		return record.Step{Screen: &record.Screen{Look: look}, Screenshot: file}
	}
	retraced := &record.Run{Steps: []record.Step{step("list", ""), step("dialog", ""), {Breakdown: record.Hung}}}
	sharePictures([]*record.Run{retraced, {Steps: []record.Step{step("list", "light.png"), step("dialog", "click.png")}}})
	var got []string
	for _, s := range retraced.Steps {
		got = append(got, s.Screenshot)
	}
	if want := []string{"light.png", "click.png", "click.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongStatesKeepNamesOfTheirOwn(t *testing.T) {
	deep := "missing:" + strings.Repeat("orders[].", 10)
	if a, b := stateWord(deep+"id"), stateWord(deep+"total"); a == b || len(a) > 60 {
		t.Errorf("got %s and %s", a, b)
	}
}
