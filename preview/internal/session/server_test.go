package session

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/project"
)

func TestServerSourcesAreItsCodeAndNotItsData(t *testing.T) {
	dir := t.TempDir()
	for command, want := range map[string][]string{
		"node dist/Server.JS --db notes.sqlite --log out.json": {filepath.Join(dir, "dist", "Server.JS")},
		"./bin/server --stdio":                                 {filepath.Join(dir, "bin", "server")},
		"npx some-server":                                      nil,
	} {
		if got := serverSources(&project.Server{Command: strings.Fields(command), Dir: dir}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
