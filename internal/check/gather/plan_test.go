package gather_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/app"
	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/record"
	"mcpapp/internal/project"
)

const (
	show        = "show_forecast"
	unannotated = `{"annotations": null}`
	needsCity   = `{"inputSchema": {"required": ["city"], "properties": {"city": {"type": "string"}}}}`
)

func scenario(tool, arguments string) project.Scenario {
	return project.Scenario{Tool: tool, Arguments: json.RawMessage(arguments)}
}

// logged returns an example's server, and a function that lists the calls that have reached it.
func logged(t *testing.T, e rules.Example) (gather.Input, func() []string) {
	return loggedUnder(t, app.Policy{}, e)
}

func loggedUnder(t *testing.T, policy app.Policy, e rules.Example) (gather.Input, func() []string) {
	script := checktest.Script(t, e)
	script.CallLog = filepath.Join(t.TempDir(), "calls")
	return checktest.ServeUnder(t, policy, script), func() []string {
		log, _ := os.ReadFile(script.CallLog)
		return strings.FieldsFunc(string(log), func(r rune) bool { return r == '\n' })
	}
}

func TestWhatIsCalled(t *testing.T) {
	for name, test := range map[string]struct {
		tool  string
		named []project.Scenario
		// want has the arguments of each call, or else help has some words of the way to one.
		want []string
		help string
	}{
		"read-only, so again without views": {want: []string{`{}`, `{}`}},
		"arguments from the schema": {
			tool: `{"inputSchema": {"required": ["city"], "properties": {"city": {"examples": ["Faro"]}}}}`,
			want: []string{`{"city":"Faro"}`, `{"city":"Faro"}`},
		},
		"an argument that nothing supplies": {tool: needsCity, want: []string{`{"city":"Lisbon"}`, `{"city":"Lisbon"}`}},
		"named, and so not also unasked":    {named: []project.Scenario{scenario(show, `{"days":2}`)}, want: []string{`{"days":2}`, `{"days":2}`}},
		"no annotations":                    {tool: unannotated, help: "--call-all"},
		"no annotations, named":             {tool: unannotated, named: []project.Scenario{{Tool: show}}, want: []string{`{}`}},
		"no annotations, named twice":       {tool: unannotated, named: []project.Scenario{{Tool: show}, {Tool: show}}, want: []string{`{}`}},
		"idempotent, named":                 {tool: `{"annotations": {"idempotentHint": true}}`, named: []project.Scenario{{Tool: show}}, want: []string{`{}`}},
		"named writes, in their order": {
			tool: unannotated, named: []project.Scenario{scenario(show, `{"day":2}`), scenario(show, `{"day":1}`)},
			want: []string{`{"day":2}`, `{"day":1}`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			in, calls := logged(t, rules.Example{Tool: test.tool})
			tool := checktest.Facts(t, in, test.named...).Tool(show)
			got := calls()
			for i := range got {
				got[i] = strings.TrimPrefix(got[i], show+" ")
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("it was called with %q, want %q", got, test.want)
			}
			if (tool.Unanswered == nil) != (test.help == "") || test.help != "" && !strings.Contains(tool.Unanswered.Help, test.help) {
				t.Errorf("got the obstacle %+v, want the help %q", tool.Unanswered, test.help)
			}
		})
	}
}

func TestNoFlagIsOfferedForAWriteWithoutAView(t *testing.T) {
	in, _ := logged(t, rules.Example{Others: `[{"name": "erase", "annotations": null}]`})
	if got := checktest.Facts(t, in).Tool("erase").Unanswered; got == nil || got.Flags != nil || got.Help != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAWrongNameStopsEveryCall(t *testing.T) {
	in, calls := logged(t, rules.Example{})
	_, err := gather.Everything(t.Context(), in, []project.Scenario{{Tool: show}, {Tool: "shwo"}})
	if err == nil || !strings.Contains(err.Error(), `no tool named "shwo"`) || len(calls()) > 0 {
		t.Errorf("got %v, after the calls %q", err, calls())
	}
}

func TestDeclarationsCallsNothing(t *testing.T) {
	in, calls := logged(t, rules.Example{})
	in.Project.Scenarios = []project.Scenario{{Tool: show}}
	known, err := gather.Declarations(t.Context(), in)
	if err != nil || known.Views[0].Page == nil || len(calls()) > 0 {
		t.Errorf("got %+v, %v, after the calls %q", known, err, calls())
	}
}

func TestACallKnowsWhereItsResultCameFrom(t *testing.T) {
	in, calls := logged(t, rules.Example{Tool: unannotated})
	in.Project.Scenarios = []project.Scenario{
		{Name: "canned", Tool: show, Result: json.RawMessage(`{"content": []}`)},
		{Name: "live", Tool: show},
	}
	sources := map[string]record.Source{}
	for _, call := range checktest.Facts(t, in).Views[0].Calls {
		sources[call.Scenario] = call.Source
	}
	if len(sources) != 2 || sources["canned"] != record.FromScenario || sources["live"] != record.FromServer || len(calls()) != 1 {
		t.Errorf("got %v, after the calls %q", sources, calls())
	}
}
