package tstypes

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/diag"
)

type (
	place struct {
		Line int `json:"line,omitzero"`
	}
	note struct {
		place
		Grades  map[diag.Severity]bool `json:"grades"`
		Replies []*note                `json:"replies,omitempty"`
		Raw     json.RawMessage        `json:"raw"`
		Theme   string                 `json:"theme"`
		Time    time.Time              `json:"time"`
		Private string                 `json:"-"`
	}
)

func TestRender(t *testing.T) {
	got, err := File{
		Roots:   []any{note{}},
		Imports: map[string][]string{"./theme.ts": {"Theme"}},
		Given:   map[string]string{"tstypes.note.Theme": "Theme", "time.Time": "string"},
		Renamed: map[string]string{"diag.Severity": "Grade"},
	}.Render()
	want := strings.ReplaceAll(`import type { Theme } from "./theme.ts";

/** Go's ~diag.Severity~. */
export type Grade =
  | "error"
  | "warning"
  | "note";

/** Go's ~tstypes.note~. */
export interface Note {
  line?: number;
  grades: Partial<Record<Grade, boolean>>;
  replies?: Note[];
  raw: unknown;
  theme: Theme;
  time: string;
}
`, "~", "`")
	if err != nil || got != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestWhatCannotBeDeclaredIsAnError(t *testing.T) {
	type untagged struct{ Name string }
	type word string
	for want, file := range map[string]File{
		"time.Time writes its own JSON": {Roots: []any{note{}}},
		"untagged.Name has no key":      {Roots: []any{untagged{}}},
		"word has no constants":         {Roots: []any{word("")}},
		"has no form in TypeScript":     {Roots: []any{func() {}}},
		"no root refers to a.Gone":      {Given: map[string]string{"a.Gone": "string"}},
		"would be named Place":          {Roots: []any{place{}, diag.Error}, Renamed: map[string]string{"diag.Severity": "Place"}},
	} {
		if _, err := file.Render(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
