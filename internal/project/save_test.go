package project

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"mcpapp/internal/host/action"
)

func TestAddScenarioKeepsTheRestOfTheFile(t *testing.T) {
	const item = `{"name":"<a>","tool":"t"}`
	for _, test := range []struct{ before, after string }{
		{`{"version": 1}`, "{\"version\": 1,\n  \"scenarios\": [\n    ITEM\n  ]\n}"},
		{
			"{\r\n\t\"version\": 1, // one\r\n}\r\n",
			"{\r\n\t\"version\": 1, // one\r\n\t\"scenarios\": [\r\n\t\tITEM\r\n\t],\r\n}\r\n",
		},
		{
			"{\n  \"scenarios\": [],\n  \"version\": 1\n}\n",
			"{\n  \"scenarios\": [\n    ITEM\n  ],\n  \"version\": 1\n}\n",
		},
		{
			"// top\n{\n  \"version\": 1,\n  \"scenarios\": [\n    { \"tool\": \"a\" } // first\n  ]\n}\n",
			"// top\n{\n  \"version\": 1,\n  \"scenarios\": [\n    { \"tool\": \"a\" }, // first\n    ITEM\n  ]\n}\n",
		},
	} {
		inProject(t, test.before)
		if err := AddScenario(FileName, Scenario{Name: "<a>", Tool: "t"}); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(FileName)
		if want := strings.Replace(test.after, "ITEM", item, 1); string(got) != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if _, err := Load(FileName); err != nil {
			t.Error(err)
		}
	}
}

func TestAddScenarioNeverBreaksTheFile(t *testing.T) {
	const before = `{"version": 1}`
	inProject(t, before)
	for _, scenario := range []Scenario{
		{Name: "no tool"},
		{Tool: "t", Arguments: []byte("[]")},
		{Tool: "t", View: "ui://absent"},
		{Tool: "t", Steps: []action.Step{{}}},
		{Tool: "t", Steps: []action.Step{{Action: action.Action{Press: "Dead key"}}}},
	} {
		err := AddScenario(FileName, scenario)
		if after, _ := os.ReadFile(FileName); err == nil || string(after) != before {
			t.Errorf("%+v: error %v, file %s", scenario, err, after)
		}
	}
}

func TestAddScenarioGivesEachStepALine(t *testing.T) {
	const item = `{
      "tool": "t",
      "arguments": { "id": 12345678901234567890, "none": {} },
      "stubs": {
        "a": { "content": [] },
        "b": [{ "content": [] }, { "isError": true }],
        "c": {
          "content": [{ "type": "text", "text": "Booked Birch for Monday." }],
          "structuredContent": { "room": "birch" }
        }
      },
      "steps": [
        { "click": { "name": "<a>", "within": "b,c:d" } },
        { "fill": "Note", "with": "" }
      ]
    }`
	var scenario Scenario
	inProject(t, `{"version": 1}`)
	if err := errors.Join(json.Unmarshal([]byte(item), &scenario), AddScenario(FileName, scenario)); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(FileName); !strings.Contains(string(got), item) {
		t.Errorf("got\n%s\nwant in it\n%s", got, item)
	}
}
