package sandbox

import (
	"testing"

	"mcpapp/internal/host/action"
	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/tstypes"
)

// targetFields is a target in its longer form.
type targetFields action.Target

func TestTypeScriptTypes(t *testing.T) {
	tstypes.File{
		Path:    "web/types.gen.ts",
		Roots:   []any{Frame{}, record.Run{}, record.Code{}, action.Choice{}, action.Step{}, action.Miss{}, targetFields{}},
		Imports: map[string][]string{"./protocol.ts": {"DisplayMode", "Theme"}},
		Given: map[string]string{
			"action.Target":               "string | Target",
			"action.Miss.Controls":        "(string | Target)[]",
			"action.Text":                 "string",
			"csp.Directive":               "string", // a browser names more than Go does
			"sandbox.Frame.DisplayModes":  "DisplayMode[]",
			"sandbox.Frame.PreferredMode": "DisplayMode",
			"record.Run.Theme":            "Theme",
			"sandbox.Traits.DisplayModes": "DisplayMode[]",
		},
		Renamed: map[string]string{"sandbox.targetFields": "Target", "record.Request": "LoadRequest", "action.Step": "ScenarioStep", "profile.Request": "OptionalRequest", "profile.Notice": "HostNotice"},
	}.Check(t)
}
