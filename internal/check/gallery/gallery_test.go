package gallery

import (
	"fmt"
	"strings"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

const (
	stripeKey = "sk_" + "live_0a1b2c3d4e5f6g7h8i9j"
	password  = "open/sesame"
)

// galleryOf returns that of a view with one result, and one finding that has its picture.
func galleryOf(t *testing.T, html, result string, load record.Step, hosts ...string) Gallery {
	t.Helper()
	parsed, err := protocol.ParseResult([]byte(result))
	if err != nil {
		t.Fatal(err)
	}
	selected, err := profile.Select(append(hosts, "spec"))
	if err != nil {
		t.Fatal(err)
	}
	album := &Album{Keep: true}
	if load.Screenshot, err = album.Save("show-light", []byte("picture")); err != nil {
		t.Fatal(err)
	}
	call := &facts.Call{Tool: new(facts.Tool), Arguments: []byte("{}"), Result: parsed}
	view := &facts.View{HTML: html, Calls: []*facts.Call{call}, Runs: []*record.Run{{Theme: "light", Steps: []record.Step{load}}}}
	album.AddSitting(view, Sitting{Call: call, Narrow: view.Runs})
	findings := []diag.Diagnostic{{Screenshot: load.Screenshot}}
	return New(&facts.App{Views: []*facts.View{view}}, findings, album, selected, strings.NewReplacer(password, "[redacted]").Replace)
}

func saying(text string) string {
	return fmt.Sprintf(`{"content": [{"type": "text", "text": %q}]}`, text)
}

func TestSecrets(t *testing.T) {
	showing := func(line string) record.Step { return record.Step{Screen: &record.Screen{Lines: []string{line}}} }
	for name, c := range map[string]struct {
		html, result string
		load         record.Step
		pictured     bool
	}{
		"none":                     {"<p>", saying("hello"), showing("hello"), true},
		"a key in the page":        {stripeKey, saying("it ends in " + stripeKey[14:]), showing("hello"), false},
		"in the result":            {"<p>", saying(stripeKey), showing("hello"), false},
		"in an answer":             {"<p>", saying(""), record.Step{Exchanges: []record.Exchange{{Answer: []byte(saying(stripeKey))}}}, false},
		"where the text is cut":    {"<p>", saying(strings.Repeat(" ", maxText-8) + password), showing("hello"), true},
		"a credential on screen":   {"<p>", saying(password), showing(password), false},
		"one behind an escape":     {"<p>", `{"content": [], "structuredContent": {"p": "open\/sesame"}}`, showing("hello"), true},
		"one in a context update":  {"<p>", saying(""), record.Step{Context: []byte(saying(password))}, true},
		"a key that the view made": {"<p>", saying(""), showing(stripeKey), false},
	} {
		g := galleryOf(t, c.html, c.result, c.load, "chatgpt")
		if text := fmt.Sprint(g.Exhibits[0].Inputs); strings.Contains(text, "open") || strings.Contains(text, "7h8i9j") {
			t.Errorf("%s: the model's input is %s", name, text)
		}
		for _, picture := range []Picture{g.Exhibits[0].Narrow[0], g.Evidence[0][0]} {
			if pictured := picture.PNG != nil; pictured != c.pictured {
				t.Errorf("%s: pictured: %v", name, pictured)
			}
		}
	}
}

func TestHostsThatGiveTheSameShareAnInput(t *testing.T) {
	const result = `{"content": [{"type": "text", "text": "Sunny"}, {"type": "image", "mimeType": "image/png", "data": "AAAA"}], "structuredContent": {"c": 21}}`
	g := galleryOf(t, "<p>", result, record.Step{}, "claude", "chatgpt")
	got := map[int]string{}
	for _, input := range g.Exhibits[0].Inputs {
		got[len(input.Hosts)] = fmt.Sprint(input.Parts, input.Withheld)
	}
	const content = "{the result's content Sunny\n\n[image image/png]}"
	if got[2] != "["+content+"] [the result's structuredContent]" || got[1] != "["+content+" {the result's structuredContent {\n  \"c\": 21\n}}] []" {
		t.Errorf("got %v", got)
	}
}
