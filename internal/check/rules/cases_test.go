package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/rules"
)

// A verdict is an app and its findings, each written "severity rule", then any hosts
// in brackets, then after a colon some words of its message or help.
type verdict struct {
	app  app
	want []string
}

type app = rules.Example

func want(findings ...string) []string { return findings }

func checkVerdicts(t *testing.T, cases map[string]verdict) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			findings := judgeExample(t, c.app).Findings
			missed := slices.Clone(c.want)
			for _, f := range findings {
				head := fmt.Sprintf("%s %s", f.Severity, f.Rule)
				if f.Hosts != nil {
					head += fmt.Sprint(" ", f.Hosts)
				}
				i := slices.IndexFunc(missed, func(wanted string) bool {
					wantedHead, words, _ := strings.Cut(wanted, ": ")
					return wantedHead == head && strings.Contains(f.Message+"\n"+f.Help, words)
				})
				if i < 0 {
					t.Errorf("unexpected %s: %s\nhelp: %s", head, f.Message, f.Help)
					continue
				}
				missed = slices.Delete(missed, i, i+1)
			}
			if len(missed) > 0 {
				t.Errorf("missed %q", missed)
			}
		})
	}
}

func ui(json string) string        { return `{"_meta": {"ui": ` + json + `}}` }
func policy(lists string) string   { return ui(`{"csp": {` + lists + `}}`) }
func script(code string) string    { return `<script type="module">` + code + `</script>` }
func toolUI(keys string) string    { return ui(`{"resourceUri": "ui://forecast/card", ` + keys + `}`) }
func described(text string) string { return fmt.Sprintf(`{"description": %q}`, text) }

const (
	logo     = `<img src="https://cdn.a.test/logo.png" alt="">`
	frame    = `<iframe src="https://maps.a.test/embed"></iframe>`
	dataFont = `<style>@font-face { font-family: A; src: url(data:font/woff2;base64,AAAA) }</style>`
	cdn      = `"resourceDomains": ["https://cdn.a.test"]`
)

func TestLoads(t *testing.T) {
	checkVerdicts(t, map[string]verdict{
		"one finding an origin": {app{View: logo + logo + `<script src="https://cdn.a.test/a.js"></script>`}, want("error external-origin")},
		"other port": {
			app{View: `<img src="https://cdn.a.test:8443/x">`, Resource: policy(cdn)}, want("error external-origin: is another port"),
		},
		"default port":      {app{View: `<img src="https://CDN.a.test:443/x">`, Resource: policy(cdn)}, nil},
		"trailing slash":    {app{View: logo, Resource: policy(`"resourceDomains": ["https://cdn.a.test/"]`)}, nil},
		"protocol-relative": {app{View: `<img src="//cdn.a.test/x">`, Resource: policy(cdn)}, nil},
		"plain http":        {app{View: `<img src="http://cdn.a.test/x">`, Resource: policy(cdn)}, want("error external-origin: does not cover http:")},
		"lookalike host":    {app{View: `<img src="https://cdn.a.test.b.test/x">`, Resource: policy(cdn)}, want("error external-origin")},
		"subdomain":         {app{View: `<img src="https://eu.cdn.a.test/x">`, Resource: policy(cdn)}, want("error external-origin")},
		"apex": {
			app{View: `<img src="https://a.test/x">`, Resource: policy(`"resourceDomains": ["https://*.a.test"]`)},
			want("error external-origin: covers only subdomains"),
		},
		"socket under https": {
			app{View: script(`new WebSocket("wss://a.test/live")`), Resource: policy(`"connectDomains": ["https://a.test"]`)},
			want("error external-origin: does not cover wss:"),
		},
		"other path": {
			app{View: logo, Resource: policy(`"resourceDomains": ["https://cdn.a.test/js/"]`)}, want("error external-origin: covers only that path"),
		},
		"computed path under a declared one": {
			app{View: script("fetch(`https://a.test/${version}/jobs`)"), Resource: policy(`"connectDomains": ["https://a.test/v1/"]`)}, nil,
		},
		"wrong list":       {app{View: logo, Resource: policy(`"connectDomains": ["https://cdn.a.test"]`)}, want("error external-origin: it is in connectDomains")},
		"undeclared frame": {app{View: frame, Host: "claude"}, want("error external-origin: frameDomains")},
		"declared frame":   {app{View: frame, Resource: policy(`"frameDomains": ["https://maps.a.test"]`)}, nil},
		"ignored frame": {
			app{View: frame, Host: "all", Resource: policy(`"frameDomains": ["https://maps.a.test"]`)}, want("warning blocked-feature [claude copilot]: heeds it only for a Verified connector"),
		},
		"object":           {app{View: `<object data="https://cdn.a.test/a.pdf"></object>`, Resource: policy(cdn)}, want("error external-origin: no CSP can admit")},
		"undeclared base":  {app{View: `<base href="https://cdn.a.test/"><img src="a.png">`, Resource: policy(cdn)}, want("error external-origin: baseUriDomains")},
		"base with no csp": {app{View: `<base href="https://cdn.a.test/"><img src="a.png">`}, want("error external-origin: resourceDomains")},
		"declared base":    {app{View: `<base href="https://cdn.a.test/"><img src="a.png">`, Resource: policy(cdn + `, "baseUriDomains": ["https://cdn.a.test"]`)}, nil},
		"a host's own CDN": {
			app{View: `<script src="https://unpkg.com/a"></script>`, Host: "all"}, want("error external-origin [spec claude vscode goose copilot]"),
		},
		"only ChatGPT's key": {
			app{View: logo, Host: "spec chatgpt", Resource: `{"_meta": {"openai/widgetCSP": {"resource_domains": ["https://cdn.a.test"]}}}`},
			want("error external-origin [spec]: openai/widgetCSP"),
		},

		"relative fetch":       {app{View: script(`fetch("/api/jobs")`)}, want("error unbundled-asset: tool call")},
		"bare import":          {app{View: script(`import "preact"`)}, want(`error unbundled-asset: "preact"`)},
		"development server":   {app{View: `<script src="http://localhost:5173/a.js"></script><img src="http://localhost:5173/b">`}, want("error unbundled-asset")},
		"loopback address":     {app{View: script(`fetch("http://127.0.0.1:8000/x")`)}, want("error unbundled-asset")},
		"file URL":             {app{View: `<img src="file:///home/me/a.png">`}, want("error unbundled-asset")},
		"not really localhost": {app{View: `<img src="https://localhost.a.test/x">`}, want("error external-origin")},
		"declared localhost": {
			app{View: script(`fetch("http://localhost:3000/x")`), Resource: policy(`"connectDomains": ["http://localhost:3000"]`)},
			want("warning unbundled-asset"),
		},

		"data image":             {app{View: `<img src="data:image/png;base64,AAAA"><audio src="data:audio/wav;base64,AAAA"></audio>`, Host: "all"}, nil},
		"data script":            {app{View: `<script src="data:text/javascript,1"></script>`, Host: "spec claude"}, want("warning blocked-feature [spec]")},
		"data font, declared":    {app{View: dataFont, Host: "chatgpt", Resource: policy(`"resourceDomains": ["data:"]`)}, nil},
		"eval":                   {app{View: script(`eval(code)`), Host: "all"}, want("warning blocked-feature [spec vscode goose]")},
		"eval where it is known": {app{View: script(`eval(code)`), Host: "claude"}, nil},
		"popup":                  {app{View: script(`b.onclick = () => open(url)`), Host: "claude chatgpt"}, want("warning sandbox-api [claude]")},
		"permission":             {app{View: script(`navigator.geolocation.getCurrentPosition(f)`)}, want("warning sandbox-api: geolocation")},
		"requested permission": {
			app{View: script(`navigator.geolocation.getCurrentPosition(f)`), Resource: ui(`{"permissions": {"geolocation": {}}}`)}, nil,
		},
		"escapes are not size": {app{Result: `{"structuredContent": {"html": "` + strings.Repeat("<", 100_000) + `"}}`}, nil},
	})
}

func TestDeclarations(t *testing.T) {
	const hashed = `{"domain": "0123456789abcdef0123456789abcdef.claudemcpcontent.com"}`
	copies := script(`b.onclick = () => navigator.clipboard.writeText(text)`)
	checkVerdicts(t, map[string]verdict{
		"web URI":     {app{Tool: ui(`{"resourceUri": "https://a.test/card"}`)}, want("error missing-resource: does not start with ui://")},
		"empty URI":   {app{Tool: ui(`{"resourceUri": ""}`)}, want("error missing-resource")},
		"renamed":     {app{Tool: ui(`{"resourceUri": "ui://forecast/v2"}`)}, want(`error missing-resource: the server has "ui://forecast/card"`)},
		"blank page":  {app{Resource: `{"text": " \n"}`}, want("error missing-resource: is empty")},
		"broken blob": {app{Resource: `{"blob": "<html>"}`}, want("error missing-resource: not base64")},
		"spaced type": {app{Resource: `{"mimeType": "text/html; profile=mcp-app"}`}, want("error mime-type")},
		"no type":     {app{Resource: `{"mimeType": null}`}, want("error mime-type: no MIME type")},

		"permissions on tool":     {app{View: copies, Tool: toolUI(`"permissions": {"clipboardWrite": {}}`)}, want(`error misplaced-meta: from tool "show_forecast"`)},
		"malformed csp on tool":   {app{View: logo, Tool: toolUI(`"csp": {"resourceDomains": "https://cdn.a.test"}`)}, want("error misplaced-meta")},
		"csp on tool and content": {app{View: logo, Tool: toolUI(`"csp": {` + cdn + `}`), Resource: policy(cdn)}, nil},
		"empty csp on both":       {app{Tool: toolUI(`"csp": {}`), Resource: policy(``)}, nil},
		"csp outside ui":          {app{View: logo, Resource: `{"_meta": {"csp": {` + cdn + `}}}`}, want(`error misplaced-meta: outside "ui"`)},
		"meta without underscore": {app{View: logo, Resource: `{"meta": {"ui": {"csp": {` + cdn + `}}}}`}, want("error misplaced-meta: underscore")},
		"csp on result":           {app{View: logo, Result: policy(cdn)}, want("error misplaced-meta: result")},
		"link outside ui":         {app{Tool: `{"_meta": {"resourceUri": "ui://forecast/card"}}`}, want("error misplaced-meta")},
		"link on tool and result": {app{Result: ui(`{"resourceUri": "ui://forecast/card"}`)}, nil},
		"misplaced, and short": {
			app{View: logo + `<img src="https://b.test/x">`, Tool: toolUI(`"csp": {` + cdn + `}`)},
			want("error misplaced-meta", "error external-origin: https://b.test"),
		},

		"misspelt link":       {app{Tool: ui(`{"resourceURI": "ui://forecast/card"}`)}, want(`error invalid-meta: rename it to "resourceUri"`)},
		"snake case":          {app{View: logo, Resource: policy(`"resource_domains": ["https://cdn.a.test"]`)}, want("error invalid-meta")},
		"directive as key":    {app{View: logo, Resource: policy(`"img-src": ["https://cdn.a.test"]`)}, want(`error invalid-meta: "resourceDomains"`)},
		"string for list":     {app{View: logo, Resource: policy(`"resourceDomains": "https://cdn.a.test"`)}, want("error invalid-meta: not an array")},
		"policy as text":      {app{View: logo, Resource: ui(`{"csp": "img-src https://cdn.a.test"}`)}, want("error invalid-meta: not an object")},
		"null list":           {app{Resource: policy(`"frameDomains": null`)}, want("error invalid-meta: null")},
		"two in one entry":    {app{View: logo, Resource: policy(`"resourceDomains": ["https://b.test https://cdn.a.test"]`)}, want(`error invalid-meta: "https://b.test", "https://cdn.a.test"`)},
		"missing colon":       {app{View: logo, Resource: policy(`"resourceDomains": ["https//cdn.a.test"]`)}, want("error invalid-meta")},
		"missing slash":       {app{View: logo, Resource: policy(`"resourceDomains": ["https:/cdn.a.test"]`)}, want(`error invalid-meta: write "https://cdn.a.test"`)},
		"keyword entry":       {app{Resource: policy(`"resourceDomains": ["'unsafe-eval'"]`)}, want("error invalid-meta: keyword")},
		"unquoted keyword":    {app{Resource: policy(`"resourceDomains": ["self"]`)}, want("error invalid-meta: keyword")},
		"permission list":     {app{View: copies, Resource: ui(`{"permissions": ["clipboard-write"]}`)}, want("error invalid-meta")},
		"permission spelling": {app{View: copies, Resource: ui(`{"permissions": {"clipboard-write": {}}}`)}, want(`error invalid-meta: "clipboardWrite"`)},
		"border as text":      {app{Resource: ui(`{"prefersBorder": "true"}`)}, want("error invalid-meta")},
		"unknown audience":    {app{Tool: toolUI(`"visibility": ["model", "ui"]`)}, want("error invalid-meta")},
		"other hosts' keys":   {app{Resource: ui(`{"csp": {"wasmUnsafeEval": true, "redirectDomains": []}, "preferredFrameSize": [1, 2]}`)}, nil},

		"only outputTemplate": {app{Tool: `{"_meta": {"openai/outputTemplate": "ui://forecast/card"}}`}, want("warning legacy-meta")},
		"keys disagree": {
			app{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, "ui/resourceUri": "ui://old"}}`}, want("warning legacy-meta"),
		},

		"own domain, default host": {app{Resource: ui(`{"domain": "https://a.test"}`)}, nil},
		"own domain":               {app{Host: "all", Resource: ui(`{"domain": "https://a.test"}`)}, want("warning host-requirement [claude]")},
		"hashed domain":            {app{Host: "all", Resource: ui(hashed)}, want("warning host-requirement [chatgpt]")},
		"bare host, default host":  {app{View: logo, Resource: policy(`"resourceDomains": ["cdn.a.test"]`)}, nil},
		"bare host": {
			app{View: logo, Host: "all", Resource: policy(`"resourceDomains": ["cdn.a.test"]`)}, want(`warning host-requirement [claude goose]: "https://cdn.a.test"`),
		},
		"path":       {app{Host: "goose", Resource: policy(`"connectDomains": ["https://a.test/v1/"]`)}, want("warning host-requirement")},
		"blob entry": {app{Host: "all", Resource: policy(`"resourceDomains": ["blob:"]`)}, want("warning host-requirement [claude goose]")},
		"ignored list": {
			app{Host: "claude", View: `<base href="https://a.test/">`, Resource: policy(`"baseUriDomains": ["https://a.test"]`)}, want("warning host-requirement"),
		},
		"ignored list that is not used": {app{Host: "claude", Resource: policy(`"baseUriDomains": ["https://a.test"]`)}, nil},
		"no permissions": {
			app{Host: "all", Resource: ui(`{"permissions": {"clipboardWrite": {}}}`)}, want("warning host-requirement [goose copilot]"),
		},
	})
}

func TestTextFallback(t *testing.T) {
	const jobs = `{"jobs": [{"title": "Baker", "city": "Porto"}, {"title": "Barista", "city": "Faro"}], "count": 2}`
	answer := func(text, data string) app {
		return app{Result: fmt.Sprintf(`{"content": [{"type": "text", "text": %q}], "structuredContent": %s}`, text, data)}
	}
	cases := map[string]verdict{
		"nothing to give":         {answer("Done", "null"), nil},
		"only a status":           {answer("Forecast rendered", `{"success": true, "status": "ok"}`), nil},
		"no matches":              {answer("No results.", `{"jobs": []}`), nil},
		"no matches in JSON":      {answer(`{"results": []}`, `{"results": []}`), nil},
		"a number":                {answer("21", `{"celsius": 21}`), nil},
		"a yes":                   {answer("true", `{"raining": true}`), nil},
		"a state":                 {answer("Open", `{"state": "open"}`), nil},
		"a symbol":                {answer("☀️", `{"sky": "clear"}`), nil},
		"an empty text":           {answer("", jobs), want("error text-fallback: no text")},
		"an empty list in Python": {app{Result: `{"content": [], "structuredContent": {"result": []}}`}, want("error text-fallback: no content for an empty list")},
		"only space":              {answer(" \n", jobs), want("error text-fallback: no text")},
		"no content":              {app{Result: `{"content": null}`}, want("error text-fallback: no text")},
		"content as a string":     {app{Result: `{"content": "21 °C"}`}, want("error invalid-protocol: not an array")},
		"an embedded document":    {app{Result: `{"content": [{"type": "resource", "resource": {"uri": "a://b", "text": "21 °C"}}]}`}, nil},
		"an error":                {app{Result: `{"content": [], "isError": true}`}, nil},
		"an app-only tool":        {app{Tool: toolUI(`"visibility": ["app"]`), Result: `{"content": []}`}, nil},
		"a data tool":             {app{Others: `[{"name": "count", "result": {"content": []}}]`}, nil},
	}
	for _, text := range []string{
		"OK!", "Success", "...", "{}", "[object Object]", "null", "Widget rendered.", "See the UI above.",
		"Here are your results:", "Showing 2 jobs.", "Displayed 2 jobs in the interactive widget.", "Rendered the job list.",
		"The forecast is displayed to the user.", "Your top picks are shown in the widget below.", "[Interactive chart]",
		"This content requires a client that supports MCP Apps.", "✅ Done",
		"The chosen jobs were shown to the user. Do not repeat them.",
		"Take a look at the list above.", "Here are the top jobs I picked for you.", "The results have been presented to the user.",
		"Success! Check out the interactive list.", "Jobs are available in the app.", "Results are visible in the UI.",
	} {
		cases["placeholder "+text] = verdict{answer(text, jobs), want("warning text-fallback: placeholder")}
	}
	for _, text := range []string{
		"Available", "Baker, Barista", "See the widget: Baker in Porto and Barista in Faro.", "Showing 2 jobs: Baker and Barista.",
		jobs, "2 件の求人: パン職人、バリスタ", "Zwei Stellen: Bäcker und Barista.", "Open the list at https://a.test/jobs",
		"Both pay above the average for the region.", "The best pays 31,000 a year, as shown above.",
		"Your profile is visible to employers who pay above your minimum.",
	} {
		cases["answer "+text] = verdict{answer(text, jobs), nil}
	}
	checkVerdicts(t, cases)
}

func TestInvalidProtocol(t *testing.T) {
	checkVerdicts(t, map[string]verdict{
		"one cause in many tools": {
			app{Others: `[{"name": "a", "inputSchema": {}}, {"name": "b", "inputSchema": {}}, {"name": "c", "inputSchema": {}}]`},
			want("error invalid-protocol: inputSchema.type is missing (so too for 2 other tools)"),
		},
		"a union with no type":  {app{Tool: `{"outputSchema": {"anyOf": [{"required": ["a"]}]}}`}, want("error invalid-protocol: outputSchema.type")},
		"a list under a schema": {app{Tool: `{"outputSchema": {"type": "object"}}`, Result: `{"structuredContent": []}`}, want("error invalid-protocol: an array")},
		"text that is no text":  {app{Result: `{"content": [{"type": "text", "text": {}}]}`}, want("error invalid-protocol: content[0].text")},
		"two of one name":       {app{Others: `[{"name": "a"}, {"name": "a"}]`}, want(`error invalid-protocol: named "a"`)},
	})
}

func TestResultSchema(t *testing.T) {
	with := func(schema, data string) app {
		return app{Tool: `{"outputSchema": ` + schema + `}`, Result: `{"structuredContent": ` + data + `}`}
	}
	const jobs = `{"type": "object", "properties": {"jobs": {"type": "array", "items": {"$ref": "#/$defs/job"}}},
		"$defs": {"job": {"type": "object", "required": ["id"], "additionalProperties": false,
			"properties": {"id": {"type": "string"}, "pay": {"type": "integer"}, "note": {"anyOf": [{"type": "string"}, {"type": "null"}]}}}}}`
	const email = `{"$schema": "https://json-schema.org/draft-07/schema", "type": "object", "properties": {"a": {"type": "string", "pattern": "^(?!\\.)"}}}`
	checkVerdicts(t, map[string]verdict{
		"valid":           {with(jobs, `{"jobs": [{"id": "a", "pay": 1.0, "note": null}]}`), nil},
		"absent":          {with(jobs, `null`), want("error result-schema: no structuredContent")},
		"first of many":   {with(jobs, `{"jobs": [{"id": "a"}, {"pay": "1", "id": 2, "note": 3}]}`), want("error result-schema: .jobs[1].id breaks")},
		"null list":       {with(jobs, `{"jobs": null}`), want(`error result-schema: .jobs breaks the outputSchema: it is null, not an array`)},
		"missing":         {with(jobs, `{"jobs": [{}]}`), want(`error result-schema: "id"`)},
		"extra":           {with(jobs, `{"jobs": [{"id": "a", "x": 1}]}`), want(`error result-schema: "x"`)},
		"no alternative":  {with(jobs, `{"jobs": [{"id": "a", "note": 1}]}`), want("error result-schema: .note")},
		"foreign pattern": {with(email, `{"a": "b"}`), nil},
		"and a fault":     {with(email, `{"a": 1}`), want("error result-schema")},
		"inexact step":    {with(`{"type": "object", "properties": {"a": {"multipleOf": 0.01}}}`, `{"a": 0.07}`), want("error result-schema: not a multiple")},
		"remote schema":   {with(`{"type": "object", "$ref": "https://a.test/schema.json"}`, `{}`), want("error result-schema: leads to nothing")},
		"endless schema":  {with(`{"type": "object", "$ref": "#"}`, `{}`), nil},
		"error result":    {app{Tool: `{"outputSchema": ` + jobs + `}`, Result: `{"isError": true, "structuredContent": null}`}, nil},
		"data tool":       {app{Others: `[{"name": "count", "outputSchema": {"type": "object"}}]`}, want("error result-schema")},
	})
}

func TestToolDesign(t *testing.T) {
	const search = `[{"name": "search_cities", "description": "Finds cities."}]`
	takesIDs := func(description, about string) app {
		return app{Others: search, Tool: fmt.Sprintf(
			`{"description": %q, "inputSchema": {"type": "object", "properties": {"cityIds": {"type": "array", "description": %q}}}}`, description, about)}
	}
	named := func(name, others string) app { return app{Tool: `{"name": "` + name + `"}`, Others: others} }
	checkVerdicts(t, map[string]verdict{
		"no description":        {app{Tool: `{"description": null}`}, want("note tool-description")},
		"terse":                 {app{Tool: described("Get weather")}, want("note tool-description")},
		"open as an adjective":  {app{Tool: described("Returns the open jobs.")}, want("note tool-description")},
		"opens":                 {app{Tool: described("Opens the seat map for a flight.")}, nil},
		"visualises":            {app{Tool: described("Visualizes the week's weather.")}, nil},
		"German":                {app{Tool: described("Zeigt dem Nutzer das Wetter an, mit IDs aus search_cities.")}, nil},
		"Dutch":                 {app{Tool: described("Toont het weer of de verwachting die bekend is.")}, nil},
		"Spanish":               {app{Tool: described("Muestra el tiempo a la persona usuaria.")}, nil},
		"Japanese":              {app{Tool: described("get_weather の結果を表示します。")}, nil},
		"IDs from nowhere":      {takesIDs("Displays the cities with the given IDs.", ""), want(`note tool-description: "cityIds"`)},
		"IDs from a tool":       {takesIDs("Displays cities. Use `search_cities` for IDs.", ""), nil},
		"IDs from a search":     {takesIDs("Displays cities.", "As returned by a search."), nil},
		"from, but not of IDs":  {takesIDs("Displays the cities from north to south.", ""), want("note tool-description")},
		"lone search":           {named("findFlights", ""), want("note coupled-render")},
		"unrelated search":      {named("list_flights", search), want("note coupled-render")},
		"search with a twin":    {named("search_cities_on_map", search), nil},
		"search with a getter":  {named("search_flights", `[{"name": "get_flights"}]`), nil},
		"search with a detail":  {named("search_flights", `[{"name": "get_flight"}]`), want("note coupled-render")},
		"twin hidden from view": {named("search_cities_on_map", `[{"name": "search_cities", "_meta": {"ui": {"visibility": ["app"]}}}]`), want("note coupled-render")},
		"search by description": {app{Tool: described("Searches the forecasts and displays the matches.")}, want("note coupled-render")},
		"lists what it shows":   {app{Tool: described("Lists the days of the forecast in a widget.")}, nil},
		"list as a noun":        {named("shopping_list", ""), nil},
		"renders a search":      {named("show_search_results", ""), nil},
	})
}

func TestWhatIsNotSurelyBrokenIsNoError(t *testing.T) {
	checkVerdicts(t, map[string]verdict{
		"an empty csp on the tool": {app{Tool: toolUI(`"csp": {"connectDomains": []}`)}, want("warning misplaced-meta: it is empty")},
		"a key that may be meant":  {app{Resource: `{"_meta": {"ui": {"csp": {"scriptSrc": ["https://a.test"]}}}}`}, want("warning invalid-meta: resourceDomains")},
		"a custom property":        {app{View: `<style>.tree { --icon: url(images/leaf.svg) }</style>`}, nil},
		"what follows one":         {app{View: `<style>p { --a: 1; background: var(--b, url(leaf.svg)) }</style>`}, want("error unbundled-asset: leaf.svg")},
	})
}
