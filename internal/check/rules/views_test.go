package rules_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/mcptest"
)

// A viewCase is one file of an archive in testdata/views: some headers, then the body of a view.
//
//	want: SEVERITY RULE: WORDS   a finding, with [HOSTS] after RULE unless it is for all; any other fails the case
//	steps: WORDS                 how the steps of a finding start
//	skip: RULE: WORDS            a check that must be listed as skipped
//	ui: JSON                     the resource's _meta.ui
//	content: JSON                other keys of the resource's content
type viewCase struct {
	name, tool, body string
	headers          map[string][]string
}

var header = regexp.MustCompile(`^(want|steps|skip|ui|content): (.*)\n`)

func parseViewCase(name, text string) viewCase {
	c := viewCase{name: name, tool: "show_" + regexp.MustCompile(`\W+`).ReplaceAllString(name, "_"), headers: map[string][]string{}}
	for m := header.FindStringSubmatch(text); m != nil; m = header.FindStringSubmatch(text) {
		c.headers[m[1]] = append(c.headers[m[1]], m[2])
		text = text[len(m[0]):]
	}
	c.body = text
	return c
}

// serveViews returns a server with a tool for each case. All give the result in server.json.
func serveViews(t *testing.T, cases ...viewCase) mcptest.Script {
	t.Helper()
	var data struct {
		Result json.RawMessage
		Others map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(readViewFile(t, "server.json")), &data); err != nil {
		t.Fatal(err)
	}
	script := mcptest.Script{Results: data.Others, CallLog: filepath.Join(t.TempDir(), "calls")}
	for name := range data.Others {
		script.Tools = append(script.Tools, map[string]any{
			"name": name, "inputSchema": map[string]any{"type": "object"}, "annotations": map[string]any{"readOnlyHint": name != "book"},
		})
	}
	// Writes that are answered with a sample.
	for _, name := range []string{"book_room", "release_room"} {
		script.Tools = append(script.Tools, json.RawMessage(`{"name": "`+name+`", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": false},
			"outputSchema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}`))
	}
	for _, c := range cases {
		uri := "ui://hotels/" + c.tool
		content := checktest.Resource(t, fmt.Sprintf(`{"uri": %q}`, uri))
		for _, meta := range c.headers["ui"] {
			content["_meta"] = json.RawMessage(`{"ui": ` + meta + `}`)
		}
		for _, keys := range c.headers["content"] {
			if err := json.Unmarshal([]byte(keys), &content); err != nil {
				t.Fatal(err)
			}
		}
		if content["text"] = c.body; !strings.HasPrefix(c.body, "<!doctype") {
			content["text"] = checktest.Page(readViewFile(t, "prelude.html.txt") + c.body)
		}
		script.Contents = append(script.Contents, content)
		script.Tools = append(script.Tools, checktest.Tool(t, fmt.Sprintf(`{"name": %q, "_meta": {"ui": {"resourceUri": %q}}}`, c.tool, uri)))
		script.Results[c.tool] = data.Result
	}
	return script
}

func readViewFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "views", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func readViewCases(t *testing.T, archive string) (cases []viewCase) {
	t.Helper()
	for _, file := range txtar.Parse([]byte(readViewFile(t, archive+".txtar"))).Files {
		if strings.Contains(file.Name, os.Getenv("VIEW")) {
			cases = append(cases, parseViewCase(file.Name, string(file.Data)))
		}
	}
	return cases
}

// TestViews runs the views of each archive together, since starting a browser costs more than a view does.
// Set VIEW to run only those whose names contain it.
func TestViews(t *testing.T) {
	for _, archive := range []string{"behaviour", "exploring", "hosts", "looks", "model", "sandbox", "variations"} {
		t.Run(archive, func(t *testing.T) {
			t.Parallel()
			cases := readViewCases(t, archive)
			script := serveViews(t, cases...)
			// The other archives' views are too small to cope with every variation, and far quicker without.
			variations, hosts := []record.Variation{record.ErrorResult, record.Reopened}, ""
			switch archive {
			case "variations":
				variations = nil
			case "hosts":
				variations, hosts = append(variations, record.LateResult), "all"
			}
			known := factsInBrowser(t, script, hosts, variations...)
			got := judge(t, known, hosts)
			for _, c := range cases {
				c.check(t, got)
			}
			if calls, _ := os.ReadFile(script.CallLog); regexp.MustCompile(`(?m)^book`).Match(calls) {
				t.Error("a tool that is not read-only reached the server")
			}
			checkOrderIsIrrelevant(t, known, hosts)
			checkMadeUpDataGivesNoError(t, known)
		})
	}
}

func (c viewCase) check(t *testing.T, got rules.Verdict) {
	t.Helper()
	missed := slices.Clone(c.headers["want"])
	for _, f := range got.Findings {
		if f.Resource != "ui://hotels/"+c.tool {
			continue
		}
		head := fmt.Sprintf("%s %s", f.Severity, f.Rule)
		if f.Hosts != nil {
			head += fmt.Sprint(" ", f.Hosts)
		}
		if i := slices.IndexFunc(missed, matching(head, f.Message+"\n"+f.Help)); i >= 0 {
			missed = slices.Delete(missed, i, i+1)
			if steps := c.headers["steps"]; steps != nil && !strings.HasPrefix(f.StepsText, steps[0]) {
				t.Errorf("%s: the steps are %s", c.name, f.StepsText)
			}
		} else {
			t.Errorf("%s: unexpected %s: %s", c.name, head, f.Message+"\nhelp: "+f.Help)
		}
	}
	skips := slices.Clone(c.headers["skip"])
	for _, skip := range got.Skipped {
		if skip.Tool == c.tool {
			skips = slices.DeleteFunc(skips, matching(skip.Check, skip.Reason))
		}
	}
	if missed = append(missed, skips...); len(missed) > 0 {
		t.Errorf("%s: missed %q", c.name, missed)
	}
}

func matching(head, text string) func(string) bool {
	return func(wanted string) bool {
		wantedHead, words, _ := strings.Cut(wanted, ": ")
		return wantedHead == head && strings.Contains(text, words)
	}
}
