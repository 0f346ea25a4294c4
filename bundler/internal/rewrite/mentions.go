package rewrite

import (
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/csp"
	"mcpapp/internal/diag"
	"mcpapp/internal/markup"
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
	notALoad    = regexp.MustCompile(`(\bfrom|\bimport\s*\(?|\brequire\(|\bURL\(|\+|[=!]==?|\bcase|\bdownload\s*[=:]|<a\s[^<>]*href=\{?)\s*\\?$`)
	afterBase   = regexp.MustCompile(`import\.meta\.env\.BASE_URL\s*\+\s*$`)
	inAttribute = regexp.MustCompile(`<(?i:(img|video|audio|source|track|input)\s([^<>]|=>)*\b(src|poster)|(use|image)\s([^<>]|=>)*href)=\{?\\?$`)
	inStyle     = regexp.MustCompile(`(?i)(background|mask|cursor|-?image)[^;\n]{0,80}\burl\(?\\?$`)
	runsScript  = regexp.MustCompile(`(\bsrc=|\bregister\(|\baddModule\(|\bworkerSrc\s*=)\s*\\?$`)
	writesHTML  = regexp.MustCompile("(inn|out)erHTML|insertAdjacentHTML|html`|from_(html|svg)\\(|template[(:]")
)

// mentions embeds the files that strings name where the purpose is plain, and warns of the others.
func (p *pass) mentions() {
	var rendersMarkup *bool
	for at := 0; ; {
		opening := strings.IndexAny(p.Value[at:], "\"'`(")
		if opening < 0 {
			return
		}
		at += opening + 1
		m, ok := p.mentionAt(at)
		if !ok || p.claimed[at-1] {
			continue
		}
		if rendersMarkup == nil {
			rendersMarkup = new(p.Loader == api.LoaderJSX || p.Loader == api.LoaderTSX || writesHTML.MatchString(p.Value))
		}
		p.mention(m, *rendersMarkup && inAttribute.MatchString(m.before) || inStyle.MatchString(m.before))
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
	m.before = p.Value[max(start-1-mentionWindow, 0) : start-1]
	path, _, _ := layout.Split(m.url)
	isFile := asset.KindOf(path) != asset.Unknown && strings.ContainsAny(rest[end:end+1], "\"'`)\\#")
	if !isFile && !strings.HasSuffix(path, "/") || isScript(path) && !runsScript.MatchString(m.before) {
		return mention{}, false
	}
	if fromBase {
		m.url, m.span.End = "/"+m.url, m.span.End+len("${"+baseURL+"}")
	} else if base := afterBase.FindString(m.before); base != "" {
		p.fromBase(&m, base)
	}
	return m, !notALoad.MatchString(m.before)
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
		p.Ledger.Remote(ledger.Remote{URL: m.url, Directive: csp.Image, Place: p.Place(m.span), InScript: true})
		return
	case reach != markup.Local:
		return
	}
	target, exists := p.Site.Lookup(m.url, p.Base)
	isPublic := p.Site.IsPublic(m.url)
	switch {
	case exists && (isLoaded || isPublic) && asset.KindOf(target.Path) != asset.Code:
		p.embedMention(m, target)
	case exists && layout.Ext(target.Path) != ".html", (isPublic || isLoaded) && strings.HasSuffix(m.url, "/"):
		p.Ledger.Warn(m.url, p.Place(m.span), diag.Errorf("this string names %s, which is not embedded and will not load in a host", m.url).
			WithHelp("if it is loaded, import the file and use what that gives; for a folder, use import.meta.glob"))
	case isLoaded && !p.Lenient:
		if _, err := p.Site.Find(m.url, p.Base); err != nil {
			p.Ledger.Warn(m.url, p.Place(m.span), err)
		}
	}
}

// embedMention leaves any fragment where it stands, since the script may compute it.
func (p *pass) embedMention(m mention, target layout.Target) {
	var url string
	var err error
	if strings.HasPrefix(m.before[strings.LastIndexByte(m.before, '<')+1:], "use ") {
		url, err = p.Assets.SpriteURL(target)
	} else {
		url, err = p.URL(target, p.Place(m.span))
	}
	if err != nil {
		p.fail(m.span, err)
	}
	p.edits.Set(m.span, url)
}
