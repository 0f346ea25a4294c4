package lint

import (
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/report"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
)

func (j *job) report(known *facts.App) *Report {
	verdict := rules.Check(known, j.settings)
	r := &Report{
		Version:  report.Version,
		Findings: verdict.Findings,
		Checked:  checked(known),
		Skipped:  verdict.Skipped,
		Hosts:    profile.Names(j.settings.Hosts()),
	}
	if j.project.File != "" {
		r.Project = diag.DisplayPath(j.project.File)
	}
	redact(r, app.Redactor(j.project.Server))
	return r
}

func checked(known *facts.App) []Checked {
	all := []Checked{}
	for _, view := range known.Views {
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
func redact(r *Report, withoutSecrets func(string) string) {
	var texts []*string
	for i := range r.Findings {
		d := &r.Findings[i]
		texts = append(texts, &d.Message, &d.Help, &d.Excerpt.Before, &d.Excerpt.Text, &d.Excerpt.After)
	}
	for i := range r.Skipped {
		texts = append(texts, &r.Skipped[i].Reason)
	}
	for _, text := range texts {
		*text = withoutSecrets(*text)
	}
}
