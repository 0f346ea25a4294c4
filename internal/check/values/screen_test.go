package values

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheStartOfAHugeLineIsRead(t *testing.T) {
	line := "Estrela " + strings.Repeat("3 é ", 300_000) + "Mouraria"
	if got := shown("", line, read(t, `{"seats": 3, "areas": ["Estrela", "Mouraria"]}`)); !slices.Equal(got, []string{"Estrela"}) {
		t.Errorf("got %q", got)
	}
}
