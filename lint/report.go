package lint

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/report"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/client"
)

func (j *job) report(app *facts.App) *Report {
	verdict := rules.Check(app, j.settings)
	r := &Report{
		Version:  report.Version,
		Findings: verdict.Findings,
		Checked:  checked(app),
		Skipped:  verdict.Skipped,
		Hosts:    profile.Names(j.settings.Hosts()),
	}
	if j.project.File != "" {
		r.Project = diag.DisplayPath(j.project.File)
	}
	redact(r, client.SecretsOf(j.project.Server.Endpoint()))
	return r
}

func checked(app *facts.App) []Checked {
	all := []Checked{}
	for _, view := range app.Views {
		entry := Checked{Resource: view.URI, Rendered: len(view.Runs) > 0}
		if view.URI == "" {
			entry.File = view.File
		}
		if len(view.Tools) == 0 {
			all = append(all, entry)
		}
		for _, tool := range view.Tools {
			entry.Tool, entry.Called = tool.Name, slices.ContainsFunc(tool.Calls, (*facts.Call).Good)
			all = append(all, entry)
		}
	}
	return all
}

// redact removes header values from a report. The client has removed credentials
// from what the server sent, but lets short values through where they could be innocent.
func redact(r *Report, secrets *client.Secrets) {
	var texts []*string
	for i := range r.Findings {
		d := &r.Findings[i]
		texts = append(texts, &d.Message, &d.Help, &d.Excerpt.Before, &d.Excerpt.Text, &d.Excerpt.After)
	}
	for i := range r.Skipped {
		texts = append(texts, &r.Skipped[i].Reason)
	}
	for _, text := range texts {
		*text = secrets.Redact(*text)
	}
}
