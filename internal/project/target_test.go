package project

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"mcpapp/internal/diag"
)

const remote = `{"version": 1, "lint": {"hosts": ["goose"]},
 "server": {"url": "http://127.0.0.1:1/mcp", "headers": {"authorization": "Bearer ${TEST_TOKEN}", "X-Price": "$5"}}}`

func TestHeaders(t *testing.T) {
	inProject(t, remote)
	_, err := Resolve(Target{})
	if err == nil || !strings.Contains(diag.From(err)[0].String(), "mcpapp.json:2:75: the environment variable TEST_TOKEN is not set") {
		t.Errorf("without the variable: %v", diag.From(err))
	}

	p, err := Resolve(Target{Headers: []string{"Authorization:  Basic ${x}"}})
	if want := map[string]string{"Authorization": "Basic ${x}", "X-Price": "$5"}; err != nil || !maps.Equal(p.Server.Headers, want) {
		t.Errorf("with a flag: %+v, %v", p, err)
	}

	t.Setenv("TEST_TOKEN", "t0ken\n")
	p, err = Resolve(Target{})
	if want := map[string]string{"authorization": "Bearer t0ken", "X-Price": "$5"}; err != nil || !maps.Equal(p.Server.Headers, want) {
		t.Errorf("with the variable: %+v, %v", p, err)
	}
}

func TestFaultsNeverQuoteASecret(t *testing.T) {
	inProject(t, `{"version": 1, "server": {"url": "http://a", "headers": {"K": "hunter2"}, "typo": 1}}`)
	for _, target := range []Target{
		{},
		{URL: "http://a", Headers: []string{"Bearer hunter2"}},
		{URL: "http://a", Headers: []string{"K: hunter2\r\nInjected: 1"}},
		{Command: []string{"server"}, Headers: []string{"K: hunter2"}},
	} {
		_, err := Resolve(target)
		if err == nil || strings.Contains(fmt.Sprintf("%#v", diag.From(err)), "hunter2") {
			t.Errorf("%+v: %v", target, err)
		}
	}
}

func TestTargetReplacesTheProjectsServer(t *testing.T) {
	inProject(t, remote)
	p, err := Resolve(Target{Command: []string{"server", "${kept}"}, Config: FileName})
	if err != nil || strings.Join(p.Server.Command, " ") != "server ${kept}" || len(p.Lint.Hosts) != 1 {
		t.Errorf("with --config: %+v, %v", p, err)
	}
	if p, err = Resolve(Target{URL: "https://u:p@a/mcp?key=k"}); err != nil || p.Server.URL != "https://u:p@a/mcp?key=k" || p.Lint.Hosts != nil {
		t.Errorf("without --config: %+v, %v", p, err)
	}
}

func TestMistypedTargets(t *testing.T) {
	inProject(t, `{"version": 1}`)
	if err := os.WriteFile("server.js", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		target Target
		want   string
	}{
		{Target{}, "neither views nor a server"},
		{Target{Files: []string{"node", "server.js"}}, "node does not exist"},
		{Target{Files: []string{"server.js"}}, "server.js is not an HTML file"},
		{Target{Files: []string{"."}}, ". is a folder"},
		{Target{URL: "ftp://a"}, "not an http or https URL"},
		{Target{URL: "http://a", Command: []string{"b"}}, "more than one target"},
		{Target{Config: "absent.json"}, "cannot read absent.json"},
	} {
		if _, err := Resolve(test.target); err == nil || !strings.Contains(err.Error(), test.want) || diag.From(err)[0].Help == "" {
			t.Errorf("%+v: got %v, want %q with help", test.target, err, test.want)
		}
	}
}

func TestParseCall(t *testing.T) {
	if call, err := ParseCall(`show= {"q": "a=b"}`); err != nil || call.Tool != "show" || string(call.Arguments) != `{"q": "a=b"}` {
		t.Errorf("got %+v, %v", call, err)
	}
	if call, err := ParseCall("show"); err != nil || call.Tool != "show" || call.Arguments != nil {
		t.Errorf("got %+v, %v", call, err)
	}
	for _, bad := range []string{"", "={}", "show=", "show={q: 1}", "show=[]", "show=null"} {
		if _, err := ParseCall(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestClientCredentials(t *testing.T) {
	inProject(t, `{"version": 1, "server": {"url": "http://127.0.0.1:1/mcp",
 "oauth": {"grant": "client_credentials", "clientId": "ci", "clientSecret": "${TEST_SECRET}"}}}`)
	if p, err := Resolve(Target{Headers: []string{"authorization: Bearer a"}}); err != nil || p.Server.OAuth != nil {
		t.Errorf("with a flag in their place: %+v, %v", p, err)
	}
	t.Setenv("TEST_SECRET", "")
	if _, err := Resolve(Target{}); err == nil || !strings.Contains(diag.From(err)[0].String(), `mcpapp.json:2:11: the "clientId" or the "clientSecret" is empty`) {
		t.Errorf("with an empty secret: %v", err)
	}
	t.Setenv("TEST_SECRET", "s3cret\n")
	if p, err := Resolve(Target{}); err != nil || p.Server.OAuth.ClientSecret != "s3cret" {
		t.Errorf("with a secret: %+v, %v", p, err)
	}
}
