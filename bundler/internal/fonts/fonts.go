// Package fonts turns embedded @font-face rules into script.
//
// Most hosts block data: fonts, while a FontFace made from bytes needs no font
// source at all. This also keeps one format of each font and drops the others.
package fonts

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/markup"
)

// A face is the argument of the snippet.
type face struct {
	Family      string            `json:"family"`
	URL         string            `json:"url"`
	Descriptors map[string]string `json:"descriptors"`
	Media       []string          `json:"media,omitempty"`
	Supports    []string          `json:"supports,omitempty"`
}

// Extract takes the rules whose font is a data: URL out of a style sheet that
// esbuild printed. It returns the rest, and the script that adds those fonts or "".
func Extract(sheet splice.Text) (rest splice.Text, script string) {
	if !strings.Contains(sheet.Value, "data:") {
		return sheet, ""
	}
	var edits splice.Edits
	var faces []face
	for blocks, end := range closedBlocks(sheet.Value) {
		if f, ok := faceOf(blocks, sheet.Value); ok {
			faces = append(faces, f)
			edits.Set(markup.Span{Start: blocks[len(blocks)-1].prelude[0].Span.Start, End: end}, "")
		}
	}
	if len(faces) == 0 {
		return sheet, ""
	}
	return edits.Apply(sheet), snippet.Call(snippet.AddFonts, faces)
}

// A block is an open rule.
type block struct {
	prelude    []markup.CSSToken
	statements [][]markup.CSSToken
}

// closedBlocks yields each block as it ends, last after those around it, with the offset of its end.
func closedBlocks(sheet string) iter.Seq2[[]block, int] {
	return func(yield func([]block, int) bool) {
		blocks := []block{{}} // the sheet itself
		var statement []markup.CSSToken
		for token := range markup.CSSTokens(sheet) {
			switch inner := &blocks[len(blocks)-1]; token.Kind {
			case css.LeftBraceToken:
				blocks, statement = append(blocks, block{prelude: statement}), nil
			case css.SemicolonToken, css.RightBraceToken:
				inner.statements, statement = append(inner.statements, statement), nil
			default:
				statement = append(statement, token)
			}
			if token.Kind == css.RightBraceToken && len(blocks) > 1 {
				if !yield(blocks, token.Span.End) {
					return
				}
				blocks = blocks[:len(blocks)-1]
			}
		}
	}
}

func (b block) is(atRule string) bool {
	return len(b.prelude) > 0 && strings.EqualFold(b.prelude[0].Text, atRule)
}

// faceOf reads the innermost block, if it declares an embedded font.
func faceOf(blocks []block, sheet string) (face, bool) {
	rule := blocks[len(blocks)-1]
	if !rule.is("@font-face") {
		return face{}, false
	}
	f := face{Descriptors: map[string]string{}}
	for _, declaration := range rule.statements {
		if len(declaration) > 2 { // a name, a colon and a value
			f.declare(strings.ToLower(declaration[0].Text), declaration[2:], sheet)
		}
	}
	for _, outer := range blocks {
		if outer.is("@media") {
			f.Media = append(f.Media, written(outer.prelude[1:], sheet))
		} else if outer.is("@supports") {
			f.Supports = append(f.Supports, written(outer.prelude[1:], sheet))
		}
	}
	return f, f.Family != "" && f.URL != ""
}

var (
	embedded = regexp.MustCompile(`^data:[^,]*;base64,`)
	obsolete = regexp.MustCompile(`^data:[^,]{0,40}(fontobject|eot|svg)`)
	hyphen   = regexp.MustCompile(`-[a-z]`)
)

func (f *face) declare(name string, value []markup.CSSToken, sheet string) {
	switch name {
	case "font-family":
		words := make([]string, len(value))
		for i, word := range value {
			words[i] = word.Value()
		}
		f.Family = strings.Join(words, " ")
	case "src":
		f.URL = ""
		if i := slices.IndexFunc(value, isUsable); i >= 0 {
			f.URL, _, _ = strings.Cut(value[i].Value(), "#")
		}
	default: // font-feature-settings is featureSettings
		key := hyphen.ReplaceAllStringFunc(strings.TrimPrefix(name, "font-"), func(s string) string { return strings.ToUpper(s[1:]) })
		f.Descriptors[key] = written(value, sheet)
	}
}

func isUsable(source markup.CSSToken) bool {
	return source.Kind == css.URLToken && embedded.MatchString(source.Value()) && !obsolete.MatchString(source.Value())
}

func written(tokens []markup.CSSToken, sheet string) string {
	if len(tokens) == 0 {
		return ""
	}
	return sheet[tokens[0].Span.Start:tokens[len(tokens)-1].Span.End]
}
