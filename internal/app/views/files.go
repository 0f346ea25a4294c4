package views

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/atomicfile"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/sys/textfile"
)

// read takes a finished view as it is.
func (b *Builder) read(view project.View) (*View, error) {
	name := diag.DisplayPath(view.Out)
	html, err := textfile.Read(view.Out)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		help := "name an HTML file that exists"
		if b.project.Build != nil {
			help = `set the view's "out" to the file that the build command writes`
		}
		return nil, diag.Errorf("cannot read %s: %w", name, pathErr.Err).WithHelp("%s", help)
	}
	if err != nil {
		return nil, err
	}
	return &View{View: view, HTML: html, locate: diag.NewSource(name, html).Place}, nil
}

func (b *Builder) write(ctx context.Context, views []*View) error {
	var changed []*View
	for _, view := range views {
		if view.Bundle == nil || view.Out == "" {
			continue
		}
		if b.isInput(view.Out) {
			return diag.Errorf("%s is an input of the build, so it cannot be its output", diag.DisplayPath(view.Out)).
				WithHelp("write to another file or folder, such as dist/")
		}
		if !holds(view.Out, view.HTML) { // rewriting it would wake whatever watches it
			changed = append(changed, view)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, view := range changed {
		if err := atomicfile.Write(view.Out, []byte(view.HTML)); err != nil {
			return err
		}
	}
	return nil
}

func holds(path, content string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(content)) {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && string(data) == content
}

// isInput asks the file system, since links and letter case give one file many names.
func (b *Builder) isInput(path string) bool {
	output, err := os.Stat(path)
	if err != nil {
		return false
	}
	inputs, _ := b.bundler.Inputs()
	for _, input := range inputs {
		if nodemodules.Contains(input) && !strings.EqualFold(filepath.Base(input), filepath.Base(path)) {
			continue // there can be thousands
		}
		if info, err := os.Stat(input); err == nil && os.SameFile(info, output) {
			return true
		}
	}
	return false
}
