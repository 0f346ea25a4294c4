package project

// This file turns a target from the command line into a project file, and finds that file again.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"mcpapp/internal/diag"
)

// NewFile returns the file that [Project.Create] would write. It is "" if the
// project has a file, or if its folder holds another project's.
func (p *Project) NewFile() string {
	if _, isTaken := fileIn(p.Dir); isTaken || p.File != "" {
		return ""
	}
	return filepath.Join(p.Dir, FileName)
}

// Create writes a project file for a target from the command line, with its first
// scenario. The server's headers are left out, since they hold secrets.
func (p *Project) Create(first Scenario) error {
	type view struct {
		Out string `json:"out"`
		URI string `json:"uri"`
	}
	content := struct {
		Version int      `json:"version"`
		Views   []view   `json:"views,omitempty"`
		Server  *address `json:"server,omitempty"`
	}{Version: 1}
	for _, v := range p.Views {
		out := v.Out
		if relative, err := filepath.Rel(p.Dir, out); err == nil { // or else it is on another drive
			out = relative
		}
		// A scenario can name a view only by a URI.
		uri := &url.URL{Scheme: "ui", Host: "views", Path: "/" + filepath.ToSlash(out)}
		content.Views = append(content.Views, view{filepath.ToSlash(out), uri.String()})
		if first.View == v.Name() {
			first.View = uri.String()
		}
	}
	if p.Server != nil {
		content.Server = &address{p.Server.Command, p.Server.URL}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(content); err != nil {
		return err
	}

	name := filepath.Join(p.Dir, FileName)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("cannot create %s: %w", diag.DisplayPath(name), errors.Unwrap(err))
	}
	_, err = text.WriteTo(file)
	if err = errors.Join(err, file.Close()); err == nil {
		err = AddScenario(name, first)
	}
	if err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}

// WithOwnFile returns a target with the working directory's project file as its Config,
// if that file names the very same server or HTML files. Otherwise it returns t.
func WithOwnFile(t Target) Target {
	file, ok := fileIn(".")
	if !ok || t.Config != "" {
		return t
	}
	saved, err := Load(file)
	if err != nil { // then it cannot be told to be this target's
		return t
	}
	isSameView := func(view View, file string) bool { return view.Entry == "" && view.Out == absolute(saved.Dir, file) }
	switch s := saved.Server; {
	case len(t.Files) > 0 && (t.URL != "" || len(t.Command) > 0): // that is for Resolve to refuse
	case len(t.Files) > 0 && s == nil && saved.Build == nil && slices.EqualFunc(saved.Views, t.Files, isSameView):
		t.Files, t.Config = nil, saved.File // the file has the URIs by which its scenarios name them
	case len(t.Files) == 0 && s != nil && s.URL == t.URL && slices.Equal(s.Command, t.Command):
		t.Config = saved.File
	}
	return t
}
