package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/driver/drivertest"
)

func TestReleases(t *testing.T) {
	browser := drivertest.Start(t)
	// sending is an app whose schema promises one number, and whose view shows an expression of its data.
	sending := func(field, shown string) *rules.Example {
		return &rules.Example{
			Tool:   fmt.Sprintf(`{"outputSchema": {"type": "object", "properties": {"city": {"type": "string"}, %q: {"type": "number"}}, "required": ["city", %[1]q]}}`, field),
			Result: fmt.Sprintf(`{"structuredContent": {"city": "Lisbon", %q: 21}}`, field),
			View:   `<script>app.ontoolresult = ({ structuredContent: data }) => { output.textContent = "Forecast"; if (data) output.textContent = ` + shown + `; };</script>`,
		}
	}
	with := func(e *rules.Example, change func(*rules.Example)) *rules.Example {
		change(e)
		return e
	}
	schemaless := func(e *rules.Example) { e.Tool = "" }
	const (
		wind         = `[{"name": "get_wind", "result": {"content": [{"type": "text", "text": "Calm"}]}}]`
		windAtAPlace = `[{"name": "get_wind", "inputSchema": {"type": "object", "required": ["city"]}, "result": {"content": []}}]`
		asksWind     = `<button onclick="app.callServerTool({ name: 'get_wind' }).then(app.ontoolresult, () => {})">Wind</button>`
		sameURI      = "note visual-change: URI did not"
		dice         = `<p id="dice"></p><script>dice.textContent = Math.random().toFixed(9);</script>`
	)
	for name, c := range map[string]struct {
		old, now *rules.Example
		want     []string
	}{
		"no change": {sending("celsius", "data.celsius"), sending("celsius", "data.celsius"), nil},
		"a field that the old view throws without": {
			sending("celsius", "data.celsius.toFixed(0)"), sending("degrees", "data.degrees.toFixed(0)"),
			[]string{"error release-break: throws"},
		},
		"the same, with no schema": {
			with(sending("celsius", "data.celsius.toFixed(0)"), schemaless), with(sending("degrees", "data.degrees.toFixed(0)"), schemaless),
			[]string{"error release-break: throws"},
		},
		"a field that it quietly leaves out": {
			sending("celsius", `[data.city, data.celsius].join(" ")`), sending("degrees", `[data.city, data.degrees].join(" ")`),
			[]string{"error release-break: celsius in show_forecast"},
		},
		"a field that it shows as undefined, with no schema": {
			with(sending("celsius", `data.celsius + " °C"`), schemaless), with(sending("degrees", `data.degrees + " °C"`), schemaless),
			[]string{`warning release-break: shows "undefined °C"`},
		},
		"a field that it never read": {sending("celsius", "data.city"), sending("degrees", "data.city"), nil},
		"a field kept beside its successor": {
			sending("celsius", "data.celsius"),
			with(sending("degrees", "data.degrees"), func(e *rules.Example) {
				e.Result = `{"structuredContent": {"city": "Lisbon", "celsius": 21, "degrees": 21}}`
			}),
			[]string{sameURI},
		},
		"an old bug, with a result that the old schema admits": {
			sending("celsius", `data.city === "Lisbon" ? data.river.name : data.city`), sending("celsius", "data.city"),
			[]string{"note visual-change: looks different"},
		},
		"an old bug, beside a field that it never read": {
			sending("celsius", "data.river.name"), sending("degrees", "data.city"), []string{"note visual-change: looks different"},
		},
		"an old bug, with no schema": {&rules.Example{View: `<script>boom();</script>`}, &rules.Example{}, []string{sameURI}},
		"a tool that it calls": {
			&rules.Example{View: asksWind, Others: wind}, &rules.Example{},
			[]string{`error release-break: calls "get_wind"`, "note visual-change: looks different"},
		},
		"an argument that is now required": {
			&rules.Example{View: asksWind, Others: wind}, &rules.Example{View: asksWind, Others: windAtAPlace},
			[]string{"error release-break: breaks the new inputSchema"},
		},
		"an argument that it never sent": {
			&rules.Example{View: asksWind, Others: windAtAPlace}, &rules.Example{View: asksWind + "<!-- new -->", Others: windAtAPlace}, []string{sameURI},
		},
		"a tool that it never had": {&rules.Example{View: asksWind}, &rules.Example{}, []string{"note visual-change: looks different"}},
		"a tool for the model":     {&rules.Example{Others: wind}, &rules.Example{}, []string{"warning release-break: get_wind"}},
		"a restyle of the dark theme": {
			&rules.Example{}, &rules.Example{View: `<style>p { color: light-dark(canvastext, yellow) }</style>`},
			[]string{"note visual-change: in the dark theme"},
		},
		"a page that is never the same twice": {
			&rules.Example{View: dice}, &rules.Example{View: dice + "<!-- new -->"}, []string{"note visual-change: page changed"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.now.Old = c.old
			var got []string
			for _, f := range judge(t, checktest.FactsAgainst(t, browser, *c.now), "").Findings {
				if f.Rule == "release-break" || f.Rule == "visual-change" {
					got = append(got, fmt.Sprintf("%s %s: %s", f.Severity, f.Rule, f.Message))
				}
			}
			slices.Sort(got)
			if !slices.EqualFunc(got, c.want, func(got, want string) bool {
				kind, phrase, _ := strings.Cut(want, ": ")
				return strings.HasPrefix(got, kind) && strings.Contains(got, phrase)
			}) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
