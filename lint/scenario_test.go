package lint_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

const (
	ordersResult = `{"content": [{"type": "text", "text": "A-1001, A-1002"}], "structuredContent": {"orders": [{"id": "A-1001"}, {"id": "A-1002"}]}}`
	refundStub   = `{"content": [], "structuredContent": {"ok": true}}`
	refundSteps  = `{"click": {"name": "Refund", "within": "A-1002"}}, {"select": "Reason", "option": "Damaged"}, {"click": "Confirm"}`
)

// ordersProject returns a project with a scenario on each line from the second on, and the file in which its server logs calls.
func ordersProject(t *testing.T, scenarios ...string) (target lint.Target, callLog string) {
	t.Helper()
	script := checktest.Script(t, rules.Example{
		Result: ordersResult, View: ordersView(t),
		Others: `[{"name": "refund", "annotations": {"readOnlyHint": false}, "result": ` + refundStub + `,
			"outputSchema": {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}}]`,
	})
	return projectFor(t, script, scenarios)
}

func ordersView(t *testing.T) string {
	t.Helper()
	view, err := os.ReadFile("testdata/orders.html")
	if err != nil {
		t.Fatal(err)
	}
	return string(view)
}

func projectFor(t *testing.T, script mcptest.Script, scenarios []string) (target lint.Target, callLog string) {
	t.Helper()
	dir := t.TempDir()
	script.CallLog, target.Config = filepath.Join(dir, "calls"), filepath.Join(dir, "mcpapp.json")
	writeFile(t, target.Config, fmt.Sprintf("{\"version\": 1, \"server\": {\"url\": %q}, \"scenarios\": [\n%s]}", overHTTP(t, script).URL, strings.Join(scenarios, ",\n")))
	return target, script.CallLog
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func scenario(name, more, steps string) string {
	return fmt.Sprintf(`{"name": %q, "tool": "show_forecast", %s "steps": [%s]}`, name, more, strings.ReplaceAll(steps, "\n", " "))
}

func callsOf(tool, callLog string) int {
	calls, _ := os.ReadFile(callLog) // there is none until the first call
	return strings.Count("\n"+string(calls), "\n"+tool)
}

func needBrowser(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
}

func TestScenarios(t *testing.T) {
	needBrowser(t)
	stubs := `"stubs": {"refund": [{"isError": true, "content": []}, ` + refundStub + `]},`
	target, callLog := ordersProject(t,
		scenario("holds", stubs, `{"fill": "Filter", "with": 1002}, {"expectNoText": "A-1001"}, {"expectNoCall": "refund"},
			`+refundSteps+`, {"expectText": "That failed"}, `+refundSteps+`, {"expectText": "Refunded"},
			{"expectCall": "refund", "arguments": {"id": "A-1002", "reason": "Damaged"}},
			{"click": "Filter"}, {"press": "Shift+Enter"}, {"expectText": "Saved later"}, {"expectNoText": "Refunded"}, {"expectControl": "Filter", "is": "enabled"},
			{"drag": "Card", "to": "Done"}, {"expectText": "Card dropped"}, {"drag": "Chip", "to": "Done"}, {"expectText": "Chip dropped"},
			{"host": {"locale": "de-DE", "width": 700}}, {"expectText": "de-DE at 700"}`),
		scenario("one host's model", "", refundSteps+`, {"expectModel": "Refunded: A-1002"}`),
		scenario("several", "", `{"click": "Refund"}, {"click": "Never reached"}`),
		scenario("covered", "", `{"click": {"name": "Refund", "nth": 1}}, {"fill": "Filter", "with": "A"}`),
		scenario("another row", "", `{"fill": "Filter", "with": "1001"}, {"click": {"name": "Refund", "within": "A-1002"}}`),
		scenario("a passing notice", stubs, refundSteps+`, {"expectNoText": "That failed"}`),
	)
	var got []string
	report := mustLint(t, lint.Options{Target: target, Hosts: []string{"spec", "goose", "copilot"}})
	if skipped := fmt.Sprint(report.Skipped); !strings.Contains(skipped, "Copilot tells a view of no change") {
		t.Errorf("the steps from a change of locale on are not skipped in Copilot: %s", skipped)
	}
	for _, f := range report.Findings {
		if f.Rule == "expectation" {
			got = append(got, fmt.Sprintf("%d %s %v: %s; %s", f.Line, f.Severity, f.Hosts, f.Message, f.Help))
		}
	}
	want := []string{
		`3 error [goose]: step 4, expect the model to know "Refunded: A-1002", fails: it is only in a context update, which goose refuses`,
		`4 error []: step 1, click "Refund", fails: 2 controls match; name one of them: {"name":"Refund","within":"A-1001"}, {"name":"Refund","within":"A-1002"}`,
		`5 error []: step 2, fill "Filter" with "A", fails: it is covered by dialog#ask`,
		`6 error []: step 2, click "Refund" in "A-1002", fails: no control matches; the nearest controls are "Refund"`,
		`7 error []: step 4, expect no text "That failed", fails: the screen says "That failed"`,
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if n := callsOf("refund", callLog); n > 0 {
		t.Errorf("%d writes reached the server", n)
	}
}

func TestAnAllowedWriteIsSentForEachStepAndNotForEachHost(t *testing.T) {
	needBrowser(t)
	// These are the very steps that exploring takes, which then gets the answer replayed.
	steps := `{"click": {"name": "Refund", "nth": 1}}, {"select": "Reason", "option": "Damaged"}, {"click": "Confirm"}`
	target, callLog := ordersProject(t, scenario("twice", "", steps+","+steps), scenario("left out", "", `{"expectText": "Absent"}`))
	report := mustLint(t, lint.Options{Target: target, Hosts: []string{"spec", "claude"}, AllowCalls: []string{"refund"}, Scenarios: []string{"twice"}})
	calls, _ := os.ReadFile(callLog)                                              // an absent log fails the count
	if n := callsOf("refund", callLog); n < 2 || n > 3 || !report.Passed(false) { // exploring may also leave the reason as it is
		t.Errorf("the calls are\n%s\nand the findings %v", calls, report.Findings)
	}
}

func TestAWriteWithARandomKeyIsNotSentForEachMounting(t *testing.T) {
	needBrowser(t)
	target, callLog := projectFor(t, checktest.Script(t, rules.Example{
		View: `<button id="pay">Pay</button>
			<script>pay.onclick = () => app.callServerTool({ name: "pay", arguments: { key: Math.random() } })</script>`,
		Others: `[{"name": "pay", "annotations": {"readOnlyHint": false}, "result": {"content": []}}]`,
	}), []string{scenario("s", "", `{"click": "Pay"}`)})
	mustLint(t, lint.Options{Target: target, Hosts: []string{"all"}, AllowCalls: []string{"pay"}})
	if n := callsOf("pay", callLog); n != 2 {
		t.Errorf("it was sent %d times, want once for the step and once in exploring", n)
	}
}

func TestAStepThatAPersonCouldNotTakeFails(t *testing.T) {
	needBrowser(t)
	view := `<p>B-7 has gone</p>
		<div><div class="card"><b>A-1</b></div><div class="card"><b>A-10</b><button>Pay</button></div><div class="card"><b>A-11 (new)</b><button>Open</button></div></div>
		<input aria-label="Total" value="5" readonly> <input aria-label="Day" type="date">
		<select aria-label="Size"><option>S</option><option disabled>M</option></select>`
	steps := [][2]string{
		{`{"click": {"name": "Open", "within": "A-11 (new)"}}, {"fill": "Day", "with": "2030-01-02"}, {"click": {"name": "Pay", "nth": 9}}`, "step 3, .* only 1 control matches"},
		{`{"click": {"name": "Pay", "within": "A-1"}}`, "no control matches"},
		{`{"click": {"name": "Pay", "within": "B-7"}}`, "no control matches"},
		{`{"fill": "Total", "with": 6}`, "it is read-only"},
		{`{"fill": "Day", "with": "tomorrow"}`, "no value for an input of type date"},
		{`{"select": "Size", "option": "M"}`, "that option is disabled"},
	}
	var scenarios []string
	for _, step := range steps {
		scenarios = append(scenarios, scenario(step[1], "", step[0]))
	}
	target, _ := projectFor(t, checktest.Script(t, rules.Example{View: view}), scenarios)
	findings := mustLint(t, lint.Options{Target: target}).Findings
	for i, step := range steps {
		isIt := func(f diag.Diagnostic) bool {
			return f.Line == i+2 && regexp.MustCompile(step[1]).MatchString(f.Message)
		}
		if !slices.ContainsFunc(findings, isIt) {
			t.Errorf("%s does not fail with %q: %v", step[0], step[1], findings)
		}
	}
}

func TestStepsFailInAViewThatDoesNotStart(t *testing.T) {
	needBrowser(t)
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "view.html"), `<!doctype html><title>Idle</title><p>Idle</p>`)
	writeFile(t, filepath.Join(dir, "mcpapp.json"), `{"version": 1, "views": [{"out": "view.html", "uri": "ui://view"}],
		"scenarios": [{"view": "ui://view", "result": {"content": []}, "steps": [{"expectText": "Idle"}]}]}`)
	got, err := lint.Play(t.Context(), lint.PlayOptions{Target: lint.Target{Config: filepath.Join(dir, "mcpapp.json")}})
	if err != nil || len(got.Steps) != 2 || got.Steps[1].Failure != "the view has not finished its handshake" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPlayRefusesBeforeItWrites(t *testing.T) {
	needBrowser(t)
	target, callLog := ordersProject(t)
	for want, opts := range map[string]lint.PlayOptions{
		"shows no view":              {Target: target, Call: "refund"},
		`did you mean "failed-call"`: {Target: target, Variation: "faild-call:refund"},
		"cannot write":               {Target: target, Screenshots: target.Config},
	} {
		_, err := lint.Play(t.Context(), opts)
		if err == nil {
			t.Fatalf("%+v was taken", opts)
		}
		if d := diag.From(err)[0]; !strings.Contains(d.Message+d.Help, want) || callsOf("", callLog) > 1 {
			t.Errorf("%s; %s\nwant %s, and no call", d.Message, d.Help, want)
		}
	}
}

func TestAMistakeInAScenarioComesBeforeAnyCall(t *testing.T) {
	for mistake, want := range map[string]string{
		scenario("s", "", `{"expectCall": "refnud"}`):                                                `no tool named "refnud"; did you mean "refund"?`,
		scenario("s", `"stubs": {"refunds": `+refundStub+`},`, ""):                                   `no tool named "refunds"`,
		scenario("s", `"stubs": {"refund": {"ok": true}},`, ""):                                      `a stub needs "content" or "structuredContent"`,
		scenario("s", `"stubs": {"refund": {"content": []}},`, ""):                                   "has no structuredContent",
		scenario("s", `"stubs": {"refund": [{"content": [], "structuredContent": {"ok": 1}}]},`, ""): "structuredContent.ok breaks the outputSchema",
		`{"tool": "refund", "steps": [{"click": "Yes"}]}`:                                            `"refund" has no view`,
	} {
		target, callLog := ordersProject(t, `{"tool": "refund"}`, mistake)
		_, err := lint.Run(t.Context(), lint.Options{Target: target, NoBrowser: true})
		if err == nil {
			t.Errorf("%s was taken", mistake)
		} else if d := diag.From(err)[0]; d.Line != 3 || !strings.Contains(d.Message+"; "+d.Help, want) || callsOf("", callLog) > 1 {
			t.Errorf("line %d: %s; %s\nwant %s, and no call", d.Line, d.Message, d.Help, want)
		}
	}
}

func TestStepsThatWereNotTakenDoNotPass(t *testing.T) {
	target, _ := ordersProject(t, scenario("s", "", `{"expectText": "A-1001"}`))
	report := mustLint(t, lint.Options{Target: target, NoBrowser: true})
	if !slices.ContainsFunc(report.Skipped, func(s lint.Skip) bool { return s.Check == "expectation" }) {
		t.Errorf("without a browser, only these are skipped: %v", report.Skipped)
	}
	refusing := checktest.Script(t, rules.Example{})
	refusing.Results = nil
	target, _ = projectFor(t, refusing, []string{scenario("s", "", `{"expectText": "Lisbon"}`)})
	report = mustLint(t, lint.Options{Target: target, NoBrowser: true})
	if f := report.Findings; len(f) != 1 || f[0].Line != 2 || !strings.Contains(f[0].Message, "could not be taken, since its call was refused") {
		t.Errorf("for a call that is refused, the findings are %v", f)
	}
}

func TestPlayTellsEachStep(t *testing.T) {
	needBrowser(t)
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "orders.html"), checktest.Page(ordersView(t)))
	writeFile(t, filepath.Join(dir, "mcpapp.json"), `{"version": 1, "views": [{"out": "orders.html", "uri": "ui://orders"}],
		"scenarios": [{"name": "no server", "view": "ui://orders", "result": `+ordersResult+`, "stubs": {"refund": `+refundStub+`}}]}`)
	got, err := lint.Play(t.Context(), lint.PlayOptions{
		Target: lint.Target{Config: filepath.Join(dir, "mcpapp.json")}, Steps: "[" + refundSteps + "]", Offline: true, Screenshots: dir,
	})
	if err != nil || len(got.Steps) != 4 || !got.Passed() {
		t.Fatalf("got %+v, %v", got, err)
	}
	load, opened, last := got.Steps[0], got.Steps[1], got.Steps[3]
	if want := "searchbox \"Filter\"\nitem: A-1001 | button \"Refund\"\nitem: A-1002 | button \"Refund\"\nOpen\nCard\nclickable \"Chip\"\nDone"; load.Screen != want || load.Step != nil {
		t.Errorf("the first screen is\n%s\nwant\n%s", load.Screen, want)
	}
	if want := "dialog \"Refund\":\n  Reason\n  combobox \"Reason\" = \"Late\" of Late, Damaged\n  button \"Confirm\""; !strings.Contains(opened.Screen, want) {
		t.Errorf("the second screen is\n%s\nwant\n%s", opened.Screen, want)
	}
	calls, _ := json.Marshal(last.Calls) // they were read from JSON
	if want := `[{"tool":"refund","arguments":{"id":"A-1002","reason":"Damaged"},"answeredBy":"stub"}]`; string(calls) != want {
		t.Errorf("the calls are %s", calls)
	}
	if want := "result: A-1001, A-1002\ncontext: Refunded: A-1002"; last.Model != want || got.Data != record.FromScenario {
		t.Errorf("the model has %q, from %s", last.Model, got.Data)
	}
	if !slices.Equal(last.Console, []string{`log: refunded {"ok":true}`}) || len(last.Requests) != 1 {
		t.Errorf("the console has %q, and the requests are %v", last.Console, last.Requests)
	}
	if _, err := os.Stat(last.Screenshot); err != nil || !strings.HasSuffix(last.Screenshot, "-03-click.png") {
		t.Errorf("the picture is %q: %v", last.Screenshot, err)
	}
}
