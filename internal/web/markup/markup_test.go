package markup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func describe(refs []Ref, text string) []string {
	var lines []string
	for _, ref := range refs {
		line := fmt.Sprintf("%s %s", ref.Directive, ref.URL)
		if written := ref.Span.In(text); written != ref.URL {
			line += " written " + written
		}
		lines = append(lines, line+map[Role]string{Icon: " (icon)", Hint: " (hint)"}[ref.Role])
	}
	return lines
}

func TestRefs(t *testing.T) {
	for document, want := range map[string][]string{
		`<IMG SRC = a.png alt=x src=ignored.png>`:                      {"img-src a.png"},
		`<img src=" R&amp;D.png ">`:                                    {"img-src R&D.png written  R&amp;D.png "},
		`<img src="a?b&copy=1">`:                                       {"img-src a?b&copy=1"},
		`<img srcset="a.png 1x,b,c.png 2x, d.png, e.png">`:             {"img-src a.png", "img-src b,c.png", "img-src d.png", "img-src e.png"},
		`<video src=v poster=p><source src=s><track src=t>`:            {"media-src v", "img-src p", "media-src s", "media-src t"},
		`<p style="background:url('a.png')">`:                          {"img-src a.png"},
		`<link rel="Alternate StyleSheet" href=a><link rel=me href=b>`: {"style-src a"},
		`<link rel="shortcut icon" href=a>`:                            {"img-src a (icon)"},
		`<link rel=preload as=font href=a>`:                            {"font-src a (hint)"},
		`<script src=a></script><script type=text/x src=b></script>`:   {"script-src a"},
		`<svg><use xlink:href=a#b /><a href=c fill="url(d#e)">`:        {"img-src a#b", "img-src d#e"},
		`<svg><title/><style/></svg><img src=a>`:                       {"img-src a"},
		`<svg><foreignObject><img src=a>`:                              {"img-src a"},
		`<svg><p><iframe src=a></iframe>`:                              {"frame-src a"},
		`<!-- <img src=a> --><textarea><img src=b></textarea>`:         nil,
		`<noscript><img src=a></noscript><a href=b><input src=c>`:      nil,
	} {
		var refs []Ref
		for _, e := range Parse(document) {
			refs = append(refs, e.Refs()...)
		}
		if got := describe(refs, document); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", document, got, want)
		}
	}
}

func TestCSSRefs(t *testing.T) {
	for text, want := range map[string][]string{
		`@import "a.css" layer(x); @IMPORT URL( b.css ) supports(background: url(c));`: {"style-src a.css", "style-src b.css"},
		`@font-face { src: local("x"), url(a) format("woff2") } p { cursor: url(b) }`:  {"font-src a", "img-src b"},
		`p { background: -webkit-image-set("a" 1x type("image/png"), url("b") 2x) }`:   {"img-src a", "img-src b"},
		`p { --icon: url(my\ \61 .png) }`:                                              {`img-src my a.png written my\ \61 .png`},
		`@namespace url(a); /* url(b) */ p { content: "url(c)" }`:                      nil,
	} {
		if got := describe(CSSRefs(text), text); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestCodeElements(t *testing.T) {
	const document = `<script>a</b></SCRIPT ><template><style>b</style></template><svg><style><![CDATA[c>]]>&lt;</style></svg><script>d`
	var got []string
	for _, e := range Parse(document) {
		if holdsCode(e) {
			got = append(got, fmt.Sprintf("%s %s %v", e.Outer.In(document), e.Text.Value, e.Inert))
		}
	}
	want := []string{
		"<script>a</b></SCRIPT > a</b> false",
		"<style>b</style> b true",
		"<style><![CDATA[c>]]>&lt;</style> c>< false",
		"<script>d d false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestReach(t *testing.T) {
	for want, urls := range map[Reach][]string{
		Contained: {"", "#a", "data:,x", "about:blank", "BLOB:x"},
		Local:     {"a.png", "/a", "../a:b", `C:\a.png`, "file:///a"},
		Remote:    {"//a.example", `\\a.example`, "HTTPS://a.example/100%", "wss://a.example?%"},
	} {
		for _, url := range urls {
			if got := ReachOf(url); got != want {
				t.Errorf("ReachOf(%q) = %v, want %v", url, got, want)
			}
			if want == Remote && ParseRemote(url).Host != "a.example" {
				t.Errorf("ParseRemote(%q) = %v", url, ParseRemote(url))
			}
		}
	}
}

// Cutting an attribute out by its span must give the tokenizer that very attribute.
func FuzzAttributeSpans(f *testing.F) {
	for _, seed := range []string{`<a b c=d e='f' g = "h"/>`, `<a =b ==c d=/ e/f B=2>`, `<a b="&amp;"c=>`, "<a\x00 \x00=\r\n\x00>", `<svg><style>a<b c>`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, document string) {
		for _, e := range Parse(document) {
			names := map[string]bool{}
			for _, attr := range tokenize(e.Tag.In(document)) {
				names[attr.Key] = true
			}
			if len(names) != len(e.Attrs) {
				t.Fatalf("%q has %d attributes, found %+v", e.Tag.In(document), len(names), e.Attrs)
			}
			for _, attr := range e.Attrs {
				alone := tokenize("<p " + attr.Outer.In(document) + ">")
				if len(alone) != 1 || alone[0].Key != attr.Name || alone[0].Val != attr.Value {
					t.Fatalf("the span of %+v holds %+v", attr, alone)
				}
			}
		}
	})
}

func tokenize(tag string) []html.Attribute {
	tokens := html.NewTokenizer(strings.NewReader(tag))
	tokens.Next()
	return tokens.Token().Attr
}

// Replacing every URL must leave the same number of candidates, each with its new URL.
func FuzzSrcset(f *testing.F) {
	for _, seed := range []string{"a 1x, b 2x", "a,, b,c 2x,d", "data:,a (b, c) 1x, d", " ,\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		spans := Srcset(value)
		for _, span := range slices.Backward(spans) {
			value = value[:span.Start] + "data:,new" + value[span.End:]
		}
		again := Srcset(value)
		if len(again) != len(spans) || slices.ContainsFunc(again, func(s Span) bool { return s.In(value) != "data:,new" }) {
			t.Fatalf("%d candidates became %v in %q", len(spans), again, value)
		}
	})
}

// Replacing every URL must leave the same loads, each with its new URL.
func FuzzCSSRefs(f *testing.F) {
	for _, seed := range []string{`@import"a";p{b:url( c\) )}`, `@font-face{src:url('a`, `p{a:image-set("\0" 1x)}/*`, "url(\\", "url()\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		refs := CSSRefs(text)
		for _, ref := range slices.Backward(refs) {
			if ref.Span.Start < ref.Part.Start || ref.Span.End > ref.Part.End {
				t.Fatalf("%+v lies outside its token", ref)
			}
			text = text[:ref.Part.Start] + `/**/url("new")` + text[ref.Part.End:]
		}
		same := func(before, after Ref) bool { return after.URL == "new" && after.Directive == before.Directive }
		if again := CSSRefs(text); !slices.EqualFunc(refs, again, same) {
			t.Fatalf("%+v became %+v in %q", refs, again, text)
		}
	})
}
