package markup

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"mcpapp/internal/web/csp"
)

// A CSSToken is one token of CSS text.
type CSSToken struct {
	Kind css.TokenType
	Text string
	Span Span
}

// CSSTokens yields the tokens of text, except for white space and comments.
func CSSTokens(text string) iter.Seq[CSSToken] {
	return func(yield func(CSSToken) bool) {
		input := parse.NewInputString(text)
		lexer := css.NewLexer(input)
		for start := 0; start < len(text); start = input.Offset() {
			kind, _ := lexer.Next()
			span := Span{start, min(input.Offset(), len(text))}
			if kind == css.ErrorToken {
				return
			}
			if kind != css.WhitespaceToken && kind != css.CommentToken && !yield(CSSToken{kind, span.In(text), span}) {
				return
			}
		}
	}
}

// CSSRefs returns every URL that a style sheet or a list of declarations loads:
// an @import as [csp.Style], a font's source as [csp.Font], and any other url()
// or string in image-set() as [csp.Image].
func CSSRefs(text string) []Ref {
	var refs []Ref
	var scope cssScope
	for token := range CSSTokens(text) {
		if directive := scope.loads(token.Kind); directive != "" {
			ref := cssRef(token, directive)
			if scope.custom {
				ref.Role = Spare
			}
			refs = append(refs, ref)
		}
		scope.enter(token)
	}
	return refs
}

// A cssScope is what surrounds the next token.
type cssScope struct {
	prelude   string   // the at-rule whose prelude this is
	first     bool     // whether the token follows the at-keyword
	block     string   // the at-rule whose block began last, unless it has ended
	custom    bool     // whether this is the value of a custom property
	named     bool     // whether the token follows the name of one
	functions []string // the open functions and parentheses
}

func (s *cssScope) enter(token CSSToken) {
	s.custom = s.custom || s.named && token.Kind == css.ColonToken
	s.first, s.named = false, token.Kind == css.CustomPropertyNameToken
	switch token.Kind {
	case css.AtKeywordToken:
		s.prelude, s.first = strings.ToLower(token.Text), true
	case css.FunctionToken, css.LeftParenthesisToken:
		s.functions = append(s.functions, strings.ToLower(token.Text))
	case css.RightParenthesisToken:
		s.functions = s.functions[:max(len(s.functions)-1, 0)]
	case css.LeftBraceToken:
		s.block, s.prelude, s.custom = s.prelude, "", false
	case css.RightBraceToken:
		s.block, s.prelude, s.custom = "", "", false
	case css.SemicolonToken:
		s.prelude, s.custom = "", false
	}
}

// loads returns what a token of this kind loads here, if anything.
func (s *cssScope) loads(kind css.TokenType) csp.Directive {
	switch {
	case kind != css.URLToken && kind != css.StringToken:
		return ""
	case s.prelude == "@import" && s.first:
		return csp.Style
	case s.prelude != "": // @namespace and @supports name URLs without loading them
		return ""
	case kind == css.StringToken && !s.inImageSet():
		return ""
	case s.block == "@font-face":
		return csp.Font
	}
	return csp.Image
}

func (s *cssScope) inImageSet() bool {
	return len(s.functions) > 0 && strings.HasSuffix(s.functions[len(s.functions)-1], "image-set(")
}

func cssRef(token CSSToken, directive csp.Directive) Ref {
	inner := token.inner()
	return Ref{URL: CleanURL(token.Value()), Directive: directive, Span: inner.Shift(token.Span.Start), Part: token.Span, InCSS: true}
}

// Value returns what a string, URL or identifier stands for: its text without
// delimiters and with escapes decoded.
func (t CSSToken) Value() string {
	text := t.inner().In(t.Text)
	if !strings.Contains(text, `\`) {
		return text
	}
	return cssEscape.ReplaceAllStringFunc(text, decodeCSSEscape)
}

// inner returns the span of t.Text within any url(), and within any quotes.
func (t CSSToken) inner() Span {
	text, start := t.Text, 0
	if t.Kind == css.URLToken {
		start = skip(text, strings.IndexByte(text, '(')+1, isSpace)
		text = strings.TrimRight(strings.TrimSuffix(text[start:], ")"), whitespace)
	}
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		text, start = strings.TrimSuffix(text[1:], text[:1]), start+1
	}
	return Span{start, start + len(text)}
}

var cssEscape = regexp.MustCompile(`(?s)\\([0-9a-fA-F]{1,6}(\r\n|[ \t\n\f\r])?|\r\n|.)`)

func decodeCSSEscape(escape string) string {
	escaped := escape[1:]
	code, err := strconv.ParseInt(strings.TrimRight(escaped, whitespace), 16, 32)
	switch {
	case err != nil:
		return strings.Trim(escaped, "\r\n\f")
	case code == 0:
		return string(utf8.RuneError)
	}
	return string(rune(code))
}
