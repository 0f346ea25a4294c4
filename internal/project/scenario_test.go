package project

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"mcpapp/internal/diag"
)

func TestAMistakeInAStepIsPlaced(t *testing.T) {
	for step, want := range map[string]string{
		`{"clik": "Next"}`:                           `unknown key "clik"; did you mean "click"?`,
		`{}`:                                         "needs a key that says what it does; one of click, ",
		`"Next"`:                                     "must be of type object, not string",
		`{"click": "A", "expectText": "B"}`:          `has both "click" and "expectText"`,
		`{"fill": "Filter"}`:                         `needs a "with"`,
		`{"click": "A", "option": "B"}`:              `needs a "select"`,
		`{"click": " "}`:                             `"click" is empty`,
		`{"click": {}}`:                              `"click" is empty`,
		`{"click": 3}`:                               "must be of type string or object, not number",
		`{"click": {"nth": 0}}`:                      `"nth" cannot be 0; write a whole number from 1`,
		`{"host": {"width": 380.5}}`:                 `"width" cannot be 380.5`,
		`{"host": {"theme": "Dark"}}`:                `did you mean "dark"?`,
		`{"expectControl": "A", "is": "ticked"}`:     `"is" cannot be "ticked"`,
		`{"press": "Shift+Entr"}`:                    `no key named "Entr"; did you mean "Enter"?`,
		`{"click": "A", "arguments": {"id": "A-1"}}`: `"arguments" goes only with`,
	} {
		inProject(t, "{\"version\": 1, \"scenarios\": [{\"tool\": \"t\", \"steps\": [\n{\"click\": \"Open\"},\n"+step+"\n]}]}")
		_, err := Load(FileName)
		if err == nil {
			t.Errorf("%s was taken", step)
		} else if d := diag.From(err)[0]; d.Line != 3 || !strings.Contains(d.Message+"; "+d.Help, want) {
			t.Errorf("%s: line %d: %s; %s\nwant %s", step, d.Line, d.Message, d.Help, want)
		}
	}
}

func TestStepsFromAFlag(t *testing.T) {
	const steps = `[{"fill":"Note","with":""},{"drag":{"css":"#a"},"to":"Done"},{"press":"Control++"}]`
	t.Chdir(t.TempDir())
	if err := os.WriteFile("my steps.json", []byte("\uFEFF// Saved on Windows.\r\n"+steps+"\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for flag, line := range map[string]int{steps: 1, "@my steps.json": 2} {
		s, err := Scenario{}.WithSteps(flag)
		if written, _ := json.Marshal(s.Steps); err != nil || string(written) != steps || s.StepPlace(1).Line != line {
			t.Errorf("%s: got %s at line %d, %v", flag, written, s.StepPlace(1).Line, err)
		}
	}
	for flag, want := range map[string]string{`{"click": "A"}`: "must be of type array", "@absent.json": "cannot read absent.json", `[{click: 1}]`: "invalid"} {
		if _, err := (Scenario{}).WithSteps(flag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", flag, err, want)
		}
	}
}
