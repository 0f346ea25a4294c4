package scaffold

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/project/blueprint"
	"mcpapp/internal/sys/atomicfile"
	"mcpapp/scaffold/internal/sdk"
	"mcpapp/scaffold/internal/viewcode"
)

const (
	// viewsFolder holds the source of every added view. With its hyphen, Python's build backends do not take it for a package.
	viewsFolder = "mcp-views"
	// builtFolder, within it, holds the built views of a server that has no package to ship them in.
	builtFolder = "built"
)

// AddOptions says which view to add to a server that exists already. Only Name is required.
type AddOptions struct {
	// Name is that of the view's folder and URI: a letter, then letters, digits, hyphens and underscores.
	Name string
	UI   string // "vanilla" (the default) or "react"
	// Tool is the one whose data the view shows. It may be left out if only one could be meant.
	Tool string

	// URL or Command names the server, and makes the working directory the project's
	// folder. With neither, the project is Config, or else the nearest mcpapp.json.
	URL     string
	Command []string
	Config  string
	// Headers are sent to an HTTP server, and are not saved. Each has the form "Name: value".
	Headers []string

	// NoInstall leaves the dependencies of a React view to the caller.
	NoInstall bool

	// Choose, if set, is asked for one of the tools when Tool is empty and several could be meant.
	Choose func(tools []Tool) (name string, err error)
	// Progress is told what is being done.
	Progress func(status string)
}

// A Tool is one of a server's.
type Tool struct{ Name, Description string }

// An Added describes a view whose files have been written. Its paths are absolute.
type Added struct {
	Tool, URI   string
	Source      string // the file to edit
	Out         string // the built view
	ProjectFile string

	// SDK names the one that the Snippets are for. It is "" if they only say what any server has to declare.
	SDK      string
	Snippets []Snippet
	// Notes are sentences that the user should read.
	Notes []string
	// Remaining holds the shell commands, to be run in the project's folder, that Add skipped or could not complete.
	Remaining []string
}

// A Snippet is some lines that the user has to paste, since Add changes no file of theirs but mcpapp.json.
type Snippet struct {
	File  string // "" if it is not known
	Place string // where in the file
	Code  string
}

// Add reads a tool from a server, writes a view of its data, enters that in mcpapp.json, and builds it.
// It calls no tool that lacks readOnlyHint.
//
// As [Create] does, it overwrites no file and writes all or nothing, and if a later step
// fails it returns what was added as well as the error.
func Add(ctx context.Context, opts AddOptions) (*Added, error) {
	ui, err := blueprint.UIs.Pick(opts.UI)
	if err != nil {
		return nil, err
	}
	h, err := openHome(opts)
	if err != nil {
		return nil, err
	}
	view := project.View{Entry: path.Join(viewsFolder, opts.Name, "index.html"), URI: "ui://" + opts.Name + "/view.html"}
	if err := h.checkNew(view); err != nil {
		return nil, err
	}
	seen, err := h.readTool(ctx, opts.Tool, view.URI)
	if err != nil {
		return nil, err
	}
	advice := sdk.Advise(ctx, sdk.Request{
		Dir: h.project.Dir, Command: h.server.Command, WorkDir: h.server.Dir, Tool: seen.tool,
		Name: opts.Name, URI: view.URI, Folder: viewsFolder, Fallback: path.Join(viewsFolder, builtFolder, opts.Name+".html"),
	})
	view.Out = advice.Out

	code := viewcode.View{Name: opts.Name, UI: ui, Data: viewcode.DataOf(seen.tool, seen.result)}
	files, err := h.newFiles(code)
	if err != nil {
		return nil, err
	}
	addition, notes := h.addition(view, seen, advice.Watch)
	p, err := h.write(ctx, files, addition)
	if err != nil {
		return nil, err
	}

	added := &Added{
		Tool: seen.tool.Name, URI: view.URI, Source: h.path(path.Join(viewsFolder, code.Main())), Out: h.path(view.Out), ProjectFile: p.File,
		SDK: advice.SDK, Notes: slices.Concat(seen.notes(code.Data, opts.Name, view.URI), notes, advice.Notes),
	}
	for _, snippet := range advice.Snippets {
		if snippet.File != "" {
			snippet.File = h.path(snippet.File)
		}
		added.Snippets = append(added.Snippets, Snippet(snippet))
	}
	added.Remaining, err = h.finish(ctx, p, ui)
	return added, err
}

// newFiles returns a view's own files, and the shared ones that no earlier view has brought. Those are the user's by now.
func (h *home) newFiles(code viewcode.View) (map[string][]byte, error) {
	own, shared, err := code.Files()
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(shared, func(name string, _ []byte) bool {
		_, err := os.Stat(h.path(path.Join(viewsFolder, name)))
		return err == nil
	})
	maps.Copy(own, shared)
	files := map[string][]byte{}
	for name, data := range own {
		files[path.Join(viewsFolder, name)] = data
	}
	return files, nil
}

// write creates the files and saves the project with an addition, or does neither.
func (h *home) write(ctx context.Context, files map[string][]byte, a project.Addition) (*project.Project, error) {
	// The user may have edited the file while the server started.
	if err := h.load(); err != nil {
		return nil, err
	}
	p, err := h.project.With(a)
	if err != nil {
		return nil, err
	}
	out := h.path(a.View.Out)
	if slices.ContainsFunc(h.project.Views, func(other project.View) bool { return other.Out == out }) {
		return nil, diag.Errorf("another view is built to %s, so nothing was written", diag.DisplayPath(out)).WithHelp(otherName)
	}
	if !h.hasFile {
		files[project.FileName] = []byte(p.Text())
	}
	if err := checkFree(p.Dir, append(slices.Collect(maps.Keys(files)), a.View.Out), otherName+", or move what is in the way"); err != nil {
		return nil, err
	}
	if err := atomicfile.Check(out); err != nil {
		return nil, err
	}
	undo, err := writeAll(ctx, p.Dir, files)
	if err == nil && h.hasFile {
		if err = p.Save(); err != nil {
			undo()
		}
	}
	return p, err
}

// finish installs what the project's last view needs and builds that alone, and returns the commands that remain.
func (h *home) finish(ctx context.Context, p *project.Project, ui string) (remaining []string, err error) {
	view := p.Views[len(p.Views)-1]
	steps := []step{{command: bundleCommand(p, view), run: func(ctx context.Context, _ string) error {
		return bundle(ctx, &project.Project{Dir: p.Dir, Bundle: p.Bundle, Views: []project.View{view}})
	}}}
	if _, err := os.Stat(h.path(viewsFolder + "/node_modules/react")); err != nil && ui == "react" {
		install := step{command: "cd " + viewsFolder + " && npm install && cd ..", run: func(ctx context.Context, dir string) error {
			return runProgram(ctx, filepath.Join(dir, viewsFolder), nodeToolchain, []string{"npm", "install"})
		}}
		if steps = slices.Insert(steps, 0, install); h.NoInstall {
			return commandsOf(steps), nil
		}
	}
	undone, err := runSteps(ctx, p.Dir, steps, func(command string) { h.Progress("running " + command) })
	return commandsOf(undone), err
}

// bundleCommand returns what builds a view. A project's own build command knows nothing of it.
func bundleCommand(p *project.Project, view project.View) string {
	if p.Build == nil {
		return "mcpapp bundle"
	}
	word := func(file string) string {
		rel, _ := filepath.Rel(p.Dir, file) // it lies in the project
		return diag.ShellWord(filepath.ToSlash(rel))
	}
	return "mcpapp bundle " + word(view.Entry) + " -o " + word(view.Out)
}
