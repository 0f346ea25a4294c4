package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/project"
)

func TestServerSourcesAreItsCodeAndNotItsData(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{"tickets", "src/fares"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string][]string{
		"node dist/Server.JS --db notes.sqlite --log out.json": {filepath.Join(dir, "dist", "Server.JS")},
		"./bin/server --stdio":                                 {filepath.Join(dir, "bin", "server")},
		"python -m tickets.server":                             {"tickets/**/*.py"},
		"uv run python -m fares":                               {"src/fares/**/*.py"},
		"python -m installed":                                  nil,
		"npx some-server":                                      nil,
	} {
		files, globs := serverSources(&project.Project{Dir: dir, Server: &project.Server{Command: strings.Fields(command), Dir: dir}})
		if got := slices.Concat(files, globs); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
