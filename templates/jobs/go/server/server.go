// Package server searches job listings and shows the best of them.
package server

import (
	"io/fs"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps"
)

const viewURI = "ui://jobs/view.html"

// New returns a server for the listings in data, which view displays.
func New(data fs.FS, view string) (*mcp.Server, error) {
	var jobs board
	if err := apps.ReadJSON(data, "data/jobs.json", &jobs); err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "jobs", Version: "0.1.0"}, nil)
	apps.AddView(server, viewURI, view)

	// The search tools have no view, so the model can call them as often as it likes.
	mcp.AddTool(server, &mcp.Tool{
		Name:        "search_jobs",
		Title:       "Search jobs",
		Description: "Finds job listings by keyword and place. The user sees nothing: render_jobs displays the best.",
		Annotations: apps.ReadOnly("Search jobs"),
	}, jobs.search)
	mcp.AddTool(server, &mcp.Tool{
		Name:        "search_similar_jobs",
		Title:       "Search similar jobs",
		Description: "Finds jobs in the same field as a given one. The user sees nothing: render_jobs displays the best.",
		Annotations: apps.ReadOnly("Search similar jobs"),
	}, jobs.searchSimilar)

	// A render tool is called once, with what the model chose.
	mcp.AddTool(server, &mcp.Tool{
		Name:         "render_jobs",
		Title:        "Show jobs",
		Description:  "Displays the best few jobs to the user. Their IDs come from search_jobs or search_similar_jobs.",
		Annotations:  apps.ReadOnly("Show jobs"),
		Meta:         apps.ShowsView(viewURI),
		InputSchema:  apps.Schema[renderManyInput](),
		OutputSchema: apps.Schema[renderManyOutput](),
	}, jobs.renderMany)
	mcp.AddTool(server, &mcp.Tool{
		Name:        "render_job",
		Title:       "Show a job",
		Description: "Displays one job to the user in full. Its ID comes from search_jobs or search_similar_jobs.",
		Annotations: apps.ReadOnly("Show a job"),
		Meta:        apps.ShowsView(viewURI),
	}, jobs.renderOne)
	return server, nil
}
