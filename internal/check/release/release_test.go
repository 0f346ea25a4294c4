package release

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
)

func TestASnapshotHoldsNoKey(t *testing.T) {
	const inPath, inEnv = "Zq7Xm2Kv9Lp4Rt8Wy3Nc", "sk-9Hb1Jd5Fg0Sa"
	server := &project.Server{URL: "https://a.test/s/" + inPath + "/mcp", Variables: map[string]string{"API_KEY": inEnv, "TOKEN": "password"}}
	known := &facts.App{
		Tools: []*facts.Tool{{Tool: protocol.ParseTool(json.RawMessage(`{"name":"a","description":"` + inEnv + `"}`))}},
		Views: []*facts.View{{URI: "ui://a", HTML: "<img src=/s/" + inPath + "/a> password", Resource: &facts.Resource{Content: new(protocol.Resource)}}},
	}
	path, taken := filepath.Join(t.TempDir(), "new", "release.json"), Take(known, server)
	if err := taken.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(path)
	if err != nil || !reflect.DeepEqual(loaded, taken) {
		t.Fatalf("saved %+v, and loaded %+v, %v", taken, loaded, err)
	}
	if want := "<img src=/s/[redacted]/a> password"; loaded.Views[0].HTML != want || strings.Contains(string(loaded.Tools[0]), inEnv) {
		t.Errorf("got %s", loaded.encode())
	}
}

func TestLoad(t *testing.T) {
	const head = `{"format": "mcpapp-snapshot", `
	for text, want := range map[string]string{
		"\uFEFF" + head + "\r\n" + `"version": 1, "tools": [], "views": [], "later": 1}`: "",

		head + `"version": 2, "views": 7}`: "has version 2, and this mcpapp reads only version 1",
		head + `"version": 1, "tools": [`:  "is damaged",
		"":                                 "is damaged",
		`{"version": 1}`:                   "is no snapshot",
		`[]`:                               "is no snapshot",
		"\xff\x00":                         "is no snapshot",
		head + `"version": 1}`:             `lacks "version", "tools" or "views"`,
		head + `"version": 1, "tools": [], "views": 7}`:                   `"views" cannot be of type number`,
		head + `"version": 1, "tools": [null], "views": []}`:              "tool number 1 has no name",
		head + `"version": 1, "tools": [], "views": [{"uri": "ui://a"}]}`: `view number 1 lacks`,
	} {
		path := filepath.Join(t.TempDir(), "release.json")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := Load(path)
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || diag.From(err)[0].Help == "") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLostFields(t *testing.T) {
	tool := func(row string) protocol.Tool {
		if row == "" {
			return protocol.Tool{}
		}
		return protocol.Tool{OutputSchema: json.RawMessage(`{"type": "object", "required": ["rows"], "$defs": {"row": ` + row + `},
			"properties": {"rows": {"type": "array", "items": {"$ref": "#/$defs/row"}}}}`)}
	}
	const (
		pay      = `{"type": "object", "properties": {"pay": {"type": "string"}, "note": {"type": "string"}}, "required": ["pay"]}`
		wage     = `{"type": "object", "properties": {"wage": {"type": "string"}, "note": {"type": "string"}}, "required": ["wage"]}`
		onlyPay  = `{"type": "object", "properties": {"pay": {"type": "string"}}, "required": ["pay"]}`
		either   = `{"anyOf": [` + pay + `, ` + wage + `]}`
		reversed = `{"anyOf": [` + wage + `, ` + pay + `]}`
	)
	for _, c := range []struct{ was, now, answer, want string }{
		{pay, pay, `{"rows": [{"pay": "1"}]}`, "[]"},
		{pay, wage, `{"rows": [{"wage": "1"}]}`, "[rows[].pay true]"},
		{pay, wage, `{"rows": []}`, "[rows[].pay true]"},
		{pay, wage, `{"rows": [{"wage": "1", "pay": "1"}]}`, "[]"},
		{pay, onlyPay, `{"rows": [{"pay": "1"}]}`, "[rows[].note false]"},
		{pay, "", `{"items": []}`, "[rows true]"},
		{pay, "", `{"rows": [{"pay": "1"}]}`, "[]"},
		{either, reversed, `{"rows": [{"wage": "1"}]}`, "[]"},
		{"", pay, `{}`, "[]"},
	} {
		var got []string
		for _, lost := range lostFields(tool(c.was), tool(c.now), []json.RawMessage{json.RawMessage(c.answer)}) {
			got = append(got, fmt.Sprint(lost.Path, " ", lost.Required))
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("from %s to %s with %s: got %v, want %s", c.was, c.now, c.answer, got, c.want)
		}
	}
}

func TestDifference(t *testing.T) {
	dotted := func(height int, dots ...image.Point) image.Image {
		picture := image.NewGray(image.Rect(0, 0, 200, height))
		for _, dot := range dots {
			picture.Set(dot.X, dot.Y, color.White)
		}
		return picture
	}
	clock, nextSecond, elsewhere := image.Pt(10, 10), image.Pt(14, 10), image.Pt(150, 10)
	for name, c := range map[string]struct {
		before, after []image.Image
		want          int
	}{
		"the same":             {[]image.Image{dotted(20, clock)}, []image.Image{dotted(20, clock)}, 0},
		"taller":               {[]image.Image{dotted(20)}, []image.Image{dotted(22)}, 400},
		"a clock":              {[]image.Image{dotted(20, clock), dotted(20)}, []image.Image{dotted(20, nextSecond)}, 0},
		"a clock and a change": {[]image.Image{dotted(20, clock), dotted(20)}, []image.Image{dotted(20, nextSecond, elsewhere)}, 1},
	} {
		got := 0
		if d := differenceOf(c.before, c.after); d != nil {
			got = len(d.changed)
		}
		if got != c.want {
			t.Errorf("%s: %d pixels changed, want %d", name, got, c.want)
		}
	}
}
