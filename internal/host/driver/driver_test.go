package driver_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/driver/drivertest"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// rooms says in its first line what last happened to it.
const rooms = `<!doctype html>
<p id="said">Waiting</p>
<button onclick="say('Saved')">Save</button>
<button onclick="say('First')">Open</button>
<button onclick="say('Second')">Open</button>
<button onclick="call('find')">Find</button>
<button onclick="call('book')">Book</button>
<select id="floor" onchange="say('Floor ' + value)"><option value="0">Ground<option value="9">Top</select>
<input id="nights" type="range" max="10" value="1" oninput="say(value + ' nights')">
<script>
  const say = (text) => (said.textContent = text);
  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  const call = (name) => { say("Asking"); post({ id: name, method: "tools/call", params: { name } }); };
  addEventListener("message", ({ data: { id, method, params, result } }) => {
    if (id === "hello") post({ method: "ui/notifications/initialized" });
    else if (method === "ui/notifications/tool-result") say(params.content[0].text);
    else if (result) say(result.isError ? "Failed" : result.content[0].text);
  });
  post({ id: "hello", method: "ui/initialize", params: { protocolVersion: "2026-01-26", appInfo: { name: "rooms", version: "1" }, appCapabilities: {} } });
</script>`

func textResult(text string) json.RawMessage {
	return json.RawMessage(`{"content":[{"type":"text","text":"` + text + `"}]}`)
}

func mountOptions() driver.MountOptions {
	tool := func(name string) protocol.Tool {
		return protocol.ParseTool([]byte(`{"name": "` + name + `", "inputSchema": {"type": "object"}}`))
	}
	return driver.MountOptions{
		HTML: rooms, Host: profile.Default(), Theme: "dark", Offline: true, Timeout: 30 * time.Second,
		Tools: []protocol.Tool{tool("show"), tool("find"), tool("book")}, Tool: tool("show"),
		Result: textResult("3 rooms"), Origin: record.Origin{Data: record.FromSample},
		LooksUnfinished: (*record.Screen).Blank,
		Answer: func(_ context.Context, r driver.Request) driver.Answer {
			if r.Params.Text("name") == "book" {
				return driver.Answer{Withheld: &diag.Obstacle{Reason: "it writes"}}
			}
			return driver.Answer{Result: textResult("Room 4")}
		},
	}
}

func mount(t *testing.T, tab *driver.Tab, options driver.MountOptions) *driver.View {
	t.Helper()
	view, err := tab.Mount(t.Context(), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func do(t *testing.T, view *driver.View, a action.Action) bool {
	t.Helper()
	done, err := view.Do(t.Context(), a, nil)
	if err != nil {
		t.Fatal(err)
	}
	return done
}

func click(name string) action.Action { return action.Action{Click: &action.Target{Name: name}} }

func said(screen *record.Screen) string {
	if screen == nil || len(screen.Lines) == 0 {
		return ""
	}
	return screen.Lines[0]
}

// TestDriver's parts share one tab, as the views of a lint do.
func TestDriver(t *testing.T) {
	tab, err := drivertest.Start(t).OpenTab(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	for _, part := range []struct {
		name string
		test func(*testing.T, *driver.Tab)
	}{
		{"mounting", testMounting},
		{"no handshake", testNoHandshake},
		{"actions", testActions},
		{"targets that name no one control", testMissedTargets},
		{"an answered request", testAnsweredRequest},
		{"a withheld request", testWithheldRequest},
		{"step IDs", testStepIDs},
	} {
		t.Run(part.name, func(t *testing.T) { part.test(t, tab) })
	}
}

func testMounting(t *testing.T, tab *driver.Tab) {
	view := mount(t, tab, mountOptions())
	run := view.Record()
	if !view.Usable() || run.Host != "spec" || run.Theme != "dark" || run.Tool != "show" || run.Data != record.FromSample || len(run.Steps) != 1 {
		t.Fatalf("got %+v", run)
	}
	if load := run.Steps[0]; load.ID != 0 || load.Action != nil || said(load.Screen) != "3 rooms" || load.Screen.Width != driver.Width {
		t.Errorf("got the step %+v, with the screen %+v", load, load.Screen)
	}
}

func testNoHandshake(t *testing.T, tab *driver.Tab) {
	options := mountOptions()
	options.HTML = "<!doctype html><p>Rooms"
	if view := mount(t, tab, options); view.Usable() || view.Record().Handshake.Greeted {
		t.Errorf("got %+v", view.Record())
	}
}

func testActions(t *testing.T, tab *driver.Tab) {
	for want, a := range map[string]action.Action{
		"Saved":    click("Save"),
		"Second":   {Click: &action.Target{Name: "Open", Nth: 2}},
		"Floor 9":  {Select: &action.Target{CSS: "#floor"}, Option: "Top"},
		"7 nights": {Fill: &action.Target{CSS: "#nights"}, With: new(action.Text("7"))},
	} {
		view := mount(t, tab, mountOptions())
		if !do(t, view, a) {
			t.Errorf("%s: nothing was done", want)
			continue
		}
		if step := view.Record().Steps[1]; said(step.Before) != "3 rooms" || said(step.Screen) != want || *step.Action != a || step.Control == nil {
			t.Errorf("%s: got the step %+v, which says %q", want, step, said(step.Screen))
		}
	}
}

func testMissedTargets(t *testing.T, tab *driver.Tab) {
	view := mount(t, tab, mountOptions())
	for name, target := range map[string]action.Target{
		"absent":             {Name: "Delete"},
		"ambiguous":          {Name: "Open"},
		"past the last":      {Name: "Open", Nth: 3},
		"only half matching": {Name: "Save", CSS: "select"},
	} {
		if do(t, view, action.Action{Click: &target}) || len(view.Record().Steps) != 1 || !view.Usable() {
			t.Errorf("%s: got %+v", name, view.Record())
		}
	}
}

func testAnsweredRequest(t *testing.T, tab *driver.Tab) {
	view := mount(t, tab, mountOptions())
	do(t, view, click("Find"))
	step := view.Record().Steps[1]
	if said(step.Interim) != "Asking" || said(step.Screen) != "Room 4" || step.Withheld != nil || !view.Usable() {
		t.Errorf("got the step %+v, which says %q and then %q", step, said(step.Interim), said(step.Screen))
	}
	if len(step.Exchanges) != 1 || step.Exchanges[0].Name != "find" || !strings.Contains(string(step.Exchanges[0].Answer), "Room 4") {
		t.Errorf("got the exchanges %+v", step.Exchanges)
	}
}

func testWithheldRequest(t *testing.T, tab *driver.Tab) {
	view := mount(t, tab, mountOptions())
	do(t, view, click("Book"))
	steps := view.Record().Steps
	if step := steps[1]; len(step.Withheld) != 1 || step.Withheld[0].Reason != "it writes" || said(step.Screen) != "Asking" {
		t.Errorf("got the step %+v, which says %q", step, said(step.Screen))
	}
	if len(steps) != 3 || steps[2].Action != nil || view.Usable() {
		t.Errorf("the refusal must have a step of its own, and end the mounting: got %+v", steps)
	}
}

func testStepIDs(t *testing.T, tab *driver.Tab) {
	view := mount(t, tab, mountOptions())
	for _, name := range []string{"Save", "Delete", "Find", "Save"} {
		do(t, view, click(name))
	}
	var done []string
	steps := view.Record().Steps
	for i, step := range steps {
		if i > 0 && step.ID <= steps[i-1].ID {
			t.Errorf("step %d follows step %d", step.ID, steps[i-1].ID)
		}
		if step.Action != nil {
			done = append(done, step.Action.Click.Name+" "+step.Control.Label+" "+said(step.Screen))
		}
	}
	if want := []string{"Save Save Saved", "Find Find Room 4", "Save Save Saved"}; !slices.Equal(done, want) {
		t.Errorf("got %q, want %q", done, want)
	}
}
