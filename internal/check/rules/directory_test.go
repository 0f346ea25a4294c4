package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/driver/drivertest"
	"mcpapp/internal/host/record"
)

func TestClaudesDirectory(t *testing.T) {
	other := func(keys string) app {
		return app{Submit: "claude", Tool: `{"title": "Forecast"}`, Others: `[{"description": "Finds the wind in a city.", ` + keys + `}]`}
	}
	const wind = `"name": "get_wind", "title": "Wind", `
	const write = wind + `"annotations": {"destructiveHint": true}, `
	checkVerdicts(t, map[string]verdict{
		"a title among the annotations": {other(`"name": "get_wind", "annotations": {"title": "Wind", "readOnlyHint": true}`), nil},
		"a write that says so":          {other(wind + `"annotations": {"destructiveHint": false}`), nil},
		"a write with no hint":          {other(wind + `"annotations": {"readOnlyHint": false}`), want("error directory: see https://claude.com/")},
		"64 characters":                 {other(fmt.Sprintf(`"title": "Wind", "name": %q`, strings.Repeat("w", 64))), nil},
		"65 characters":                 {other(fmt.Sprintf(`"title": "Wind", "name": %q`, strings.Repeat("w", 65))), want("error directory: 65 characters")},
		"any HTTP method": {
			other(write + `"inputSchema": {"type": "object", "properties": {"verb": {"enum": ["GET", "post"]}}}`), want(`error directory: "verb" takes HTTP methods`),
		},
		"GET or DELETE": {
			other(write + `"inputSchema": {"type": "object", "properties": {"method": {"enum": ["GET", "DELETE"]}}}`), want("error directory: takes HTTP methods"),
		},
		"actions that are no methods": {other(write + `"inputSchema": {"type": "object", "properties": {"action": {"enum": ["get", "delete"]}}}`), nil},
		"a search by method":          {other(wind + `"inputSchema": {"type": "object", "properties": {"method": {"enum": ["GET", "POST"]}}}`), nil},
		"not submitted":               {app{Tool: `{"title": null}`}, nil},
	})
}

func TestChatGPTsDirectory(t *testing.T) {
	const (
		hints    = `"annotations": {"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false}`
		schema   = `"outputSchema": {"type": "object"}`
		deployed = `{"_meta": {"ui": {"csp": {}}, "openai/widgetDomain": "https://forecast.a.test"}}`
		file     = `"download_url": {}, "file_id": {}, "mime_type": {}, "file_name": {}`
	)
	tool := func(keys ...string) app {
		return app{Submit: "chatgpt", Tool: "{" + strings.Join(keys, ", ") + "}", Resource: deployed}
	}
	meta := func(key string) string { return `"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, ` + key + `}` }
	photo := func(required string) app {
		return tool(hints, schema, meta(`"openai/fileParams": ["photo"]`),
			`"inputSchema": {"type": "object", "properties": {"photo": {"type": "object", "properties": {`+file+`}, "required": [`+required+`]}}}`)
	}
	view := func(resource string) app {
		return app{Submit: "chatgpt", Tool: tool(hints, schema).Tool, Resource: resource}
	}
	checkVerdicts(t, map[string]verdict{
		"ready":           {tool(hints, schema), nil},
		"hints left out":  {tool(schema), want("error directory: does not state destructiveHint or openWorldHint")},
		"no outputSchema": {tool(hints), want("warning directory: has no outputSchema")},
		"a long status": {
			tool(hints, schema, meta(`"openai/toolInvocation/invoked": "`+strings.Repeat("é", 65)+`"`)), want("error directory: has 65 characters"),
		},
		"a file":                     {photo(`"file_id", "download_url"`), nil},
		"a file that requires more":  {photo(`"file_id", "download_url", "file_name"`), want("error directory: is not that of a file")},
		"a file that is no argument": {tool(hints, schema, meta(`"openai/fileParams": ["photo"]`)), want("error directory: no argument")},
		"OpenAI's keys alone":        {view(`{"_meta": {"openai/widgetCSP": {}, "openai/widgetDomain": "https://a.test"}}`), nil},
		"nothing declared":           {view(`{"_meta": null}`), want("error directory: declares no CSP", "error directory: has no domain")},
	})
}

func TestADirectoryWantsAPublicServerThatAnyoneCanLogInTo(t *testing.T) {
	claude, _ := directory.Lookup("Claude")
	for _, test := range []struct {
		server         facts.Server
		finding, skips string
	}{
		{facts.Server{URL: "https://a.test/mcp"}, "", ""},
		{facts.Server{URL: "http://a.test/mcp"}, "is not HTTPS", ""},
		{facts.Server{URL: "http://localhost:3000/mcp"}, "", "this one is local"},
		{facts.Server{URL: "https://192.168.1.20/mcp"}, "private network", ""},
		{facts.Server{}, "", "this one is local"},
		{facts.Server{URL: "https://a.test/mcp", WantsOwnKey: true}, "no working OAuth", ""},
	} {
		got := rules.Check(&facts.App{Server: &test.server}, rules.Settings{}.Submitting(claude))
		for wanted, words := range map[*string]string{&test.finding: fmt.Sprint(got.Findings), &test.skips: fmt.Sprint(got.Skipped)} {
			if !strings.Contains(words, *wanted) || *wanted == "" && words != "[]" {
				t.Errorf("%+v: got %s, want %q", test.server, words, *wanted)
			}
		}
	}
}

func TestSubmittingAddsTheDirectorysHost(t *testing.T) {
	for _, d := range directory.All() {
		for chosen, count := range map[string]int{"": 1, "vscode": 2, d.Name: 1} {
			if hosts := settingsFor(t, chosen).Submitting(d).Hosts(); len(hosts) != count || !slices.Contains(hosts, d.Host()) {
				t.Errorf("--submit %s --host %q is for %v", d.Name, chosen, hosts)
			}
		}
	}
}

func TestViewsForADirectory(t *testing.T) {
	cases := readViewCases(t, "directory")
	claude, _ := directory.Lookup("claude")
	settings, in := rules.Settings{}.Submitting(claude), checktest.Serve(t, serveViews(t, cases...))
	browser, known := drivertest.Start(t), checktest.Facts(t, in)
	runs, err := explore.Run(t.Context(), browser, known, explore.Options{
		Server: in.Server, Hosts: settings.Hosts(), Reviewer: claude.Host(), Variations: []record.Variation{record.ForReview},
		Offline: true, Timeout: 30 * time.Second, Progress: func(string) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	known.Tools = nil // their declarations are other tests' concern
	got := rules.Check(known.WithRuns(runs), settings)
	for _, c := range cases {
		c.check(t, got)
	}
}
