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
		Name:  "search_jobs",
		Title: "Search jobs",
		Description: "Finds job listings by keyword and place. The user sees nothing, " +
			"so search as often as you need, then pass the best IDs to render_jobs.",
		Annotations: apps.ReadOnly(),
	}, jobs.search)
	mcp.AddTool(server, &mcp.Tool{
		Name:        "search_similar_jobs",
		Title:       "Search similar jobs",
		Description: "Finds jobs in the same field as a given one. The user sees nothing: pass the best IDs to render_jobs.",
		Annotations: apps.ReadOnly(),
	}, jobs.searchSimilar)

	// A render tool is called once, with what the model chose.
	mcp.AddTool(server, &mcp.Tool{
		Name:  "render_jobs",
		Title: "Show jobs",
		Description: "Displays jobs to the user as cards. Call search_jobs or search_similar_jobs first to get their IDs, " +
			"then call this once with the best few.",
		Annotations:  apps.ReadOnly(),
		Meta:         apps.ShowsView(viewURI),
		InputSchema:  apps.Schema[renderManyInput]("jobs"),
		OutputSchema: apps.Schema[renderManyOutput](),
	}, jobs.renderMany)
	mcp.AddTool(server, &mcp.Tool{
		Name:        "render_job",
		Title:       "Show a job",
		Description: "Displays one job to the user in full. Call search_jobs or search_similar_jobs first to get its ID.",
		Annotations: apps.ReadOnly(),
		Meta:        apps.ShowsView(viewURI),
	}, jobs.renderOne)
	return server, nil
}
