package session

import (
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

// failedScripts reports each script that the policy admits and that did not load. Lint
// skips such a view, since its own network may be to blame, but a person wants to know.
func failedScripts(view *facts.View) (failures []diag.Diagnostic) {
	if view == nil {
		return nil
	}
	failed, blocked := map[string]bool{}, map[string]bool{}
	for _, run := range view.Runs {
		for _, step := range run.Steps {
			for _, r := range step.Requests {
				failed[r.URL], blocked[r.URL] = failed[r.URL] || r.Failed, blocked[r.URL] || r.Blocked
			}
		}
	}
	for _, url := range slices.Sorted(maps.Keys(failed)) {
		if !failed[url] || blocked[url] || !strings.HasPrefix(url, "http") { // the others have rules of their own
			continue
		}
		failure := diag.Diagnostic{
			Severity: diag.Error, Resource: view.URI,
			Message: "the script " + url + " did not load",
			Help:    "check its address and your network; an error about a name that it defines follows from this",
		}
		if at := strings.Index(view.HTML, url); at >= 0 {
			failure.Place = view.Source.Locate(at, at+len(url))
		}
		failures = append(failures, failure)
	}
	return failures
}
