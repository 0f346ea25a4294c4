package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/project"
)

var scriptExtensions = []string{".js", ".mjs", ".cjs", ".ts", ".mts", ".py", ".go", ".rb", ".php", ".jar"}

// serverSources returns what to watch for a project's server. For one that lists nothing, that is
// the scripts and the Python package that its command names, and its program if that is given by
// a relative path. Other files are left out, since the server may write to them.
func serverSources(p *project.Project) (files, globs []string) {
	server := p.Server
	if server == nil {
		return nil, nil
	}
	if server.Watch != nil {
		return nil, server.Watch
	}
	for i, word := range server.Command {
		isLocalProgram := i == 0 && filepath.Base(word) != word && !filepath.IsAbs(word)
		switch {
		case i > 0 && server.Command[i-1] == "-m":
			globs = append(globs, moduleSources(p, word)...)
		case !isLocalProgram && !slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(word))):
		case filepath.IsAbs(word):
			files = append(files, word)
		default:
			files = append(files, filepath.Join(server.Dir, word))
		}
	}
	return files, globs
}

// moduleSources returns globs for the package of a Python module, if that is in the server's folder or under src there.
func moduleSources(p *project.Project, module string) (globs []string) {
	top, _, _ := strings.Cut(module, ".")
	for _, candidate := range []string{top, top + ".py", "src/" + top, "src/" + top + ".py"} {
		path := filepath.Join(p.Server.Dir, candidate)
		info, err := os.Stat(path)
		relative, relErr := filepath.Rel(p.Dir, path)
		if top == "" || err != nil || relErr != nil {
			continue
		}
		if info.IsDir() {
			relative = filepath.Join(relative, "**", "*.py")
		}
		globs = append(globs, filepath.ToSlash(relative))
	}
	return globs
}
