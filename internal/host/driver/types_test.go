package driver

import (
	"testing"

	"mcpapp/internal/sys/tstypes"
)

func TestTypeScriptTypes(t *testing.T) {
	tstypes.File{
		Path:  "web/types.gen.ts",
		Roots: []any{scene{}, frameActivity{}, aim{}, reply{}},
		Imports: map[string][]string{
			"mcpapp/internal/host/sandbox/web/protocol.ts":  {"Fields", "Message", "Theme", "Tool", "ToolResult"},
			"mcpapp/internal/host/sandbox/web/types.gen.ts": {"Control", "Frame"},
		},
		Given: map[string]string{
			"driver.Answer.Error":      `Message["error"]`,
			"driver.scene.Arguments":   "Fields",
			"driver.scene.Partial":     "Fields",
			"driver.scene.Result":      "ToolResult",
			"driver.scene.SystemTheme": "Theme",
			"driver.scene.Theme":       "Theme",
			"driver.scene.ViewState":   "Fields",
			"driver.scene.Tool":        "Tool",
			"protocol.Object":          "Fields",
			"protocol.Tool":            "Tool",
			"record.Control":           "Control",
			"sandbox.Frame":            "Frame",
		},
		Renamed: map[string]string{"driver.Request": "ServerRequest"},
	}.Check(t)
}
