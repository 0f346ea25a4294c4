package preview_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/preview"
)

func TestAPortInUseIsRefusedWithAWayOut(t *testing.T) {
	taken := open(t, preview.Options{Demo: true}).address.Port()
	port, _ := strconv.Atoi(taken)
	err := preview.Run(t.Context(), preview.Options{Demo: true, Port: port})
	if d := diag.From(err)[0]; !strings.Contains(d.Message, "cannot listen on port "+taken) || !strings.Contains(d.Help, "--port 0") {
		t.Errorf("got %+v", d)
	}
}

func TestThePageStartsWithTheProjectsFirstHost(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "view.html", "<p>view</p>")
	config := write(t, dir, "mcpapp.json", `{"version": 1, "views": [{"out": "view.html"}], "lint": {"hosts": ["vscode", "claude"]}}`)
	p := open(t, preview.Options{Target: preview.Target{Config: config}})
	if host := p.await(func(state) bool { return true }).Host; host != "vscode" {
		t.Errorf("got %s", host)
	}
}

func TestScenariosSavedAtOnceAreEachKeptOnce(t *testing.T) {
	const saves = 20
	dir := t.TempDir()
	write(t, dir, "view.html", "<p>view</p>")
	config := write(t, dir, "mcpapp.json", `{"version": 1, "views": [{"out": "view.html"}]}`)
	p := open(t, preview.Options{Target: preview.Target{Config: config}})
	var saving sync.WaitGroup
	for i := range 2 * saves {
		saving.Go(func() { p.post("scenarios", project.Scenario{Name: strconv.Itoa(i / 2), Tool: "show"}) })
	}
	saving.Wait()
	if saved, err := project.Load(config); err != nil || len(saved.Scenarios) != saves {
		t.Errorf("got %+v, %v", saved, err)
	}
}
