package rewrite

import (
	"regexp"
	"strings"
	"sync"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// A mention is the URL of a file in any string: a prop, a table of icons, or
// markup that a script or a compiled template will write.
type mention struct {
	url  string
	span markup.Span
	// before is the code that leads up to it, as far as its opening quote or parenthesis.
	before string
}

const (
	maxMention    = 500 // bytes in a URL
	mentionWindow = 300 // bytes of code before it that say what it is for
	baseURL       = "import.meta.env.BASE_URL"
)

var (
	fileTemplate = regexp.MustCompile("^`" + jsscan.FileTemplate + "`")
	inUse        = regexp.MustCompile(`(<use\s[^<]*|\("use", \{[^{}]*href"?: )$`) // as written, or as Vue compiles it
	writesHTML   = regexp.MustCompile("(inn|out)erHTML|insertAdjacentHTML|html`|from_(html|svg)\\(|template[(:]")
)

// mentions embeds the files that strings name where the purpose is plain, and warns of the others.
func (p *pass) mentions(rendersMarkup func() bool) {
	rendersMarkup = sync.OnceValue(rendersMarkup)
	for at := 0; ; {
		opening := strings.IndexAny(p.Value[at:], "\"'`(")
		if opening < 0 {
			return
		}
		at += opening + 1
		if p.claimed[at-1] || p.mentionsTemplate(at-1) {
			continue
		}
		if strings.HasSuffix(p.Value[:at-1], "srcset=") || strings.HasSuffix(p.Value[:at-1], "srcSet=") {
			p.mentionSrcset(at, rendersMarkup())
		} else if m, ok := p.mentionAt(at); ok {
			p.mention(m, m.isLoaded(rendersMarkup()))
		}
	}
}

// isLoaded reports whether the code before m makes it the source of an element, or part of a style.
func (m mention) isLoaded(inMarkup bool) bool {
	return inMarkup && inAttribute.ends(m.before) || inStyle.ends(m.before) ||
		asset.KindOf(m.url) == asset.Media && inChoice.ends(m.before)
}

func (p *pass) before(opening int) string { return p.Value[max(opening-mentionWindow, 0):opening] }

// mentionsTemplate warns of a template that could name some of the project's files, if one opens here.
func (p *pass) mentionsTemplate(opening int) bool {
	if p.Value[opening] != '`' {
		return false
	}
	template := fileTemplate.FindString(p.Value[opening:min(opening+maxMention, len(p.Value))])
	if template == "" || notALoad.ends(p.before(opening)) {
		return false
	}
	parts := jsscan.Parts(template)
	kind := asset.KindOf(parts[len(parts)-1])
	if kind == asset.Unknown || kind == asset.Code || markup.ReachOf(parts[0]) != markup.Local || len(p.templateFiles(parts, p.Base)) == 0 {
		return false
	}
	p.warnOfMention(parts[0], strings.Join(parts, "*"), markup.Span{Start: opening, End: opening + len(template)})
	return true
}

func (p *pass) mentionSrcset(start int, isLoaded bool) {
	end := strings.IndexAny(p.Value[start:], "\"'`${")
	if end < 0 || p.Value[start+end] != p.Value[start-1] {
		return // it is partly computed
	}
	for _, span := range markup.Srcset(p.Value[start : start+end]) {
		span = span.Shift(start)
		p.mention(mention{url: p.text(span), span: span}, isLoaded)
	}
}

// mentionAt reads what follows an opening quote or parenthesis, if that looks like the URL of a file or a folder.
func (p *pass) mentionAt(start int) (mention, bool) {
	rest, fromBase := strings.CutPrefix(p.Value[start:min(start+maxMention, len(p.Value))], "${"+baseURL+"}")
	end := strings.IndexAny(rest, "\"'`()\\#$<>{};,\n")
	if end <= 0 || p.Value[start-1] == '(' && !strings.HasSuffix(p.Value[:start], "url(") {
		return mention{}, false
	}
	m := mention{url: rest[:end], span: markup.Span{Start: start, End: start + end}}
	m.before = p.before(start - 1)
	path, _, _ := layout.Split(m.url)
	isFile := asset.KindOf(path) != asset.Unknown && strings.ContainsAny(rest[end:end+1], "\"'`)\\#")
	if !isFile && !strings.HasSuffix(path, "/") || isScript(path) && !runsScript.ends(m.before) {
		return mention{}, false
	}
	if fromBase {
		m.url, m.span.End = "/"+m.url, m.span.End+len("${"+baseURL+"}")
	} else if base := afterBase.find(m.before); base != "" {
		p.fromBase(&m, base)
	}
	return m, !notALoad.ends(m.before)
}

// fromBase takes in the BASE_URL that a literal is added to.
func (p *pass) fromBase(m *mention, base string) {
	if p.Site.IsPublic("/"+m.url) && p.exists("/"+m.url) {
		m.url, m.before = "/"+m.url, strings.TrimSuffix(m.before, base)
		p.edits.Set(markup.Span{Start: m.span.Start - 1 - len(base), End: m.span.Start - 1}, "")
	}
}

func (p *pass) mention(m mention, isLoaded bool) {
	switch reach := markup.ReachOf(m.url); {
	case reach == markup.Remote && isLoaded:
		p.Ledger.Remote(ledger.Remote{URL: m.url, Directive: csp.Image, Place: p.Place(m.span), Evidence: m.url, Certainty: ledger.InString})
		return
	case reach != markup.Local:
		return
	}
	target, exists := p.Site.Lookup(m.url, p.Base)
	if !exists && layout.Ext(p.Path) == ".vue" && inUse.MatchString(m.before) { // in Vue it starts from the component
		found, err := p.Site.Find(m.url, p.dir())
		target, exists, isLoaded = found, err == nil, true
	}
	isPublic := p.Site.IsPublic(m.url) && !strings.HasSuffix(m.before, "URL(") // whose base may be anything
	switch {
	case exists && (isLoaded || isPublic) && asset.KindOf(target.Path) != asset.Code:
		p.embedMention(m, target)
	case exists && layout.Ext(target.Path) != ".html", (isPublic || isLoaded) && strings.HasSuffix(m.url, "/"):
		p.warnOfMention(m.url, m.url, m.span)
	case isLoaded && !p.Lenient:
		if _, err := p.Site.Find(m.url, p.Base); err != nil {
			p.Ledger.Warn(ledger.UnbundledAsset, m.url, p.Place(m.span), err)
		}
	}
}

func (p *pass) warnOfMention(evidence, name string, at markup.Span) {
	p.Ledger.Warn(ledger.UnbundledAsset, evidence, p.Place(at), diag.Errorf("this string names %s, which is not embedded and will not load in a host", name).
		WithHelp("if it is loaded, import the file and use what that gives; for a folder, use import.meta.glob"))
}

// embedMention leaves any fragment where it stands, since the script may compute it.
func (p *pass) embedMention(m mention, target layout.Target) {
	var url string
	var err error
	if inUse.MatchString(m.before) {
		url, err = p.Assets.SpriteURL(target)
	} else {
		url, err = p.URL(target, p.Place(m.span))
	}
	if err != nil {
		p.fail(m.span, err)
	}
	p.edits.Set(m.span, url)
}
