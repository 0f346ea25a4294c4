package transcript

import (
	"slices"
	"strings"
	"testing"
)

func TestChanges(t *testing.T) {
	long := strings.Repeat("free | ", 60)
	for _, c := range []struct {
		before, after string
		want          []string
	}{
		{"a\nb", "a\nb", nil},
		{"a\nb\nb", "a\nb\nc", []string{"+ c", "- b"}},
		{"a\nb", "b\na", []string{"~ b", "~ a"}},
		{strings.Repeat("row\n", 20), "None", []string{"+ None", "- row (and 19 more lines)"}},
		{"", long, []string{"+ " + long}},
		{long, long + "yours", []string{"+ " + long[:20] + " … " + long[len(long)-40:] + "yours", "- " + long[:20] + " … " + long[len(long)-40:]}},
	} {
		if got := changes(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("from %q to %q:\ngot  %q\nwant %q", c.before, c.after, got, c.want)
		}
	}
}
