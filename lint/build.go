package lint

import (
	"context"
	"strings"

	"mcpapp/internal/app/views"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/diag"
)

// build makes the project's views.
func (j *job) build(ctx context.Context) ([]gather.Built, error) {
	j.Progress("building the views")
	builder := views.New(j.project, views.Options{})
	defer builder.Close()
	made, err := builder.Build(ctx)
	built := make([]gather.Built, len(made))
	for i, view := range made {
		if strings.TrimSpace(view.HTML) == "" {
			return nil, diag.Errorf("%s is empty", diag.DisplayPath(view.Out)).WithHelp("build the view before linting it")
		}
		built[i] = gather.Built{View: view.View, HTML: view.HTML, Locate: view.Locate}
	}
	return built, err
}
