package rules

// This file holds the browser's half of the rules about what a view loads. It puts
// what was observed in the terms of what is written out, so that a fault found both ways is one finding.

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
	"mcpapp/internal/web/markup"
)

// An observedLoad is a load, with the step that showed it.
type observedLoad struct {
	loads.Load
	seen runStep
}

// observedLoads returns the loads of a run. Those of a view that never shook hands count
// only if the lack of one explains that.
func observedLoads(view *facts.View, run *record.Run) []observedLoad {
	if !run.Handshake.Complete() && (run.Handshake.Greeted || missingLoad(run) == "") {
		return nil
	}
	var found []observedLoad
	locate := locatorOf(view)
	for i, step := range run.Steps {
		if !step.Acted() && i > 0 && stepOf(run, i).afterRefusal() {
			continue
		}
		for _, request := range step.Requests {
			load, ok := loadOf(request, locate.span(request.Code))
			// Of a load that was not blocked, the browser says only roughly what it was for.
			if ok && (request.Blocked || load.URL == nil || csp.IsLoopback(load.URL) && isDeclared(view, load)) {
				found = append(found, observedLoad{load, stepOf(run, i)})
			}
		}
	}
	return found
}

// loadOf returns the load that a request stands for, if it stands for one.
func loadOf(r record.Request, span markup.Span) (loads.Load, bool) {
	load := loads.Load{Span: span, Directive: r.Directive, Written: r.URL}
	switch {
	case r.Directive == csp.Form || r.Directive == csp.Default: // a navigation, or a hint to prefetch
		return load, false
	case strings.HasPrefix(r.URL, "/"):
		return load, true
	case r.URL == "data" || r.URL == "blob":
		load.URL = &url.URL{Scheme: r.URL}
		return load, true
	}
	var err error
	load.URL, err = url.Parse(r.URL)
	return load, err == nil && load.URL.Host != ""
}

func checkObservedOrigins(p *Pass, view *facts.View) {
	skipGaps(p, view)
	for _, run := range p.runs(view) {
		for _, load := range observedLoads(view, run) {
			reportExternal(p, view, load.Load, load.seen)
		}
		// A style sheet or a frame that never came may load more.
		for _, miss := range run.Unreachable {
			p.Skip(run.Tool, diag.Obstacle{Reason: missReason(miss)})
		}
	}
}

func checkObservedAssets(p *Pass, view *facts.View) {
	skipGaps(p, view)
	folders := map[string]bool{}
	// Under a <base>, a path leads to the sandbox only if the base was blocked, and that is the finding.
	hasBase := slices.ContainsFunc(view.Page.Loads, func(load loads.Load) bool { return load.Directive == csp.BaseURI })
	for _, run := range p.runs(view) {
		found := observedLoads(view, run)
		slices.SortStableFunc(found, func(a, b observedLoad) int { return strings.Compare(a.Written, b.Written) })
		for _, load := range found {
			if load.URL == nil {
				// A list whose every row loads a file of its own has one fault.
				folder := string(load.Directive) + path.Dir(pathKey(load.Written))
				if hasBase || isWrittenOut(view, load.Load) || folders[folder] {
					continue
				}
				folders[folder] = true
			}
			reportUnbundled(p, view, load.Load, load.seen)
		}
	}
}

// isWrittenOut reports whether the page spells out a path, or the start of it.
func isWrittenOut(view *facts.View, load loads.Load) bool {
	requested, _ := url.PathUnescape(load.Written)
	return slices.ContainsFunc(view.Page.Loads, func(written loads.Load) bool {
		key := pathKey(written.Written)
		return written.URL == nil && (key == pathKey(requested) || strings.Contains(written.Written, "…") && strings.HasPrefix(requested, key))
	})
}
