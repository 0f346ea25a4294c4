package blueprint

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPackageName(t *testing.T) {
	for folder, want := range map[string]string{
		"my-app":                       "my-app",
		"My App (copy 2)":              "my-app-copy-2",
		"Café Finder":                  "cafe-finder",
		"Cafe\u0301 Finder":            "cafe-finder", // as macOS spells it
		"Straße":                       "strasse",
		"ｗｉｄｅ":                         "wide",
		"日本語":                          "mcp-app",
		"求人 board":                     "board",
		".hidden_folder":               "hidden-folder",
		`it's "{{.x}}" $(y)`:           "its-x-y",
		"2027":                         "2027",
		"server":                       "server-app",
		"v1":                           "v1-app",
		"CON":                          "con-app",
		strings.Repeat("a", 59) + " b": strings.Repeat("a", 59),
	} {
		if got := packageName(folder); got != want {
			t.Errorf("packageName(%q) = %q, want %q", folder, got, want)
		}
	}
}

func TestAnyFolderGivesAPlainName(t *testing.T) {
	plain := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	folders := rapid.String()
	for seed := range 2000 {
		folder := folders.Example(seed)
		if name := packageName(folder); !plain.MatchString(name) || len(name) > maxNameLength || packageName(name) != name {
			t.Errorf("packageName(%q) = %q", folder, name)
		}
	}
}
