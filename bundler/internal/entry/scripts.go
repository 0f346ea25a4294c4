package entry

import (
	"fmt"
	"regexp"
	"strings"

	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// A moduleTag is a module script that is part of the page's graph.
type moduleTag struct {
	element *markup.Element
	// run is the expression that runs it, unless it is the only one.
	run string
}

func (p *page) script(e *markup.Element) {
	switch e.Script() {
	case markup.ImportMap:
		p.importMap(e)
		return
	case markup.NotScript:
		p.idleScript(e)
		return
	}

	source := p.inline(e)
	ref, isFile := fileRef(e)
	if isFile {
		var ok bool
		if source, ok = p.sourceOf(ref); !ok {
			return
		}
	}
	if e.Script() == markup.Module {
		p.module(e, source)
	} else {
		p.classic(e, source, isFile)
	}
}

// handlers embeds what attributes such as onerror="this.src='fallback.png'" load.
func (p *page) handlers(e *markup.Element) {
	for _, attr := range e.Attrs {
		if !strings.HasPrefix(attr.Name, "on") {
			continue
		}
		code := p.session.Handler(compile.Source{Path: p.path, Inline: new(p.document.Part(attr.Text))})
		if code.Value != attr.Value {
			p.edits.Set(attr.Outer, inline.Attr(attr.Name, code.Value))
		}
	}
}

// dataType matches the types of script element whose content another script reads and puts to use.
var dataType = regexp.MustCompile(`^application/json$|template|tmpl|html`)

// idleScript deals with the files of a script element that a browser does not run.
func (p *page) idleScript(e *markup.Element) {
	switch src := markup.CleanURL(e.Get("src")); {
	case src == "" && dataType.MatchString(e.Keyword("type")):
		if data := p.session.Data(p.document.Part(e.Text)); data.Value != e.Text.Value {
			p.edits.Replace(e.Text.Span, data)
		}
	case markup.ReachOf(src) != markup.Local:
	case e.Has("nomodule"):
		p.edits.Set(e.Outer, "")
	default:
		p.fail(e.Attr("src").Span, diag.Errorf("%s cannot be inlined as a script of type %q", src, e.Get("type")).
			WithHelp(`use type="module", which may be TypeScript or JSX, or write the content in the element`))
	}
}

func (p *page) module(e *markup.Element, source compile.Source) {
	if code, ok := p.session.Standalone(source); ok {
		p.replaceScript(e, code)
		return
	}
	p.modules = append(p.modules, moduleTag{e, p.session.AddModule(source)})
}

func (p *page) classic(e *markup.Element, source compile.Source, isFile bool) {
	// A server may fill in placeholders in a script that is written in the page, so that stays as it is.
	code, err := p.session.Classic(source, !isFile && !p.minifyInline)
	switch {
	case err != nil:
		p.fail(e.Tag, err)
	case !isFile && code.Value == e.Text.Value:
	case isFile && !e.Inert && !e.Foreign && (e.Has("defer") || e.Has("async")):
		p.deferScript(e, code)
	default:
		p.replaceScript(e, code)
	}
}

// deferScript keeps a classic script waiting until the page is parsed, which an
// inline one does not. That is also a time at which an async script may run.
func (p *page) deferScript(e *markup.Element, code splice.Text) {
	marker, selector := p.marker()
	run := snippet.Call(snippet.RunDeferred, selector, code.Value)
	if hearsLoad(e) {
		run += ";" + snippet.Call(snippet.AnnounceLoad, selector)
	}
	p.edits.Set(e.Outer, "<script"+p.attrsOf(e)+marker+"></script>")
	p.edits.Replace(e.Outer, moduleScript(splice.Derived(code, run, nil))...)
}

// replaceScript gives a script element code that runs when the element's own did.
func (p *page) replaceScript(e *markup.Element, code splice.Text) {
	if !hearsLoad(e) {
		p.edits.Replace(e.Outer, element("script", p.attrsOf(e), code, e.Foreign)...)
		return
	}
	marker, selector := p.marker()
	p.edits.Replace(e.Outer, element("script", p.attrsOf(e)+marker, code, false)...)
	if announce := snippet.Call(snippet.AnnounceLoad, selector); e.Script() == markup.Module {
		p.edits.Replace(e.Outer, moduleScript(splice.Plain(announce))...)
	} else {
		p.edits.Replace(e.Outer, classicScript(announce)...)
	}
}

// hearsLoad reports whether the page may be listening for a script's load event.
func hearsLoad(e *markup.Element) bool { return e.Has("src") && (e.Has("onload") || e.Has("id")) }

// marker returns an attribute that tells one element from all others, and its selector.
func (p *page) marker() (attr, selector string) {
	for {
		p.marked++
		attr = inline.Attr("data-mcpapp", fmt.Sprint(p.marked))
		if !strings.Contains(p.document.Value, attr) { // the page may be a bundle already
			return " " + attr, "[" + attr + "]"
		}
	}
}

func (p *page) placeModules(graph splice.Text, direct bool) {
	if direct {
		p.replaceScript(p.modules[0].element, graph)
		return
	}
	if p.firstImporter != nil {
		p.edits.Insert(outside(p.firstImporter), moduleScript(graph)...)
	}
	for _, tag := range p.modules {
		p.replaceScript(tag.element, splice.Plain("await "+tag.run))
	}
}
