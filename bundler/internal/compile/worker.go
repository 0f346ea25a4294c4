package compile

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/web/feature"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/rewrite"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// MaxWorkerDepth is how many workers may be started one from another. Each is embedded in the one before.
const MaxWorkerDepth = 4

// scriptURL bundles a worker's script, and returns an expression for its URL.
func (s *Session) scriptURL(path string) (expression, evidence string, err error) {
	mark := rewrite.WorkerMark + checksum(s.name(path))
	switch {
	case len(s.workers) > 0 && s.workers[len(s.workers)-1] == path:
		return "self.location.href", mark, nil
	case len(s.workers) == MaxWorkerDepth:
		return "", "", diag.Errorf("workers start one another in a circle, or more than %d deep, which is the limit", MaxWorkerDepth).
			WithHelp("start them all from the page")
	}
	worker := s.session(filepath.Dir(path), append(slices.Clone(s.workers), path))
	code, err := worker.workerCode(path)
	return snippet.Call(snippet.ScriptURL, code, mark), mark, err
}

// workerCode returns a worker as one classic script.
func (s *Session) workerCode(path string) (string, error) {
	text, err := s.Ledger.ReadText(path)
	if err != nil {
		return "", err
	}
	isPlain := layout.Ext(path) == ".js" && !jsscan.IsModule(text.Value)
	if isPlain && (strings.Contains(text.Value, "importScripts(") || !strings.Contains(text.Value, "import(") && !strings.Contains(text.Value, "require(")) {
		return s.classicWorker(path, text), nil
	}
	// Imported, the script leaves no exports. Imported dynamically, it is kept even
	// where package.json says that nothing has side effects.
	entry := s.virtual(path, "worker", constant(module{splice.Plain("await import(" + inline.JSON(path) + ")"), api.LoaderJS, path}))
	code := s.bundle(entry, ".js", nil)
	s.noteGraph(entry)
	return `(async()=>{"use strict";` + code.Value + "\n})().catch(e=>setTimeout(()=>{throw e}))", nil
}

// classicWorker puts the local files of importScripts before the script, where they share its globals.
func (s *Session) classicWorker(path string, text splice.Text) string {
	var scripts []Source
	var edits splice.Edits
	for _, site := range jsscan.Find(text.Value, api.LoaderJS, jsscan.ImportScripts) {
		var remote []string
		for _, literal := range jsscan.Literals(site.Arg.In(text.Value)) {
			literal = literal.Shift(site.Arg.Start)
			url := jsscan.Parts(literal.In(text.Value))[0]
			if markup.ReachOf(url) != markup.Local {
				s.Ledger.Remote(remoteScript(url, text.Place(literal)))
				remote = append(remote, literal.In(text.Value))
			} else if target, err := s.Site.Find(url, filepath.Dir(path)); err != nil {
				s.Ledger.Fail(text.Place(literal), err)
			} else {
				scripts = append(scripts, Source{Path: target.Path})
			}
		}
		edits.Set(site.Span, "importScripts("+strings.Join(remote, ",")+")")
	}

	var code strings.Builder
	for _, script := range append(scripts, Source{Path: path, Inline: new(edits.Apply(text))}) {
		compiled, err := s.Classic(script, false)
		if err != nil {
			s.Ledger.Fail(diag.Place{File: diag.DisplayPath(script.Path)}, err)
		}
		code.WriteString(compiled.Value + "\n;")
	}
	return code.String()
}

func remoteScript(url string, place diag.Place) ledger.Remote {
	return ledger.Remote{URL: url, Directive: csp.Script, Place: place}
}

// workerModule returns the module for "?worker" and "?sharedworker", which exports a constructor, or with "&url" a URL.
func (s *Session) workerModule(path string, query url.Values) (module, error) {
	expression, evidence, err := s.scriptURL(path)
	if err != nil {
		return module{}, err
	}
	s.Ledger.Needs(feature.BlobWorker, path, evidence, diag.Place{})
	if query.Has("url") {
		return exportDefault("/* @__PURE__ */" + expression), nil
	}
	constructor := "Worker"
	if query.Has("sharedworker") {
		constructor = "SharedWorker"
	}
	code := fmt.Sprintf("let url;export default function(options){return new %s(url??=%s,{name:options?.name})}", constructor, expression)
	return module{Text: splice.Plain(code), loader: api.LoaderJS}, nil
}
