package lint

import (
	"context"

	"mcpapp/internal/diag"
	"mcpapp/internal/gather"
	"mcpapp/internal/textfile"
)

// build reads the project's finished views.
func (j *job) build(context.Context) ([]gather.Built, error) {
	var built []gather.Built
	for _, view := range j.project.Views {
		html, err := textfile.Read(view.Out)
		if err != nil {
			return nil, err
		}
		built = append(built, gather.Built{View: view, HTML: html, Locate: diag.NewSource(diag.DisplayPath(view.Out), html).Place})
	}
	return built, nil
}
