// Package demo is the app behind `mcpapp preview --demo`: the jobs template,
// built from the sources that init writes, with nothing but memory.
package demo

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tailscale/hujson"

	"mcpapp/internal/project"
	"mcpapp/internal/project/blueprint"
	"mcpapp/internal/sys/tsbuild"
	jobs "mcpapp/templates/jobs/go/server"
)

// An App is a server to connect to in this process, and calls worth making on it.
type App struct {
	Server    *mcp.Server
	Scenarios []project.Scenario
}

// New builds the demo.
func New() (*App, error) {
	sources, err := blueprint.Blueprint{Template: "jobs", Server: "go", UI: "vanilla"}.Files("demo")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for name, data := range sources {
		files[name] = &fstest.MapFile{Data: data}
	}
	view, err := buildView(string(sources["ui/index.html"]), files)
	if err != nil {
		return nil, err
	}
	server, err := jobs.New(files, view)
	if err != nil {
		return nil, err
	}
	scenarios, err := scenariosIn(sources[project.FileName])
	return &App{Server: server, Scenarios: scenarios}, err
}

// buildView inlines the page's two files. The bundler cannot do it: that reads from disk.
func buildView(page string, files fs.FS) (string, error) {
	mounts := tsbuild.Mounts{"demo": files}
	style, err := tsbuild.Compile("demo/ui/style.css", mounts)
	if err != nil {
		return "", err
	}
	script, err := tsbuild.Compile("demo/ui/main.ts", mounts)
	if err != nil {
		return "", err
	}
	return strings.NewReplacer(
		`<link rel="stylesheet" href="./style.css">`, "<style>"+style+"</style>",
		`<script type="module" src="./main.ts">`, `<script type="module">`+script,
	).Replace(page), nil
}

func scenariosIn(projectFile []byte) ([]project.Scenario, error) {
	standard, err := hujson.Standardize(projectFile)
	if err != nil {
		return nil, err
	}
	var p project.Project
	err = json.Unmarshal(standard, &p)
	return p.Scenarios, err
}
