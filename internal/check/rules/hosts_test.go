package rules_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	application "mcpapp/internal/app"
	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/mcptest"
)

const (
	openAIType = `"mimeType": "text/html+skybridge"`
	openAIView = `<!doctype html><script>document.write(window.openai.toolOutput.city)</script>`
)

func TestNewerDeclarations(t *testing.T) {
	checkVerdicts(t, map[string]verdict{
		"modes":                 {app{Resource: ui(`{"availableDisplayModes": ["inline", "fullscreen"], "preferredDisplayMode": "fullscreen"}`)}, nil},
		"unknown mode":          {app{Resource: ui(`{"availableDisplayModes": ["inline", "modal"]}`)}, want(`error invalid-meta: "modal"`)},
		"mode for a list":       {app{Resource: ui(`{"availableDisplayModes": "inline"}`)}, want("error invalid-meta: not an array")},
		"preferred, not listed": {app{Resource: ui(`{"availableDisplayModes": ["inline"], "preferredDisplayMode": "pip"}`)}, want("error invalid-meta: does not list")},
		"entry points":          {app{Tool: toolUI(`"entrypoints": [{"type": "global"}]`)}, nil},
		"entry point as text":   {app{Tool: toolUI(`"entrypoints": ["global"]`)}, want("error invalid-meta: no object with a type")},

		"frame with a path": {
			app{Host: "claude", Resource: policy(`"frameDomains": ["https://a.test/"]`)},
			want("warning host-requirement: frameDomains is ignored", "warning host-requirement: dropped even where frames are allowed"),
		},
		"frames and a permission": {
			app{Host: "claude", Resource: ui(`{"csp": {"frameDomains": ["https://a.test"]}, "permissions": {"clipboardWrite": {}}}`)},
			want("warning host-requirement: frameDomains is ignored", "warning host-requirement: loses the clipboardWrite permission"),
		},
	})
}

func TestOpenAIDeclarations(t *testing.T) {
	const onlyOpenAIs = `{"_meta": {"openai/outputTemplate": "ui://forecast/card"}}`
	widget := `{` + openAIType + `, "_meta": {"openai/widgetCSP": {"resource_domains": ["https://cdn.a.test"]}}}`
	checkVerdicts(t, map[string]verdict{
		"where they are read": {app{Host: "chatgpt copilot", View: openAIView + logo, Tool: onlyOpenAIs, Resource: widget}, nil},
		"one cause elsewhere": {
			app{Host: "all", View: openAIView + logo, Tool: onlyOpenAIs, Resource: widget},
			want("error mime-type [spec claude vscode goose]: replace toolOutput with app.ontoolresult"),
		},
		"OpenAI's type on a standard view": {app{Host: "spec chatgpt", Resource: `{` + openAIType + `}`}, want("error mime-type [spec]: set mimeType")},
		"hidden by OpenAI's key": {
			app{Host: "spec chatgpt", Others: `[{"name": "refresh", "_meta": {"openai/visibility": "private"}}]`}, want("warning legacy-meta [spec]: hidden from the model"),
		},
		"a second view that is missing": {
			app{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, "openai/outputTemplate": "ui://forecast/old"}}`}, want("warning legacy-meta: hosts differ"),
		},
	})
}

func TestASecondBuildForOpenAIIsNoFinding(t *testing.T) {
	script := checktest.Script(t, app{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}, "openai/outputTemplate": "ui://forecast/openai"}}`})
	script.Contents = append(script.Contents, checktest.Resource(t, fmt.Sprintf(`{"uri": "ui://forecast/openai", %s, "text": %q}`, openAIType, openAIView)))
	if got := rules.Check(checktest.Facts(t, checktest.Serve(t, script)), settingsFor(t, "all")); len(got.Findings) > 0 {
		t.Error(diag.List(got.Findings))
	}
}

// judgeServed lints a server whose example depends on the request, as a framework's does.
func judgeServed(t *testing.T, host string, example func(*http.Request) app) rules.Verdict {
	t.Helper()
	in := checktest.ServeHandler(t, application.Policy{}, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mcptest.Handler(checktest.Script(t, example(r))).ServeHTTP(w, r)
	}))
	settings := settingsFor(t, host)
	in.Hosts = settings.Hosts()
	return rules.Check(checktest.Facts(t, in), settings)
}

func TestClaudeIsJudgedByWhatItIsServed(t *testing.T) {
	for forClaude, want := range map[string]string{`{}`: "", `{"domain": "https://b.test"}`: `"https://b.test" stops the view rendering`} {
		verdict := judgeServed(t, "claude", func(r *http.Request) app {
			if r.UserAgent() == "Claude-User" {
				return app{Resource: ui(forClaude)}
			}
			return app{Resource: ui(`{"domain": "https://a.test"}`)}
		})
		if got := diag.List(verdict.Findings).Error(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALoadFromTheServerItselfIsSkipped(t *testing.T) {
	got := judgeServed(t, "", func(r *http.Request) app {
		origin := "http://" + strings.Replace(r.Host, "127.0.0.1", "localhost", 1)
		return app{View: `<script src="` + origin + `/a.js"></script>`, Resource: policy(`"resourceDomains": ["` + origin + `"]`)}
	})
	if len(got.Findings) > 0 || !strings.Contains(fmt.Sprint(got.Skipped), "the local server's own address") {
		t.Errorf("got %v, and skipped %v", diag.List(got.Findings), got.Skipped)
	}
}
