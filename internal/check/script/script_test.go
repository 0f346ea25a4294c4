package script

import (
	"encoding/json"
	"strings"
	"testing"

	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func judgeIn(t *testing.T, host string) *Judge {
	t.Helper()
	found, err := profile.Lookup(host)
	if err != nil {
		t.Fatal(err)
	}
	return NewJudge(found)
}

// check fails unless a step holds and want is empty, or fails in words that have want.
func check(t *testing.T, j *Judge, step string, now Moment, want string) {
	t.Helper()
	got := ""
	if failure := j.Step(parse[action.Step](t, step), now); failure != nil {
		got = failure.Reason + "; " + failure.Help
	}
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s in %s: got %q, want %q", step, j.host.Name, got, want)
	}
}

func TestText(t *testing.T) {
	now := Moment{Text: []string{"Orders", "A-1002", "Refund pending", "Next page", "返金が完了しました"}}
	for step, want := range map[string]string{
		`{"expectText": "A-1002  Refund"}`: "",
		`{"expectText": "Refunded"}`:       `the nearest lines are "Refund pending", `,
		`{"expectText": "orders"}`:         `the nearest lines are "Orders", `,
		`{"expectText": "返金が失敗"}`:          `the nearest lines are "返金が完了しました", `,
		`{"expectNoText": "Refunded"}`:     "",
		`{"expectNoText": "pending"}`:      `the screen says "Refund pending"`,
	} {
		check(t, judgeIn(t, "spec"), step, now, want)
	}
}

func TestMisses(t *testing.T) {
	for _, c := range []struct{ step, miss, want string }{
		{`{"click": "Refnud"}`, `{"reason": "no control matches", "controls": ["Next", "Print", "Filter", "Refund"]}`, `the nearest controls are "Refund", `},
		{`{"click": "Open"}`, `{"reason": "2 controls match", "isAmbiguous": true, "controls": [{"name": "Open", "within": "A & B"}]}`, `one of them: {"name":"Open","within":"A & B"}`},
		{`{"select": "Reason", "option": "Damage"}`, `{"reason": "no such option", "options": ["Late", "Damaged"]}`, `options are "Damaged", "Late"`},
		{`{"drag": "Card", "to": "Dome"}`, `{"reason": "none", "isGoal": true, "controls": ["Card", "Done"]}`, `controls are "Done", `},
	} {
		check(t, judgeIn(t, "spec"), c.step, Moment{Miss: parse[*action.Miss](t, c.miss)}, c.want)
	}
}

func TestArgumentsAreASubset(t *testing.T) {
	run := parse[*record.Run](t, `{"steps": [{"exchanges": [{"method": "tools/call", "name": "refund",
		"arguments": {"id": "A-1", "sum": 5.0, "to": {"bank": "B", "iban": "X"}, "lines": [{"n": 1, "why": "late"}], "note": null}}]}]}`)
	for arguments, want := range map[string]string{
		`{}`: "", `{"sum": 5, "to": {"bank": "B"}, "lines": [{"n": 1}], "note": null}`: "",
		`{"id": "A-2"}`:         `id is "A-1", not "A-2"`,
		`{"sum": "5"}`:          `sum is 5, not "5"`,
		`{"to": {"bic": null}}`: "to.bic is missing",
		`{"id": {}}`:            `id is "A-1", not {}`,
		`{"lines": []}`:         `lines is [{"n":1,"why":"late"}], not []`,
		`{"lines": [{"n": 2}]}`: "lines[0].n is 1, not 2",
	} {
		check(t, judgeIn(t, "spec"), `{"expectCall": "refund", "arguments": `+arguments+`}`, Moment{Run: run}, want)
	}
}

func TestACallCountsUntilItIsExpected(t *testing.T) {
	j, now := judgeIn(t, "spec"), Moment{Run: parse[*record.Run](t, `{"steps": [{"exchanges": [{"method": "tools/call", "name": "refund"}]}]}`)}
	check(t, j, `{"expectCall": "cancel"}`, now, `has not called it; so far the view has called "refund"`)
	check(t, j, `{"expectNoCall": "refund", "arguments": {"id": 1}}`, now, "")
	check(t, j, `{"expectNoCall": "refund"}`, now, "called it with no arguments")
	check(t, j, `{"expectCall": "refund"}`, now, "")
	check(t, j, `{"expectNoCall": "refund"}`, now, "")
	check(t, j, `{"expectCall": "refund"}`, now, "since the last expectCall")
}

func TestEachHostGivesItsModelItsOwnParts(t *testing.T) {
	now := Moment{Run: parse[*record.Run](t, `{
		"result": {"content": [{"type": "text", "text": "In text"}], "structuredContent": {"said": "In \"d\u00e4ta\""}, "_meta": {"said": "In meta"}},
		"steps": [
			{"context": {"content": [{"type": "text", "text": "Old context"}]}, "messages": [{"content": [{"type": "text", "text": "A message"}]}]},
			{"context": {"content": [{"type": "text", "text": "New context"}]}}]}`)}
	for _, c := range []struct{ host, text, want string }{
		{"spec", "In text", ""},
		{"spec", "A message", ""},
		{"spec", "New context", ""},
		{"spec", "Old context", "the latest has replaced that"},
		{"spec", "In meta", "only in the result's _meta, which spec does not give"},
		{"spec", `In \"däta\"`, "only in the result's structuredContent"},
		{"spec", "New contest", `the nearest that the model has is "New context"`},
		{"chatgpt", `In \"däta\"`, ""},
		{"vscode", "In text", "only in the result's content, which vscode does not give"},
		{"goose", "New context", "only in a context update, which goose refuses"},
	} {
		check(t, judgeIn(t, c.host), `{"expectModel": "`+c.text+`"}`, now, c.want)
	}
}

func TestASecretIsMaskedBeforeItIsCut(t *testing.T) {
	line := strings.Repeat("key ", 26) + "ghp_" + "x7Kq2mZp9Lr4Tv8Wn3Yb6Hc1Jd5Fg0SaQe2U"
	check(t, judgeIn(t, "spec"), `{"expectNoText": "key"}`, Moment{Text: []string{line}}, "ghp_************…")
}
