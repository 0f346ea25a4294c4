package splice

import (
	"fmt"
	"strings"
	"testing"

	"mcpapp/internal/web/markup"
)

func spanOf(text, part string) markup.Span {
	at := strings.Index(text, part)
	return markup.Span{Start: at, End: at + len(part)}
}

func placeOf(text Text, part string) string {
	place := text.Place(spanOf(text.Value, part))
	return fmt.Sprintf("%s:%d:%d", place.File, place.Line, place.Column)
}

func TestEditsKeepOrigins(t *testing.T) {
	page := File("page", "one\ntwo three\nfour")
	var edits Edits
	edits.Replace(spanOf(page.Value, "three"), File("part", "\n  inlined"))
	edits.Set(spanOf(page.Value, "two"), "a longer word")
	edits.Set(spanOf(page.Value, "wo th"), "overlaps")
	edits.Insert(0, Plain("<"), Plain(">"))
	edited := edits.Apply(page)
	if want := "<>one\na longer word \n  inlined\nfour"; edited.Value != want {
		t.Fatalf("got %q, want %q", edited.Value, want)
	}
	for part, want := range map[string]string{"one": "page:1:1", "longer": "page:2:1", "inlined": "part:2:3", "four": "page:3:1"} {
		if got := placeOf(edited, part); got != want {
			t.Errorf("%s is at %s, want %s", part, got, want)
		}
	}
}

func TestDerived(t *testing.T) {
	source := File("source", "twice\n  once twice")
	// The map leads from the start of the code to line 2, column 8.
	sourceMap := []byte(`{"version": 3, "sources": ["source"], "mappings": "AACO"}`)
	for _, test := range []struct {
		sourceMap  []byte
		part, want string
	}{
		{nil, "once", "source:2:3"},
		{nil, "twice", "source:0:0"},
		{sourceMap, "twice", "source:2:8"},
	} {
		if got := placeOf(Derived(source, "twice(once)", test.sourceMap), test.part); got != test.want {
			t.Errorf("%s with the map %q is at %s, want %s", test.part, test.sourceMap, got, test.want)
		}
	}
}
