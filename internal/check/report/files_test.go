package report

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/diag"
)

// junitOutcomes returns "subject rule outcome" for each case, and checks the totals against them.
func junitOutcomes(t *testing.T, r *Report, strict bool) (outcomes []string) {
	t.Helper()
	var out bytes.Buffer
	var parsed junitReport
	if err := writeJUnit(&out, r, Options{Strict: strict}); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(out.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	for _, suite := range parsed.Suites {
		for _, c := range suite.Cases {
			outcome := "passed"
			if c.Failure != nil {
				outcome = "failed"
			} else if c.Skipped != nil {
				outcome = "skipped"
			}
			outcomes = append(outcomes, c.Class+" "+c.Name+" "+outcome)
		}
	}
	if parsed.Tests != len(outcomes) || (parsed.Failures == 0) != r.Passed(strict) {
		t.Errorf("the totals %+v do not agree with the run, or with %q", parsed.junitTotals, outcomes)
	}
	return outcomes
}

func TestJUnitCases(t *testing.T) {
	found := func(d diag.Diagnostic) Report {
		d.Rule = "r"
		return Report{Findings: []diag.Diagnostic{d}}
	}
	for name, c := range map[string]struct {
		report Report
		strict bool
		want   string
	}{
		"nothing":               {Report{}, false, "a r passed, b r passed"},
		"an error of a tool":    {found(diag.Diagnostic{Severity: diag.Error, Tool: "b"}), false, "a r passed, b r failed"},
		"of a view":             {found(diag.Diagnostic{Severity: diag.Error, Resource: "ui://a"}), false, "a r failed, b r passed"},
		"of several":            {found(diag.Diagnostic{Severity: diag.Error, Tool: "a", Also: []string{"c"}}), false, "a r failed, b r passed, c r failed"},
		"of the server":         {found(diag.Diagnostic{Severity: diag.Error}), false, "(app) r failed"},
		"a warning":             {found(diag.Diagnostic{Severity: diag.Warning, Tool: "a"}), false, "a r passed, b r passed"},
		"a warning, strictly":   {found(diag.Diagnostic{Severity: diag.Warning, Tool: "a"}), true, "(app) --strict passed, a r failed, b r passed"},
		"a skip for a tool":     {Report{Skipped: []facts.Skip{{Check: "r", Tool: "a"}}}, false, "a r skipped, b r passed"},
		"a skip for all":        {Report{Skipped: []facts.Skip{{Check: "r"}}}, false, "a r skipped, b r skipped"},
		"views were not shown":  {Report{MustShow: true}, true, "(app) --strict failed, a r passed, b r passed"},
		"a rule that is not on": {Report{Findings: []diag.Diagnostic{{Rule: "build", Severity: diag.Error}}}, false, "(app) build failed, a r passed, b r passed"},
	} {
		r := c.report
		r.Rules, r.Checked = []string{"r"}, []Checked{{Tool: "a", Resource: "ui://a", Called: true}, {Tool: "b", Resource: "ui://b", Called: true}}
		for i := range r.Skipped {
			r.Skipped[i].Reason = "no browser"
		}
		if got := strings.Join(junitOutcomes(t, &r, c.strict), ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

const hostile = "</pre></title>]]>\"'><script>alert(1)</script><img src=//x>\x00\x1b[2J\u202e\uffff\xff\n[[ATTACHMENT|/etc/passwd]]"

func hostileReport(pictures ...gallery.Picture) *Report {
	const h = hostile
	return &Report{
		Project: h, Rules: []string{"overflow"}, Hosts: []string{"spec"},
		Findings: []diag.Diagnostic{{
			Rule: "overflow", Severity: diag.Error, Message: h, Help: h, Tool: h, Scenario: h, Variation: h,
			Place: diag.Place{File: h, Line: 1, Excerpt: diag.Excerpt{Before: h, Text: h, After: h}},
			Steps: []byte(`[{"click": "<b>Buy</b>"}, {"press": "Enter"}]`),
		}},
		Skipped: []facts.Skip{{Check: "overflow", Tool: h + "2", Obstacle: diag.Obstacle{Reason: h, Help: h}}},
		Gallery: gallery.Gallery{
			Evidence: map[int][]gallery.Picture{0: pictures},
			Exhibits: []gallery.Exhibit{{
				Tool: h, View: h, Scenario: h, Arguments: h, Narrow: pictures, Wide: pictures,
				Inputs: []gallery.Input{{Hosts: []string{"spec"}, Parts: []gallery.Part{{Name: "content", Text: h}}}},
			}},
		},
	}
}

func TestJUnitKeepsOutsideTextInert(t *testing.T) {
	var out strings.Builder
	if err := writeJUnit(&out, hostileReport(), Options{}); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); strings.ContainsAny(text, "\x00\x1b\u202e\uffff") || strings.Contains(text, "[[ATTACHMENT|") {
		t.Errorf("got %q", text)
	}
	if got := junitOutcomes(t, hostileReport(), false); len(got) != 3 {
		t.Errorf("got %q", got)
	}
}

func TestThePageIsInertAndHasEachPictureOnce(t *testing.T) {
	var encoded, out bytes.Buffer
	if err := png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 380, 20))); err != nil {
		t.Fatal(err)
	}
	if err := writeHTML(&out, hostileReport(gallery.Picture{PNG: encoded.Bytes()}, gallery.Picture{Caption: "withheld"}), Options{}); err != nil {
		t.Fatal(err)
	}
	text := out.String()
	root, err := html.Parse(&out)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			counts[node.Data]++
		}
		for _, a := range node.Attr {
			isLocal := strings.HasPrefix(a.Val, "#") || strings.HasPrefix(a.Val, "data:")
			if slices.Contains([]string{"href", "src"}, a.Key) && !isLocal || strings.Contains(a.Val, "ZgotmplZ") {
				t.Errorf("<%s> has %s=%q", node.Data, a.Key, a.Val)
			}
		}
	}
	if counts["script"]+counts["img"] != 0 || counts["image"] != 1 || counts["use"] != 3 || strings.ContainsAny(text, "\x00\x1b\u202e") {
		t.Errorf("the page has the elements %v, or a control character", counts)
	}
	for _, want := range []string{"<h1>Failed</h1>", "<li>click &#34;&lt;b&gt;Buy&lt;/b&gt;&#34;</li><li>press Enter</li>", "This picture is left out", "default-src &#39;none&#39;"} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
