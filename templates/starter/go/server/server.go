// Package server finds walking trails and shows the best of them.
package server

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps"
)

const viewURI = "ui://starter/view.html"

// New returns a server for the trails in data, which view displays.
func New(data fs.FS, view string) (*mcp.Server, error) {
	var trails catalog
	if err := apps.ReadJSON(data, "data/trails.json", &trails); err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "trails", Version: "0.1.0"}, nil)
	apps.AddView(server, viewURI, view)

	// The data tool has no view, so the model can search as often as it likes.
	mcp.AddTool(server, &mcp.Tool{
		Name:        "search_trails",
		Title:       "Search trails",
		Description: "Finds walking trails. The user sees nothing: render_trails displays the best of them.",
		Annotations: apps.ReadOnly("Search trails"),
	}, trails.search)

	// The render tool is called once, with what the model chose.
	mcp.AddTool(server, &mcp.Tool{
		Name:         "render_trails",
		Title:        "Show trails",
		Description:  "Displays trails to the user as a list to choose from. Their IDs come from search_trails.",
		Annotations:  apps.ReadOnly("Show trails"),
		Meta:         apps.ShowsView(viewURI),
		InputSchema:  apps.Schema[renderInput](),
		OutputSchema: apps.Schema[renderOutput](),
	}, trails.render)
	return server, nil
}

type trail struct {
	ID         string  `json:"id"`
	Name       string  `json:"name"`
	Km         float64 `json:"km"`
	Difficulty string  `json:"difficulty"`
	Summary    string  `json:"summary"`
}

func (t trail) String() string {
	return fmt.Sprintf("%s (ID %s): %g km, %s. %s", t.Name, t.ID, t.Km, t.Difficulty, t.Summary)
}

type catalog []trail

type searchInput struct {
	Query string `json:"query,omitempty" jsonschema:"A word to look for, such as waterfall or easy. Omit it to list every trail."`
}

type searchOutput struct {
	Trails []trail `json:"trails"`
}

func (c catalog) search(_ context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, *searchOutput, error) {
	out := &searchOutput{Trails: []trail{}}
	var text []string
	for _, t := range c {
		if strings.Contains(strings.ToLower(t.String()), strings.ToLower(in.Query)) {
			out.Trails = append(out.Trails, t)
			text = append(text, t.String())
		}
	}
	if len(text) == 0 {
		return apps.Text("No trail matches. Omit the query to list every trail."), out, nil
	}
	return apps.Text(text...), out, nil
}

type renderInput struct {
	Trails []struct {
		ID     string `json:"id" jsonschema:"An ID from search_trails."`
		Reason string `json:"reason" jsonschema:"One sentence on why this trail suits the user."`
	} `json:"trails" jsonschema:"The trails to show, best first."`
}

type shownTrail struct {
	trail
	Reason string `json:"reason"`
}

func (s shownTrail) String() string {
	if s.Reason == "" {
		return s.trail.String()
	}
	return s.trail.String() + "\nWhy: " + s.Reason
}

type renderOutput struct {
	Trails  []shownTrail `json:"trails"`
	Unknown []string     `json:"unknown" jsonschema:"The IDs that were asked for and match no trail."`
}

// render shows what it can: one wrong ID from the model does not cost the user the rest.
func (c catalog) render(_ context.Context, _ *mcp.CallToolRequest, in renderInput) (*mcp.CallToolResult, *renderOutput, error) {
	out := &renderOutput{Trails: []shownTrail{}, Unknown: []string{}}
	var text []string
	for _, pick := range in.Trails {
		i := slices.IndexFunc(c, func(t trail) bool { return t.ID == pick.ID })
		if i < 0 {
			out.Unknown = append(out.Unknown, pick.ID)
			continue
		}
		shown := shownTrail{c[i], strings.TrimSpace(pick.Reason)}
		out.Trails = append(out.Trails, shown)
		text = append(text, shown.String())
	}
	if len(text) == 0 {
		text = append(text, "No trails to show.")
	}
	if len(out.Unknown) > 0 {
		text = append(text, "Left out, since search_trails has no such ID: "+strings.Join(out.Unknown, ", "))
	}
	return apps.Text(text...), out, nil
}
