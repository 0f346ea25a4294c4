// Package jsscan finds the places where a script refers to a file other than by importing it.
//
// esbuild exposes no syntax tree, and no other parser here reads TypeScript and
// JSX. So patterns propose places, and esbuild says which of them are code and
// not the inside of a string or a comment. Most files match none and cost nothing.
package jsscan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/markup"
)

// A Kind is one way to refer to a file. Kinds combine as a set.
type Kind uint

// The kinds of Site.
const (
	ModuleURL      Kind = 1 << iota // new URL(literal, import.meta.url), import.meta.resolve(literal)
	FetchedURL                      // fetch(new URL(literal, import.meta.url)
	ComputedURL                     // new URL(anything else, import.meta.url)
	Glob                            // import.meta.glob(
	NamedImport                     // import { a, b } from literal, import a from literal
	NewWorker                       // new Worker(, whatever it is given
	WorkerFile                      // new Worker(literal
	Fetch                           // fetch(literal
	Request                         // .open("GET", literal
	Socket                          // new WebSocket(literal, new EventSource(literal
	Source                          // .src = literal, new Audio(literal, setAttribute("src", literal
	MediaTemplate                   // `/folder/${name}.png`, and in JSX or markup also src="folder/${name}.png" and url(…)
	ImportScripts                   // importScripts(literals)
	Import                          // import(literal)
	ComputedImport                  // import(`./${name}.js`), require("./" + name)
)

// A Site is one such place.
type Site struct {
	Kind Kind
	// Span runs from the keyword to the end of what the pattern matched.
	Span markup.Span
	// Arg is the literal, or else what the Kind's pattern singles out.
	Arg markup.Span
}

type pattern struct {
	kind Kind
	// clue is in every match, and is much faster to look for.
	clue string
	// match has one group, which is the Site's Arg. Starting with fixed text lets it skip ahead.
	match *regexp.Regexp
}

const (
	literal = `(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`[^`]*`)"
	comment = `/\*(?:[^*]|\*+[^*/])*\*+/|//.*\n`
	gap     = `(?:\s|` + comment + `)*`
	call    = `\(` + gap + `(` + literal + `)`
	metaURL = gap + `,` + gap + `(?:''\s*\+\s*)?import\.meta\.url`
	// computedCall takes in the rest of the call, unless that has parentheses within parentheses.
	computedCall = `\(` + gap + `("\.\.?/[^"\n]*"|'\.\.?/[^'\n]*'|` + "`\\.\\.?/[^`]*`" + `)(?:(?:[^()]|\([^()]*\))*\))?`

	pathText = "[^\"'`()\\\\#$<>{}\\s]"
	// FileTemplate matches a URL in a template that starts with fixed text, is partly computed, and has an extension.
	FileTemplate = pathText + `+(?:\$\{[^{}` + "`" + `]*\}` + pathText + `*)+\.\w+`
)

var patterns = []pattern{
	{FetchedURL, "import.meta.url", regexp.MustCompile(`fetch\(\s*new\s+URL` + call + metaURL)},
	{ModuleURL, "import.meta.url", regexp.MustCompile(`new\s+URL` + call + metaURL)},
	{ModuleURL, "import.meta.resolve", regexp.MustCompile(`import\.meta\.resolve` + call + gap + `\)`)},
	{ComputedURL, "import.meta.url", regexp.MustCompile(`new\s+URL\(` + gap + `((?:[^,;()\s]|\([^()]*\))(?:[^,;()]|\([^()]*\))*)` + metaURL)},
	{Glob, "import.meta.glob", regexp.MustCompile(`import\.meta\.glob\s*(?s:<.*?>)??\(` + gap + `()`)},
	{NamedImport, "import", regexp.MustCompile(`import\b\s*(\{(?:[\w$\s,]|` + comment + `)*\}|[\w$]+)\s*from\s*(?:"[^"\\\n]*"|'[^'\\\n]*')`)},
	{NewWorker, "Worker(", regexp.MustCompile(`new\s+((?:window\.|self\.|globalThis\.)?(?:Shared)?Worker)\(`)},
	{WorkerFile, "Worker(", regexp.MustCompile(`new\s+(?:window\.)?(?:Shared)?Worker` + call)},
	{Fetch, "fetch(", regexp.MustCompile(`fetch` + call)},
	{Fetch, "window.fetch(", regexp.MustCompile(`window\.fetch` + call)},
	{Request, ".open(", regexp.MustCompile(`\.open\(\s*["'](?:GET|POST|PUT|PATCH|DELETE)["']\s*,\s*(` + literal + `)`)},
	{Socket, "new ", regexp.MustCompile(`new\s+(?:WebSocket|EventSource)` + call)},
	{Source, "new Audio", regexp.MustCompile(`new Audio` + call)},
	{Source, ".src", regexp.MustCompile(`\.src\s*=\s*(` + literal + `)`)},
	{Source, ".setAttribute(", regexp.MustCompile(`\.setAttribute\(\s*["']src["']\s*,\s*(` + literal + `)`)},
	{MediaTemplate, "src={`", regexp.MustCompile("src=\\{(`" + FileTemplate + "`)")},
	{MediaTemplate, "src=", regexp.MustCompile(`src=["'](` + FileTemplate + `)["']`)},
	{MediaTemplate, "url(", regexp.MustCompile(`url\(["']?(` + FileTemplate + `)["']?\)`)},
	{MediaTemplate, "`/", regexp.MustCompile("(`/[^`\n]*\\$\\{[^`\n]*\\.\\w+`)")},
	{ImportScripts, "importScripts(", regexp.MustCompile(`importScripts\(\s*(` + literal + `(?:\s*,\s*` + literal + `)*)[\s,]*\)`)},
	{ImportScripts, "self.importScripts(", regexp.MustCompile(`self\.importScripts\(\s*(` + literal + `(?:\s*,\s*` + literal + `)*)[\s,]*\)`)},
	{Import, "import(", regexp.MustCompile(`import` + call + gap + `\)`)},
	{ComputedImport, "import(", regexp.MustCompile(`import` + computedCall)},
	{ComputedImport, "require(", regexp.MustCompile(`require` + computedCall)},
}

// Find returns the sites of the wanted kinds in code, in the order of the patterns.
func Find(code string, loader api.Loader, wanted Kind) []Site {
	return InCode(code, loader, Propose(code, wanted))
}

// Propose is the fast half of Find. Its sites may be inside a string or a comment.
func Propose(code string, wanted Kind) []Site {
	var sites []Site
	for _, p := range patterns {
		if wanted&p.kind == 0 || !strings.Contains(code, p.clue) {
			continue
		}
		for _, match := range p.match.FindAllStringSubmatchIndex(code, -1) {
			site := Site{p.kind, markup.Span{Start: match[0], End: match[1]}, markup.Span{Start: match[2], End: match[3]}}
			if site.standsAlone(code) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// standsAlone rules out a longer name, another object's method, a tagged
// template, something computed that is only a literal, and an import with attributes.
func (s Site) standsAlone(code string) bool {
	arg, next := s.Arg.In(code), func(at int) string { return strings.TrimLeft(code[at:], " \t\r\n") }
	switch {
	case s.Kind == ComputedURL && wholeLiteral.MatchString(strings.TrimSpace(arg)),
		s.Kind == ComputedImport && !strings.Contains(arg, "${") && !strings.HasPrefix(next(s.Arg.End), "+"),
		s.Kind == NamedImport && attributes.MatchString(next(s.Span.End)):
		return false
	}
	before := code[max(s.Span.Start-len("..."), 0):s.Span.Start]
	return code[s.Span.Start] == '.' || before == "..." || !nameBefore.MatchString(before)
}

var (
	wholeLiteral = regexp.MustCompile(`^` + literal + `$`)
	attributes   = regexp.MustCompile(`^(?:with|assert)` + gap + `\{`)
	nameBefore   = regexp.MustCompile(`[\w$.#]$`)
	provenProbe  = regexp.MustCompile(`__mcpapp_code\((\d+)(?:,__mcpapp_fetch)?\)`)
)

// InCode returns the sites that are not inside a string or a comment.
func InCode(code string, loader api.Loader, sites []Site) []Site {
	if len(sites) == 0 {
		return nil
	}
	// An import statement is at the top level, so what leads up to it is a whole program, and usually a short one.
	if last := sites[len(sites)-1]; sites[0].Kind == NamedImport && last.Kind == NamedImport {
		if proven, parsed := probe(code[:last.Span.End], loader, sites); parsed {
			return proven
		}
	}
	if proven, parsed := probe(code, loader, sites); parsed {
		return proven
	}
	return sites // the build itself will report the syntax error
}

// probe puts a call at each site and has esbuild rename its function, which it does only in code.
// In the same way, it renames fetch only where that is the global one.
func probe(code string, loader api.Loader, sites []Site) (proven []Site, parsed bool) {
	var calls splice.Edits
	for i, site := range sites {
		at, joint := site.Arg.Start, "+"
		switch site.Kind {
		case NamedImport:
			at, joint = site.Span.Start, ";"
		case NewWorker:
			at, joint = site.Span.End, ","
		case MediaTemplate:
			at, joint = at+strings.Index(site.Arg.In(code), "${")+len("${"), ","
		}
		args := strconv.Itoa(i)
		if strings.HasPrefix(site.Span.In(code), "fetch") {
			args += ",fetch"
		}
		calls.Insert(at, splice.Plain(fmt.Sprintf(" __mcpapp_probe(%s)%s", args, joint)))
	}
	result := api.Transform(calls.Apply(splice.Plain(code)).Value, api.TransformOptions{
		Loader: loader, MinifyWhitespace: true, Define: map[string]string{"__mcpapp_probe": "__mcpapp_code", "fetch": "__mcpapp_fetch"},
	})
	renamed := map[string]bool{}
	for _, match := range provenProbe.FindAllSubmatch(result.Code, -1) {
		renamed[string(match[1])] = true
	}
	for i, site := range sites {
		if renamed[strconv.Itoa(i)] {
			proven = append(proven, site)
		}
	}
	return proven, len(result.Errors) == 0
}

// IsModule reports whether JavaScript has syntax that only a module may have.
func IsModule(code string) bool {
	if !strings.Contains(code, "import") && !strings.Contains(code, "export") {
		return false
	}
	// A "with" statement is an error in a module, and esbuild says that this is why.
	result := api.Transform(code+"\n;with(0);", api.TransformOptions{})
	return slices.ContainsFunc(result.Errors, func(m api.Message) bool { return strings.Contains(m.Text, "ECMAScript module") })
}
