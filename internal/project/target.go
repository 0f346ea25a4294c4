package project

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"mcpapp/internal/diag"
)

// A Target says what to lint or preview: HTML files, a URL, or a command. With
// none of them it is the project file named by Config, or else the nearest one.
type Target struct {
	// Files are finished HTML views, taken as they are.
	Files []string
	// URL is the endpoint of a Streamable HTTP server.
	URL string
	// Command starts a stdio server.
	Command []string
	// Config is a project file. Beside Files, a URL or a Command, which replace
	// its views and its server, it supplies scenarios and lint settings.
	Config string
	// Headers are sent to an HTTP server. Each has the form "Name: value".
	Headers []string
}

// Resolve returns the project that a target stands for.
func Resolve(t Target) (*Project, error) {
	p, err := open(t)
	if err != nil {
		return nil, err
	}
	headers, err := parseHeaders(t.Headers)
	switch {
	case err != nil:
		return nil, err
	case len(headers) > 0 && (p.Server == nil || p.Server.URL == ""):
		return nil, diag.Errorf("--header needs a server that is reached by URL").
			WithHelp("give a stdio server its credentials through the environment")
	case p.Server == nil && len(p.Views) == 0:
		return nil, diag.Errorf("the project has neither views nor a server").At(p.Place()).
			WithHelp(`add "views" or "server" to it`)
	case p.Server == nil:
		return p, nil
	}
	// A flag replaces the file's header before that can fail for want of its variable.
	maps.DeleteFunc(p.Server.Headers, func(name, _ string) bool { return headers[http.CanonicalHeaderKey(name)] != "" })
	if headers["Authorization"] != "" {
		p.Server.OAuth = nil
	}
	if err := p.expandVariables(); err != nil {
		return nil, err
	}
	if p.Server.Command != nil {
		return p, nil
	}
	maps.Copy(headers, p.Server.Headers)
	p.Server.Headers = headers
	if err := p.checkHTTP(); err != nil {
		return nil, err
	}
	return p, nil
}

func open(t Target) (*Project, error) {
	given := 0
	for _, isGiven := range []bool{len(t.Files) > 0, t.URL != "", len(t.Command) > 0} {
		if isGiven {
			given++
		}
	}
	if given > 1 {
		return nil, diag.Errorf("there is more than one target").
			WithHelp("give HTML files, or one URL, or -- and a command")
	}
	if given == 0 {
		return Open(t.Config)
	}

	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	p := &Project{Dir: cwd}
	if t.Config != "" {
		if p, err = Load(t.Config); err != nil {
			return nil, err
		}
		p.Views, p.Build, p.Server = nil, nil, nil
	}
	if len(t.Files) == 0 {
		p.Server = &Server{URL: t.URL, Command: t.Command, Dir: cwd}
	}
	for _, file := range t.Files {
		if err := checkView(file); err != nil {
			return nil, err
		}
		p.Views = append(p.Views, View{Out: absolute(cwd, file)})
	}
	return p, nil
}

// checkView tells apart the usual ways of mistyping a target.
func checkView(file string) error {
	const forms = "a target is HTML files, an http(s) URL, or -- followed by the command that starts a server"
	info, err := os.Stat(file)
	switch extension := strings.ToLower(filepath.Ext(file)); {
	case errors.Is(err, fs.ErrNotExist):
		return diag.Errorf("%s does not exist", file).WithHelp(forms)
	case err != nil:
		return err
	case info.IsDir():
		return diag.Errorf("%s is a folder", file).
			WithHelp("name the HTML files in it, or its project with --config %s", filepath.Join(file, FileName))
	case extension == ".json":
		return diag.Errorf("%s is not an HTML file", file).WithHelp("name a project file with --config %s", file)
	case extension != ".html" && extension != ".htm":
		return diag.Errorf("%s is not an HTML file", file).WithHelp(forms)
	}
	return nil
}

// ParseCall reads the value of --call: TOOL, or TOOL=JSON.
func ParseCall(text string) (Scenario, error) {
	tool, arguments, hasArguments := strings.Cut(text, "=")
	call := Scenario{Tool: strings.TrimSpace(tool)}
	const example = `write it as --call 'TOOL={"key": "value"}'`
	if call.Tool == "" {
		return Scenario{}, diag.Errorf("--call %q names no tool", text).WithHelp(example)
	}
	if !hasArguments {
		return call, nil
	}
	if err := json.Unmarshal([]byte(arguments), &call.Arguments); err != nil {
		return Scenario{}, diag.Errorf("the arguments of --call %s are not JSON: %w", call.Tool, err).WithHelp(example)
	}
	if !isObject(call.Arguments) {
		return Scenario{}, diag.Errorf("the arguments of --call %s are not a JSON object", call.Tool).WithHelp(example)
	}
	return call, nil
}
