package lint

import (
	"fmt"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/report"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/check/secret"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

func (j *job) report(known *facts.App) *Report {
	verdict := rules.Check(known, j.settings)
	entries := checked(known)
	verdict.Skipped = append(verdict.Skipped, slices.Concat(undrawnSamples(entries), j.unknownAllowed(known))...) // never nil, which is null in JSON
	if j.only != nil {
		isOthers := func(tool string) bool { return known.Tool(tool) != nil && !slices.Contains(j.only, tool) }
		verdict.Findings = slices.DeleteFunc(verdict.Findings, func(d Finding) bool { return isOthers(d.Tool) })
		verdict.Skipped = slices.DeleteFunc(verdict.Skipped, func(s Skip) bool { return isOthers(s.Tool) })
	}
	r := j.newReport(verdict)
	r.Checked, r.NoView = entries, len(known.Views) == 0 && j.only == nil
	j.addGallery(r, known)
	return r
}

func (j *job) newReport(verdict rules.Verdict) *Report {
	r := &Report{
		Version:  report.Version,
		Findings: report.Fold(verdict.Findings),
		Checked:  []Checked{},
		Skipped:  verdict.Skipped,
		Hosts:    profile.Names(j.settings.Hosts()),
		MustShow: !j.NoBrowser,
		Rules:    j.applicableRules(),
	}
	if d := j.settings.Directory(); d != nil {
		r.Manual = d.Manual
	}
	if j.project.File != "" {
		r.Project = diag.DisplayPath(j.project.File)
	}
	redact(r, app.Redactor(j.project.Server))
	maskCutKeys(r, app.Keys(j.project.Server))
	return r
}

// applicableRules names the rules that are on, without those that need an old release or a directory if there is none.
func (j *job) applicableRules() (names []string) {
	for _, rule := range j.settings.Enabled() {
		if (rule.Bad.Old == nil || j.Against != "") && (rule.Bad.Submit == "" || j.Submit != "") {
			names = append(names, rule.Name)
		}
	}
	return names
}

// undrawnSamples lists the views that started and made nothing of a sample, which need not be their fault.
func undrawnSamples(entries []Checked) (skips []Skip) {
	for _, c := range entries {
		if c.Started && c.Data == record.FromSample && !c.Shown {
			why := diag.Obstacle{Reason: "its view did not draw the made-up sample", Help: `give the tool a scenario with a "result"`}
			skips = append(skips, Skip{Check: "view-error", Tool: c.Tool, Obstacle: why})
		}
	}
	return skips
}

// unknownAllowed points out each allowed tool that the server lacks, since the one that was meant stays withheld.
func (j *job) unknownAllowed(known *facts.App) (skips []Skip) {
	var names []string
	for _, tool := range known.Tools {
		names = append(names, tool.Name)
	}
	for _, name := range j.server.Policy.AllowCalls {
		if known.Server == nil || slices.Contains(names, name) {
			continue
		}
		why := diag.Obstacle{Reason: fmt.Sprintf("--allow-call or allowCalls names a tool that the server does not have: %q", name), Help: "check the name, or remove it"}
		if nearest, ok := suggest.Nearest(name, names); ok {
			why.Help = fmt.Sprintf("did you mean %q?", nearest)
		}
		skips = append(skips, Skip{Check: "unknown-tool", Obstacle: why})
	}
	return skips
}

func checked(known *facts.App) []Checked {
	all := []Checked{}
	for _, view := range known.Views {
		if len(view.Tools) == 0 {
			all = append(all, checkedWith(view, nil)...)
		}
		for _, tool := range view.Tools {
			all = append(all, checkedWith(view, tool)...)
		}
	}
	return all
}

// checkedWith returns an entry for each scenario of a tool, or else one. tool may be nil.
func checkedWith(view *facts.View, tool *facts.Tool) (entries []Checked) {
	base := Checked{Resource: view.URI, Rendered: len(view.Runs) > 0}
	base.Started = slices.ContainsFunc(view.Runs, func(run *record.Run) bool { return run.Handshake.Complete() })
	if view.URI == "" {
		base.File = view.File
	}
	if tool != nil {
		base.Tool, base.Called = tool.Name, slices.ContainsFunc(tool.Calls, (*facts.Call).Good)
	}
	for _, call := range view.Calls {
		isAnothers := call.Tool != tool && slices.Contains(view.Tools, call.Tool)
		if isAnothers || !call.Good() && call.Scenario == "" { // a scenario may mean to show a failure
			continue
		}
		entry := base
		entry.Scenario, entry.Data = call.Scenario, call.Source
		entry.Shown = slices.ContainsFunc(view.Runs, func(run *record.Run) bool { return shows(run, call) && rules.Drew(run, view) })
		if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	if entries == nil {
		return []Checked{base}
	}
	return entries
}

// shows reports whether a run was given a call's result as it is.
func shows(run *record.Run, call *facts.Call) bool {
	return run.Tool == call.Tool.Name && run.Data == call.Source && run.Scenario == call.Scenario && run.IsError == call.Result.IsError && run.Variation == ""
}

// redact removes header values from a report. The client has removed credentials
// from what the server sent, but lets short values through where they could be innocent.
func redact(r *Report, withoutSecrets func(string) string) {
	var texts []*string
	for i := range r.Findings {
		d := &r.Findings[i]
		texts = append(texts, &d.Message, &d.Help, &d.Excerpt.Before, &d.Excerpt.Text, &d.Excerpt.After, &d.StepsText)
		d.Steps = secret.HideInJSON(d.Steps, withoutSecrets)
	}
	for i := range r.Skipped {
		texts = append(texts, &r.Skipped[i].Reason)
	}
	for _, text := range texts {
		*text = withoutSecrets(*text)
	}
}

// maskCutKeys hides what is left of a key where an excerpt or a quotation cuts through it.
func maskCutKeys(r *Report, keys []string) {
	mask := secret.Mask{}
	for _, key := range keys {
		mask.Add([]secret.Secret{{Value: key}})
	}
	for i := range r.Findings {
		mask.Diagnostic(&r.Findings[i])
	}
}
