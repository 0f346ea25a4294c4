package sandbox

import (
	"testing"

	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/tstypes"
)

func TestTypeScriptTypes(t *testing.T) {
	tstypes.File{
		Path:    "web/types.gen.ts",
		Roots:   []any{Frame{}, record.Run{}, record.Code{}},
		Imports: map[string][]string{"./protocol.ts": {"DisplayMode", "Theme"}},
		Given: map[string]string{
			"csp.Directive":               "string", // a browser names more than Go does
			"record.Run.Theme":            "Theme",
			"sandbox.Traits.DisplayModes": "DisplayMode[]",
		},
		Renamed: map[string]string{"record.Request": "LoadRequest", "profile.Request": "OptionalRequest"},
	}.Check(t)
}
