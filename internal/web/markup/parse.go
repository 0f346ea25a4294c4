package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Parse returns the elements of an HTML document or fragment, in order. Like a
// browser that runs scripts, it sees no tags in comments, textarea or noscript.
func Parse(document string) []*Element {
	p := parser{document: document, tokens: html.NewTokenizer(strings.NewReader(document)), open: map[string]int{}}
	for {
		p.tokens.AllowCDATA(p.inForeignContent())
		kind := p.tokens.Next()
		// The raw tokens tile the input, so their summed lengths are exact offsets.
		p.token = Span{p.token.End, p.token.End + len(p.tokens.Raw())}
		switch kind {
		case html.ErrorToken:
			for p.current != nil {
				p.pop(Span{len(document), len(document)})
			}
			return p.elements
		case html.StartTagToken, html.SelfClosingTagToken:
			p.startTag(kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			p.endTag()
		case html.TextToken:
			if p.current != nil && p.current.Foreign && holdsCode(p.current) {
				p.foreignText.Write(p.tokens.Text())
			}
		}
	}
}

type parser struct {
	document    string
	tokens      *html.Tokenizer
	token       Span
	elements    []*Element
	current     *Element
	open        map[string]int // how many elements of each name are open
	foreignText strings.Builder
}

var (
	voidElements = strings.Fields("area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr")
	// These hold HTML again, though they stand in SVG or MathML.
	integrationPoints = strings.Fields("foreignobject desc title mi mo mn ms mtext")
	// These end the SVG or MathML that they appear in.
	breakouts = strings.Fields(`b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img
		li listing menu meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var`)
)

func holdsCode(e *Element) bool { return e.Name == "script" || e.Name == "style" }

func (p *parser) inForeignContent() bool {
	return p.current != nil && p.current.Foreign && !slices.Contains(integrationPoints, p.current.Name)
}

func (p *parser) startTag(selfClosing bool) {
	token := p.tokens.Token()
	for p.inForeignContent() && slices.Contains(breakouts, token.Data) {
		p.pop(Span{p.token.Start, p.token.Start})
	}
	e := &Element{
		Name:    token.Data,
		Attrs:   locateAttrs(p.document, p.token, token.Attr),
		Tag:     p.token,
		Text:    Text{Span: Span{p.token.End, p.token.End}},
		Outer:   p.token,
		Parent:  p.current,
		Foreign: p.inForeignContent() || token.Data == "svg" || token.Data == "math",
		Inert:   p.open["template"] > 0,
	}
	p.elements = append(p.elements, e)
	if e.Foreign {
		p.tokens.NextIsNotRawText()
	} else if e.Name == "image" {
		e.Name = "img"
	}
	if e.Foreign && !selfClosing || !e.Foreign && !slices.Contains(voidElements, e.Name) {
		p.current = e
		p.open[e.Name]++
	}
}

func (p *parser) endTag() {
	name, _ := p.tokens.TagName()
	if p.open[string(name)] == 0 {
		return
	}
	for p.current.Name != string(name) {
		p.pop(Span{p.token.Start, p.token.Start})
	}
	p.pop(p.token)
}

// pop closes the current element. Its end tag is empty if none is written.
func (p *parser) pop(endTag Span) {
	e := p.current
	p.current = e.Parent
	p.open[e.Name]--
	e.EndTag = endTag
	if !holdsCode(e) {
		return
	}
	e.Outer.End, e.Text.Span.End = endTag.End, endTag.Start
	e.Text.Value = e.Text.Span.In(p.document)
	if e.Foreign {
		decoded := p.foreignText.String()
		p.foreignText.Reset()
		e.Text.Value, e.Text.encoded = decoded, decoded != e.Text.Value
	}
}
