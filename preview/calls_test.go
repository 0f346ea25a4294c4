package preview_test

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/project"
	"mcpapp/preview"
	"mcpapp/preview/internal/session"
)

// A counted is a preview of a stdio server with one tool, "show", whose calls are logged.
type counted struct {
	*page
	dir string
	app mcptest.Script
}

func openCounted(t *testing.T, readOnly bool, faults map[string]mcptest.Fault, calls ...string) *counted {
	t.Helper()
	c := &counted{dir: t.TempDir(), app: script("<p>view</p>")}
	c.app.CallLog, c.app.Faults = filepath.Join(c.dir, "calls"), faults
	tool := c.app.Tools[0].(map[string]any)
	tool["inputSchema"] = json.RawMessage(`{"type": "object", "properties": {"limit": {"type": "integer", "default": 5}}}`)
	if readOnly {
		tool["annotations"] = map[string]bool{"readOnlyHint": true}
	}
	options := preview.Options{Target: preview.Target{Config: c.saveProject(t, `{"title": "only"}`)}, Calls: calls}
	write(t, c.dir, "app.json", c.app)
	c.page = open(t, options)
	return c
}

func (c *counted) saveProject(t *testing.T, arguments string) string {
	return write(t, c.dir, "mcpapp.json", map[string]any{
		"version":   1,
		"server":    map[string]any{"command": []string{os.Args[0], asServer, filepath.Join(c.dir, "app.json")}, "watch": []string{"app.json"}},
		"scenarios": []project.Scenario{{Name: "saved", Tool: "show", Arguments: json.RawMessage(arguments)}},
	})
}

// sent checks the arguments of all the calls that have reached the server.
func (c *counted) sent(want ...string) {
	c.t.Helper()
	log, _ := os.ReadFile(c.app.CallLog) // there is none before the first call
	if got := strings.Fields(strings.ReplaceAll(string(log), "show ", "")); strings.Join(got, " ") != strings.Join(want, " ") {
		c.t.Errorf("the server got %q, want %q", got, want)
	}
}

func (c *counted) press(press session.Press) *session.Call {
	c.t.Helper()
	press.Scenario.Tool = "show"
	return ask[*session.Call](c.page, "call", press)
}

// reach returns a call once its answers are at a stage.
func (c *counted) reach(call *session.Call, stage session.Stage) *session.Call {
	c.t.Helper()
	isThere := func(answer *session.Answer) bool { return answer == nil || answer.Stage == stage }
	c.until(func() bool {
		latest := c.calls[call.ID]
		return latest != nil && latest.Revision >= call.Revision && isThere(latest.Answer) && isThere(latest.TextAnswer)
	})
	return c.calls[call.ID]
}

func (c *counted) refresh(call *session.Call, textOnly bool) *session.Call {
	c.t.Helper()
	return ask[*session.Call](c.page, "refresh", session.Showing{Call: call.ID, TextOnly: textOnly})
}

// restart has the server restarted by an edit to it, or else by the button.
func (c *counted) restart(byEdit bool) {
	c.t.Helper()
	before := c.state.Server.Revision
	if byEdit {
		write(c.t, c.dir, "app.json", c.app)
	} else {
		c.post("restart", struct{}{})
	}
	c.until(func() bool { return c.state.Server.Revision > before && c.state.Server.Status == session.Ready })
}

func (c *counted) load() session.Opening {
	c.t.Helper()
	return ask[session.Opening](c.page, "open", struct{}{})
}

func TestAWriteOfTheCommandLineIsSentOnce(t *testing.T) {
	c := openCounted(t, false, nil, "show")
	c.sent()
	call := c.reach(c.load().Call, session.Answered)
	c.restart(true)
	for _, again := range []*session.Call{c.load().Call, c.refresh(call, false), c.refresh(call, true)} {
		if again.ID != call.ID || again.TextAnswer != nil || !strings.Contains(string(again.Answer.Result), "Three boats") {
			t.Errorf("the call is now %+v", again)
		}
		if again.Answer.Server == c.state.Server.Revision {
			t.Error("its result is not marked as an earlier server's")
		}
	}
	c.sent(`{"limit":5}`)
}

func TestAWriteIsSentOnlyByAPress(t *testing.T) {
	c := openCounted(t, false, nil)
	if opening := c.load(); opening.Call != nil || opening.Draft.Tool != "show" {
		t.Errorf("the page opens with %+v", opening)
	}
	if call := c.refresh(c.press(session.Press{Simulated: true}), false); call.Answer != nil {
		t.Errorf("a simulated call has the answer %+v", call.Answer)
	}
	c.sent()

	const long = `{"id":1234567890123456789}`
	for range 2 {
		call := c.reach(c.press(session.Press{Scenario: project.Scenario{Arguments: json.RawMessage(long)}}), session.Answered)
		if !strings.Contains(call.Scenario.ArgumentsText, "1234567890123456789") {
			t.Errorf("the page is given %s", call.Scenario.ArgumentsText)
		}
	}
	c.sent(long, long)
}

func TestAnUnansweredWriteIsNotSentAgain(t *testing.T) {
	c := openCounted(t, false, map[string]mcptest.Fault{"tools/call": mcptest.Hang})
	if first, second := c.press(session.Press{}), c.press(session.Press{}); first.ID != second.ID {
		t.Errorf("two presses made the calls %d and %d", first.ID, second.ID)
	}
}

func TestAReadFollowsItsServerAndItsScenarioExactlyAsSaved(t *testing.T) {
	c := openCounted(t, true, nil)
	call := c.reach(c.load().Call, session.Answered)
	c.refresh(call, false)
	c.sent(`{"title":"only"}`)

	c.restart(false)
	c.reach(c.refresh(call, false), session.Answered)
	c.saveProject(t, `{"title": "other"}`)
	c.until(func() bool { return strings.Contains(c.state.Scenarios[0].ArgumentsText, "other") })
	c.reach(c.refresh(call, false), session.Answered)
	c.refresh(call, false) // as a second tab would
	c.sent(`{"title":"only"}`, `{"title":"only"}`, `{"title":"other"}`)
}

func TestACallThatEndedTheServerWaitsForAnEdit(t *testing.T) {
	c := openCounted(t, true, map[string]mcptest.Fault{"tools/call": mcptest.Exit})
	call := c.reach(c.load().Call, session.Broken)
	c.restart(false)
	if again := c.refresh(call, false); again.Answer.ID != call.Answer.ID {
		t.Fatal("the button sent it again")
	}
	c.app.Faults = nil
	c.restart(true)
	c.reach(c.refresh(call, false), session.Answered)
}

func TestACancelledCallStaysCancelled(t *testing.T) {
	for stage, faults := range map[session.Stage]map[string]mcptest.Fault{session.Answered: nil, session.Sent: {"tools/call": mcptest.Hang}} {
		c := openCounted(t, true, faults)
		call := c.reach(c.load().Call, stage)
		c.post("cancel", session.Cancellation{Answer: call.Answer.ID})
		c.restart(true)
		if answer := c.refresh(call, false).Answer; answer.ID != call.Answer.ID || answer.Stage != session.Cancelled {
			t.Errorf("cancelled when %s, it now has %+v", stage, answer)
		}
	}
}

func TestAServerThatACancelledCallBlocksIsSaidNotToAnswer(t *testing.T) {
	t.Parallel()
	app := script("<p>view</p>")
	server := serveRemote(t, app)
	c := &counted{page: open(t, server.options)}
	app.Faults = map[string]mcptest.Fault{"tools/call": mcptest.Hang, "tools/list": mcptest.Hang}
	server.set(mcptest.Handler(app))
	call := c.reach(c.press(session.Press{}), session.Sent)
	c.post("cancel", session.Cancellation{Answer: call.Answer.ID})
	c.await(func(s state) bool { return s.Server.Silent })

	server.set(mcptest.Handler(script("<p>view</p>")))
	if c.restart(false); c.state.Server.Silent {
		t.Error("the new server is said not to answer")
	}
}

func TestCallsOfTheCommandLineQueue(t *testing.T) {
	c := openCounted(t, false, map[string]mcptest.Fault{"tools/call": mcptest.Hang}, "show", `show={"limit":1}`)
	second := c.load().Call
	first := c.reach(&session.Call{ID: second.ID - 1}, session.Sent)
	if stage := c.calls[second.ID].Answer.Stage; stage != session.Queued {
		t.Errorf("the second call is %s", stage)
	}
	c.post("cancel", session.Cancellation{Answer: first.Answer.ID})
	c.reach(second, session.Sent)
}

func TestTheHistoryIsBoundedAndCanBeCleared(t *testing.T) {
	c := &counted{page: open(t, preview.Options{Demo: true})}
	var last *session.Call
	for range 60 {
		last = c.press(session.Press{Simulated: true})
	}
	if c.reach(last, session.Answered); len(c.calls) != 50 || c.calls[10] != nil {
		t.Errorf("the history has %d calls", len(c.calls))
	}
	c.post("clear", session.Showing{Call: 30})
	c.until(func() bool { return len(c.calls) == 1 && c.calls[30] != nil })
}

func TestTheFirstSaveCreatesTheProjectFile(t *testing.T) {
	remote := httptest.NewServer(mcptest.Handler(script("<p>view</p>")))
	t.Cleanup(remote.Close)
	const secret = "s3cret-harbour-key"
	canned := project.Scenario{View: "my view.html", Result: json.RawMessage(`{"content": []}`)}
	for name, c := range map[string]struct {
		target   preview.Target
		scenario project.Scenario
	}{
		"a command": {preview.Target{Command: []string{os.Args[0], asServer, "app.json"}}, project.Scenario{Tool: "show"}},
		"a URL":     {preview.Target{URL: remote.URL, Headers: []string{"X-Key: " + secret}}, project.Scenario{Tool: "show"}},
		"files":     {preview.Target{Files: []string{"other.html", "my view.html"}}, canned},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			t.Chdir(dir)
			write(t, dir, "app.json", script("<p>view</p>"))
			write(t, dir, "other.html", "<p>other</p>")
			write(t, dir, "my view.html", "<p>mine</p>")
			p := open(t, preview.Options{Target: c.target})
			for _, c.scenario.Name = range []string{"first", "second"} {
				ask[struct{}](p, "scenarios", c.scenario)
			}
			if saved, err := os.ReadFile("mcpapp.json"); err != nil || strings.Contains(string(saved), secret) {
				t.Fatalf("the file is %s, %v", saved, err)
			}
			p.await(func(s state) bool { return len(s.Scenarios) == 2 && s.ProjectFile == "mcpapp.json" })

			for _, target := range []preview.Target{c.target, {}} {
				next := open(t, preview.Options{Target: target})
				scenarios := next.await(func(state) bool { return true }).Scenarios
				if len(scenarios) != 2 {
					t.Fatalf("the next preview of %+v has %+v", target, scenarios)
				}
				if _, view := next.post("view", session.ViewRequest{View: scenarios[1].View, Host: "spec"}); c.scenario.View != "" && !strings.Contains(view, "mine") {
					t.Errorf("the scenario's view is %s", view)
				}
			}
		})
	}
}

func TestASaveLeavesAnotherProjectsFileAlone(t *testing.T) {
	const other = `{"version": 1, "server": {"command": ["other"]}}`
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, dir, "mcpapp.json", other)
	p := open(t, serveRemote(t, script("<p>view</p>")).options)
	ask[struct{}](p, "scenarios", project.Scenario{Name: "first", Tool: "show"})
	p.await(func(s state) bool { return len(s.Scenarios) == 1 })
	if saved, _ := os.ReadFile("mcpapp.json"); string(saved) != other {
		t.Errorf("the file is now %s", saved)
	}
}

func TestALoneViewNeedsNoURIForItsScenario(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, dir, "view.html", "<p>view</p>")
	write(t, dir, "mcpapp.json", `{"version": 1, "views": [{"out": "view.html"}]}`)
	p := open(t, preview.Options{})
	ask[struct{}](p, "scenarios", project.Scenario{Name: "calm", View: "view.html", Result: json.RawMessage(`{"content": []}`)})
	p.await(func(s state) bool { return len(s.Scenarios) == 1 && s.Scenarios[0].View == "view.html" })
}

func TestAScenarioThatLintWouldRefuseIsNotSaved(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, dir, "app.json", script("<p>view</p>"))
	p := open(t, preview.Options{Target: preview.Target{Command: []string{os.Args[0], asServer, "app.json"}}})
	ask[struct{}](p, "open", struct{}{}) // which waits for the server
	for rest, want := range map[string]string{
		`"steps": [{"expectCall": "shw"}]`: "no tool named",
		`"stubs": {"show": {"text": ""}}`:  "a stub needs",
		`"steps": [{"press": "Entr"}]`:     "no key named",
	} {
		_, answer := p.post("scenarios", json.RawMessage(`{"name": "n", "tool": "show", `+rest+`}`))
		if _, err := os.Stat("mcpapp.json"); err == nil || !strings.Contains(answer, want) {
			t.Errorf("%s: got %s, and for the file %v", rest, answer, err)
		}
	}
}
