package lint_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

const (
	needsID  = `"inputSchema": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}`
	sampleIt = `"annotations": null, "outputSchema": {"type": "object", "properties": {"city": {"type": "string"}}}`
)

func skipsFor(report *lint.Report, tool, reason string) bool {
	return slices.ContainsFunc(report.Skipped, func(s lint.Skip) bool { return s.Tool == tool && strings.Contains(s.Reason, reason) })
}

func TestAViewIsShownOnlyIfItDrewItsResult(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	script := mcptest.Script{Results: map[string]json.RawMessage{}}
	add := func(name, keys, view, ui string) {
		uri := "ui://app/" + name
		script.Tools = append(script.Tools, checktest.Tool(t, fmt.Sprintf(`{"name": %q, "_meta": {"ui": {"resourceUri": %q}}, %s}`, name, uri, keys)))
		content := checktest.Resource(t, fmt.Sprintf(`{"uri": %q, "_meta": {"ui": {%s}}}`, uri, ui))
		content["text"] = checktest.Page(view)
		script.Contents, script.Results[name] = append(script.Contents, content), checktest.Result(t, "")
	}
	add("sampled", sampleIt, "", "")
	add("balks", sampleIt, `<script>app.ontoolresult = () => showOnly("Could not read the file.");</script>`, "")
	add("mute", sampleIt, `<!doctype html><p>Forecast</p>`, "")
	add("remote", needsID, `<!doctype html><p>Forecast</p><script src="https://cdn.a.test/view.js"></script>`, `"csp": {"resourceDomains": ["https://cdn.a.test"]}`)
	report := mustLint(t, lint.Options{Target: overHTTP(t, script)})

	var got []string
	for _, c := range report.Checked {
		got = append(got, fmt.Sprintf("%s %s %v", c.Tool, c.Data, c.Shown))
	}
	if want := []string{"sampled sample true", "balks sample false", "mute sample false", "remote server false"}; !slices.Equal(got, want) {
		t.Errorf("checked %q, want %q", got, want)
	}
	if !skipsFor(report, "balks", "did not draw") || !skipsFor(report, "remote", "https://cdn.a.test") {
		t.Errorf("skipped %+v", report.Skipped)
	}
	// The view that never shook hands never got its sample, so its fault is a fact.
	errors := slices.DeleteFunc(report.Findings, func(f lint.Finding) bool { return f.Severity != diag.Error })
	if len(errors) != 1 || errors[0].Tool != "mute" || strings.Contains(errors[0].Message, "sample") {
		t.Errorf("the errors are %v", errors)
	}
}

func TestAServerThatExitsOnAGuessIsNotBlamed(t *testing.T) {
	t.Parallel()
	script := checktest.Script(t, rules.Example{Tool: "{" + needsID + "}"})
	script.Faults = map[string]mcptest.Fault{"tools/call": mcptest.Exit}
	wantSkipped(t, lint.Options{Target: overStdio(t, script)}, "the server exited on a guess")
}

func TestTheLimitOnGuessesIsSkipped(t *testing.T) {
	t.Parallel()
	script := manyTools(t, 301, 1)
	for _, tool := range script.Tools {
		tool.(map[string]any)["inputSchema"] = checktest.Tool(t, "{"+needsID+"}")["inputSchema"]
	}
	report := mustLint(t, lint.Options{Target: overStdio(t, script), NoBrowser: true})
	if !skipsFor(report, "show_300", "limit on guessed calls") || skipsFor(report, "show_299", "") {
		t.Errorf("skipped %+v", report.Skipped)
	}
}

func TestDeepDataUnderARecursiveSchemaIsNoFault(t *testing.T) {
	t.Parallel()
	operator := func(op string) string {
		return `{"type": "object", "properties": {"args": {"items": {"$ref": "#/$defs/f"}}, "op": {"const": "` + op + `"}}},`
	}
	tool := `{"outputSchema": {"type": "object", "properties": {"f": {"$ref": "#/$defs/f"}}, "$defs": {"f": {"anyOf": [` +
		operator("not") + operator("and") + operator("or") + `{"type": "string"}]}}}}`
	filter := strings.Repeat(`{"op": "or", "args": [`, 24) + `"remote"` + strings.Repeat(`]}`, 24)
	script := checktest.Script(t, rules.Example{Tool: tool, Result: `{"structuredContent": {"f": ` + filter + `}}`})
	if findings := mustLint(t, lint.Options{Target: overHTTP(t, script), NoBrowser: true}).Findings; len(findings) > 0 {
		t.Errorf("got %v", findings)
	}
}
