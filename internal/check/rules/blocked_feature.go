package rules

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/loads"
)

var blockedFeature = &Rule{
	Name:     "blocked-feature",
	Severity: diag.Warning,
	Summary:  "the view needs eval, WebAssembly, a worker, a data: font or a nested frame that a chosen host blocks",
	Why: `The specification's policy has no 'unsafe-eval', and admits data: URLs only for images and
media. Some hosts are more generous, and some ignore frameDomains.

It is an error when the browser run shows the view failing from it. An attempt that the view
survives, such as a library trying eval once, is no finding. Without a browser, only code that is
sure to run is judged.`,
	Bad: Example{View: `<style>
  @font-face { font-family: Brand; src: url("data:font/woff2;base64,d09GMgABAAAAAA=="); }
  body { font-family: Brand, sans-serif; }
</style>`},
	Good: Example{View: `<style>
  body { font-family: var(--font-sans, system-ui, sans-serif); }
</style>`},
	Varied: []record.Variation{record.ErrorResult},
	CheckPage: func(p *Pass, view *facts.View) {
		for _, use := range view.Page.Uses {
			if f, ok := blockedCode(p, view, use); ok {
				p.Report(f)
			}
		}
		for _, load := range view.Page.Loads {
			if f, ok := blockedLoad(p, view, load); ok {
				p.Report(f)
			}
		}
	},
	CheckRuns: checkObservedFeatures,
}

// frameKey starts the Key of a finding about a declared frame.
const frameKey = "frame "

// blockedCode returns the finding for a use of eval or WebAssembly, if a chosen host blocks that.
func blockedCode(p *Pass, view *facts.View, use loads.Use) (f Finding, ok bool) {
	f = Finding{View: view, Span: use.Span, Key: string(use.Feature)}
	switch use.Feature {
	case feature.Eval:
		f.Message = fmt.Sprintf("the view compiles code with %s", use.Name)
		f.Help = "compile templates and expressions when you build, or use the library's CSP-safe build"
	case feature.Wasm:
		f.Message = fmt.Sprintf("the view runs WebAssembly with %s", use.Name)
		f.Help = "do that work on the server, or fall back to JavaScript when compiling fails"
	default:
		return f, false
	}
	f.Hosts = p.hostsWhere(func(host *profile.Host) bool { return !p.policy(host, view).AllowsEval() })
	f.Message += ", which is blocked in " + titles(f.Hosts)
	return f, len(f.Hosts) > 0
}

// blockedLoad returns the finding for a data: or blob: URL, or a declared frame, if a
// chosen host blocks it.
func blockedLoad(p *Pass, view *facts.View, load loads.Load) (f Finding, ok bool) {
	f = Finding{View: view, Span: load.Span}
	switch {
	case load.URL == nil:
		return f, false
	case !isRemote(load):
		f.Key = load.URL.Scheme + ": " + string(load.Directive)
		f.Hosts = p.hostsWhere(func(host *profile.Host) bool { return !p.policy(host, view).Allows(load.Directive, load.URL) })
		f.Message = fmt.Sprintf("the view loads %s from a %s: URL, which is blocked in %s",
			loadedThing(load.Directive), load.URL.Scheme, titles(f.Hosts))
		f.Help = inlineAdvice(load.Directive)
	case load.Directive == csp.Frame && (isDeclared(view, load) || isInWidgetCSP(view, load)):
		f.Key = frameKey + csp.Origin(load.URL)
		f.Hosts = p.hostsWhere(func(host *profile.Host) bool { return slices.Contains(host.Ignores, csp.Frame.Key()) })
		f.Message = fmt.Sprintf("the frame from %s stays empty in %s, where frameDomains is ignored%s", csp.Origin(load.URL), titles(f.Hosts), frameExceptions(f.Hosts))
		f.Help = "draw the content in the view itself, or offer ui/open-link when hostCapabilities.sandbox.csp.frameDomains lacks the origin"
	}
	return f, len(f.Hosts) > 0
}

// frameExceptions says for which apps any of some hosts does heed frameDomains, to end a sentence.
func frameExceptions(hosts []*profile.Host) (words string) {
	for _, host := range hosts {
		if host.FramesOnlyFor != "" {
			words += fmt.Sprintf(" (%s heeds it only for %s)", host.Title, host.FramesOnlyFor)
		}
	}
	return words
}

func inlineAdvice(directive csp.Directive) string {
	switch directive {
	case csp.Font:
		return "let `mcpapp bundle` embed the font, which it does without a URL, or serve it from an origin in resourceDomains"
	case csp.Script, csp.Style:
		return "put the code in an inline <script> or <style>, as `mcpapp bundle` does"
	case csp.Worker:
		return "do the work on the main thread or on the server, at least when the worker fails to start"
	case csp.Image, csp.Media:
		return "use a data: URL, from FileReader.readAsDataURL or canvas.toDataURL"
	case csp.Connect:
		return "decode the bytes directly, with atob or Blob.arrayBuffer"
	}
	return "draw the content in the view itself, or give an <iframe> its document in srcdoc"
}
