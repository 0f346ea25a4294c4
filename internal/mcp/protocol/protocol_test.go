package protocol

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestToolLinks(t *testing.T) {
	for meta, want := range map[string]string{
		`{"ui": {"resourceUri": "ui://a"}, "ui/resourceUri": "ui://b"}`: "ui://a",
		`{"ui/resourceUri": "ui://b", "openai/outputTemplate": "c"}`:    "ui://b",
		`{"ui": {"resourceURI": "ui://a"}}`:                             "",
		`{"ui": {"resourceUri": 7}}`:                                    "",
		`[]`:                                                            "",
	} {
		if got := ParseTool([]byte(`{"_meta": ` + meta + `}`)).ResourceURI(); got != want {
			t.Errorf("%s links %q, want %q", meta, got, want)
		}
	}
}

func TestVisibility(t *testing.T) {
	for ui, want := range map[string][2]bool{
		`{}`:                        {true, true},
		`{"visibility": ["app"]}`:   {false, true},
		`{"visibility": ["model"]}`: {true, false},
		`{"visibility": []}`:        {false, false},
	} {
		tool := ParseTool([]byte(`{"_meta": {"ui": ` + ui + `}}`))
		if got := [2]bool{tool.VisibleTo(Model), tool.VisibleTo(App)}; got != want {
			t.Errorf("%s: visible to model and app: %v, want %v", ui, got, want)
		}
	}
}

func TestResultKeepsWhatWasSent(t *testing.T) {
	const raw = `{"z":9007199254740993,"structuredContent":null,"content":[{"type":"text","text":"one"},{"type":"hologram"},` +
		`{"type":"resource","resource":{"uri":"ui://v","text":"view"}},{"type":"resource","resource":{"uri":"a:b","text":"two"}}]}`
	result, err := ParseResult([]byte(raw))
	again, _ := json.Marshal(result)
	if err != nil || result.Text() != "one\ntwo" || result.StructuredContent != nil || string(again) != raw {
		t.Errorf("got text %q, JSON %s, error %v", result.Text(), again, err)
	}
	for _, malformed := range []string{`null`, `"text"`, `{"content": "text"}`, `{"content": ["text"]}`} {
		if _, err := ParseResult([]byte(malformed)); err == nil {
			t.Errorf("%s was accepted", malformed)
		}
	}
}

func TestResource(t *testing.T) {
	resource, err := ParseResource([]byte(`{"blob": "PHA+", "_meta": {"ui": {"csp": {"connectDomains": ["https://a", 1]}}}}`))
	ui := ParseUI(resource.Meta)
	if err != nil || resource.Body != "<p>" || !reflect.DeepEqual(ui.CSP.Connect, []string{"https://a"}) || ui.PrefersBorder != nil {
		t.Errorf("got %+v, %+v, %v", resource, ui, err)
	}
	if _, err := ParseResource([]byte(`{"blob": "<p>"}`)); err == nil {
		t.Error("a blob that is not base64 was accepted")
	}
}
