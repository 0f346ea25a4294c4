package site

import (
	"testing"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/sys/tstypes"
	"mcpapp/preview/internal/session"
)

func TestTypeScriptTypes(t *testing.T) {
	tstypes.File{
		Path: "page/types.gen.ts",
		Roots: []any{
			Question{},
			Notice{},
			session.Opening{},
			session.Press{},
			session.Showing{},
			session.Cancellation{},
			session.SaveRequest{},
			session.ViewRequest{},
			session.View{},
			session.Request{},
			session.Reply{},
			session.CheckRequest{},
			session.Verdict{},
			session.Line{},
			session.Moment{},
			session.Ruling{},
			session.Hearing{},
			ModelRequest{},
			profile.Input{},
		},
		Imports: map[string][]string{
			"mcpapp/internal/host/sandbox/web/protocol.ts":  {"ContentBlock", "DisplayMode", "Fields", "Message", "Tool", "ToolResult"},
			"mcpapp/internal/host/sandbox/web/types.gen.ts": {"Backdrop", "Frame", "HostNotice", "Miss", "OptionalRequest", "Run", "ScenarioStep"},
		},
		Given: map[string]string{
			"action.Miss":                 "Miss",
			"action.Step":                 "ScenarioStep",
			"project.Stub":                "ToolResult | ToolResult[]",
			"profile.Backdrop":            "Backdrop",
			"profile.Input.Content":       "ContentBlock[]",
			"profile.Notice":              "HostNotice",
			"profile.Request":             "OptionalRequest",
			"project.Scenario.Arguments":  "Fields",
			"project.Scenario.Result":     "ToolResult",
			"protocol.Object":             "Fields",
			"protocol.Tool":               "Tool",
			"record.Run":                  "Run",
			"sandbox.Frame":               "Frame",
			"sandbox.Traits.DisplayModes": "DisplayMode[]",
			"session.Answer.Result":       "ToolResult",
			"session.Reply.Error":         `Message["error"]`,
			"session.Tool.Sample":         "Fields",
		},
		Renamed: map[string]string{"record.Failure": "StepFailure", "project.Scenario": "SavedScenario", "session.Request": "ServerRequest", "session.Tool": "ListedTool"},
	}.Check(t)
}
