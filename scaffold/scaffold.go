// Package scaffold creates a new MCP App project: a server, a view, sample
// data, a test and an mcpapp.json. It also adds a view to a server that exists already.
package scaffold

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"mcpapp/internal/project"
	"mcpapp/internal/project/blueprint"
)

const (
	schemaFile = ".mcpapp/schema.json"
	agentsFile = "AGENTS.md"
)

// Options says which project to create, and where. Every field may be empty.
type Options struct {
	Dir      string // the project's folder, made if need be; the working directory by default
	Template string // "starter" (the default), "jobs" or "rooms"
	Server   string // "go" (the default), "node" or "python"
	UI       string // "vanilla" (the default) or "react"

	// NoInstall leaves the project's dependencies to the caller.
	NoInstall bool

	// Progress is told each step as it starts, such as "npm install".
	Progress func(step string)
}

// A Result describes a project whose files have been written.
type Result struct {
	Template, Server, UI string // as chosen, with the defaults filled in

	// Remaining holds the shell commands, to be run in the project's folder,
	// that Create skipped or could not complete.
	Remaining []string

	// Kept names the files that the folder already had, and that the project
	// works just as well with: at most AGENTS.md.
	Kept []string
}

// Create writes a project, installs its dependencies and builds its view.
//
// It never overwrites a file, and it writes either all the files or none. If a
// later step fails or ctx ends during it, the files stay, and Create returns a
// Result as well as the error.
func Create(ctx context.Context, opts Options) (*Result, error) {
	plan, err := blueprint.New(opts.Template, opts.Server, opts.UI)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(cmp.Or(opts.Dir, "."))
	if err != nil {
		return nil, err
	}
	files, err := plan.Files(filepath.Base(dir))
	if err != nil {
		return nil, err
	}
	files[schemaFile] = []byte(project.Schema)
	var kept []string
	if _, err := os.Lstat(filepath.Join(dir, agentsFile)); err == nil {
		delete(files, agentsFile)
		kept = append(kept, agentsFile)
	}

	steps := append(installSteps(plan), bundleStep())
	names := slices.Collect(maps.Keys(files))
	for _, s := range steps {
		names = append(names, s.makes...)
	}
	if err := checkFree(dir, names, helpInTheWay(dir)); err != nil {
		return nil, err
	}
	if _, err := writeAll(ctx, dir, files); err != nil {
		return nil, err
	}

	// Only a vanilla view can be built before the install, since it imports no package.
	skip := 0
	if opts.NoInstall {
		skip = len(steps)
		if plan.UI == "vanilla" {
			skip--
		}
	}
	undone, err := runSteps(ctx, dir, steps[skip:], opts.Progress)

	return &Result{Template: plan.Template, Server: plan.Server, UI: plan.UI, Kept: kept, Remaining: commandsOf(slices.Concat(steps[:skip], undone))}, err
}

// helpInTheWay is for a folder that has files of the same names as a new project's.
func helpInTheWay(dir string) string {
	const newFolder = "name a new folder, as in `mcpapp init my-app`"
	for _, manifest := range []string{"pyproject.toml", "setup.py", "requirements.txt", "package.json", "go.mod"} {
		if _, err := os.Stat(filepath.Join(dir, manifest)); err == nil {
			return "to give a view to the server that is there, run `mcpapp add NAME -- COMMAND` in its folder; for a new app, " + newFolder
		}
	}
	return newFolder + ", or move what is in the way"
}
