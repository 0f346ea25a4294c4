package rules

// This file holds the browser's half of blocked-feature.

import (
	"regexp"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/loads"
	"mcpapp/internal/web/markup"
)

func checkObservedFeatures(p *Pass, view *facts.View) {
	skipGaps(p, view)
	for _, run := range p.runs(view) {
		cause, fails := p.fatalBlock(view, run)
		if fails {
			f, ok := blockedRequest(p, view, cause)
			if f.Tool, f.Message = run.Tool, f.Message+", and fails without it"; failsPlainly(run) {
				f.Severity = diag.Error
			}
			if ok {
				p.ReportAt(stepOf(run, 0), f)
			}
		}
		for _, load := range observedLoads(view, run) {
			if f, ok := blockedLoad(p, view, load.Load); ok && !survives(run, load.Load) {
				f.Tool = run.Tool
				p.ReportAt(load.seen, f)
			}
		}
	}
}

// survives reports whether a run shows that a blocked load was only a probe.
func survives(run *record.Run, load loads.Load) bool {
	switch load.Directive {
	case csp.Worker:
		return uses(run, feature.WorkerFallback)
	case csp.Connect: // it fails with an error, which the view has caught
		return !slices.ContainsFunc(run.Steps, func(s record.Step) bool { return len(s.Exceptions) > 0 })
	}
	return false
}

func blockedRequest(p *Pass, view *facts.View, r record.Request) (Finding, bool) {
	span := spanOf(view, r.Code)
	switch r.URL {
	case "eval":
		return blockedCode(p, view, loads.Use{Span: span, Feature: feature.Eval, Name: "eval or new Function"})
	case "wasm-eval":
		return blockedCode(p, view, loads.Use{Span: span, Feature: feature.Wasm, Name: "the WebAssembly API"})
	}
	load, _ := loadOf(r, span)
	return blockedLoad(p, view, load)
}

func isCompilation(r record.Request) bool { return r.URL == "eval" || r.URL == "wasm-eval" }

// isCode reports whether a request is for code or data that is in the page itself, and that a policy can still block.
func isCode(r record.Request) bool {
	isInline := r.URL == "data" || r.URL == "blob"
	return isCompilation(r) || isInline && slices.Contains([]csp.Directive{csp.Script, csp.Worker, csp.Connect}, r.Directive)
}

var (
	// policyError matches what the browser says when the policy stops eval or WebAssembly.
	policyError = regexp.MustCompile(`unsafe-eval|EvalError`)
	// evalProbe matches the call with which a library finds out whether it may compile code.
	evalProbe = regexp.MustCompile("^(new\\s+)?[\\w$.]*\\(\\s*([\"'`](|return this;?|return 1|return true|1)[\"'`])?\\s*\\)")
)

// fatalBlock returns the blocked code from which a run shows the view failing, if it does.
func (p *Pass) fatalBlock(view *facts.View, run *record.Run) (cause record.Request, ok bool) {
	var blocked []record.Request
	for _, step := range run.Steps {
		blocked = append(blocked, slices.DeleteFunc(slices.Clone(step.Requests), func(r record.Request) bool { return !isCode(r) })...)
	}
	if len(blocked) == 0 {
		return cause, false
	}
	load, complains := stepOf(run, 0), complainsOfPolicy(run)
	stalls := !run.Handshake.Greeted && !loading(run) || succeeded(run) && p.index(view).stallOf(load) != ""
	throws := !run.IsError && len(uncaught(*load.Step)) > 0
	if !complains && !stalls && !throws {
		return cause, false
	}
	locate := locatorOf(view)
	isProbe := func(at markup.Span) bool { return evalProbe.MatchString(view.HTML[at.Start:]) }
	for _, r := range slices.Backward(blocked) {
		// A compilation that is blocked throws an error that says so.
		if !isCompilation(r) && (stalls || throws) || isCompilation(r) && complains ||
			isCompilation(r) && stalls && !throws && r.Line > 0 && !slices.ContainsFunc(locate(r.Code), isProbe) {
			return r, true
		}
	}
	return cause, false
}

func (p *Pass) failsFromBlockedCode(view *facts.View, run *record.Run) bool {
	_, fails := p.fatalBlock(view, run)
	return fails
}

func complainsOfPolicy(run *record.Run) bool {
	return slices.ContainsFunc(run.Steps, func(step record.Step) bool {
		return step.Screen != nil && slices.ContainsFunc(step.Screen.Lines, policyError.MatchString) ||
			slices.ContainsFunc(uncaught(step), func(e record.Exception) bool { return policyError.MatchString(e.Message) })
	})
}

// failsPlainly reports whether a failure shows in more than a screen that seems to be still loading.
func failsPlainly(run *record.Run) bool {
	load := run.Steps[0]
	return !run.Handshake.Greeted || len(uncaught(load)) > 0 || load.Screen != nil && load.Screen.Blank() || complainsOfPolicy(run)
}
