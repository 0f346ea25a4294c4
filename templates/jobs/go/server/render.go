package server

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps"
)

// A pick is the model's choice of a job. The facts come from the board, so the model cannot misquote them.
type pick struct {
	ID        string `json:"id" jsonschema:"An ID from search_jobs or search_similar_jobs."`
	Reason    string `json:"reason" jsonschema:"One sentence on why this job suits the user."`
	Highlight string `json:"highlight,omitempty" jsonschema:"A passage of the description to highlight. Ignored unless copied exactly."`
}

type shownJob struct {
	job
	Reason    string `json:"reason"`
	Highlight string `json:"highlight,omitempty"`
}

func (s shownJob) String() string {
	text := s.job.String()
	if s.Reason != "" {
		text += "\nWhy: " + s.Reason
	}
	if s.Highlight != "" {
		text += "\nHighlighted: " + s.Highlight
	}
	return text
}

func (b board) show(p pick) (shownJob, error) {
	found, err := b.find(p.ID)
	if err != nil {
		return shownJob{}, err
	}
	shown := shownJob{job: found, Reason: strings.TrimSpace(p.Reason)}
	if strings.Contains(found.Description, p.Highlight) {
		shown.Highlight = p.Highlight
	}
	return shown, nil
}

type renderManyInput struct {
	Jobs []pick `json:"jobs" jsonschema:"The jobs to show, best first."`
}

type renderManyOutput struct {
	Jobs    []shownJob `json:"jobs"`
	Unknown []string   `json:"unknown" jsonschema:"The IDs that were asked for and match no job."`
}

// renderMany shows what it can: one wrong ID from the model does not cost the user the rest.
func (b board) renderMany(_ context.Context, _ *mcp.CallToolRequest, in renderManyInput) (*mcp.CallToolResult, *renderManyOutput, error) {
	out := &renderManyOutput{Jobs: []shownJob{}, Unknown: []string{}}
	var text []string
	for _, p := range in.Jobs {
		shown, err := b.show(p)
		if err != nil {
			out.Unknown = append(out.Unknown, p.ID)
			continue
		}
		out.Jobs = append(out.Jobs, shown)
		text = append(text, shown.String())
	}
	if len(text) == 0 {
		text = append(text, "No jobs to show.")
	}
	if len(out.Unknown) > 0 {
		text = append(text, "Left out, since search_jobs has no such ID: "+strings.Join(out.Unknown, ", "))
	}
	return apps.Text(text...), out, nil
}

type renderOneOutput struct {
	Job shownJob `json:"job"`
}

func (b board) renderOne(_ context.Context, _ *mcp.CallToolRequest, in pick) (*mcp.CallToolResult, *renderOneOutput, error) {
	shown, err := b.show(in)
	if err != nil {
		return nil, nil, err
	}
	return apps.Text(shown.String()), &renderOneOutput{shown}, nil
}
