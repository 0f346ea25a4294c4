// Package inline makes code safe to stand inside an HTML document.
package inline

import (
	"encoding/json"
	"regexp"
	"strings"

	"mcpapp/bundler/internal/splice"
)

var (
	scriptEnd = regexp.MustCompile(`</(?i:script)`)
	styleEnd  = regexp.MustCompile(`</(?i:style)`)

	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;")
	attrEscaper = strings.NewReplacer("&", "&amp;", `"`, "&quot;")
)

// Script returns JavaScript that esbuild printed as the content of a script element.
//
// After "<!--" and "<script", a browser overlooks the next end tag. Escaping
// either would change what a tagged template sees, so the cure is a final
// comment whose "-->" returns the HTML tokenizer to its usual state.
func Script(code splice.Text) splice.Text {
	edits := breakEndTags(code.Value, scriptEnd)
	if strings.Contains(code.Value, "<!--") {
		edits.Insert(len(code.Value), splice.Plain("\n//-->"))
	}
	return edits.Apply(code)
}

// Style returns CSS that esbuild printed as the content of a style element.
func Style(code splice.Text) splice.Text { return breakEndTags(code.Value, styleEnd).Apply(code) }

// breakEndTags deals with the end tags that esbuild leaves, such as one in a
// regular expression's character class. In all of them "\/" means "/".
func breakEndTags(code string, endTag *regexp.Regexp) *splice.Edits {
	edits := new(splice.Edits)
	for _, match := range endTag.FindAllStringIndex(code, -1) {
		edits.Insert(match[0]+len("<"), splice.Plain(`\`))
	}
	return edits
}

// Foreign returns code as the content of a script or style element in SVG, where it is ordinary text.
func Foreign(code splice.Text) splice.Text {
	return splice.Derived(code, textEscaper.Replace(code.Value), nil)
}

// Attr returns an attribute as it is written in a tag.
func Attr(name, value string) string { return name + `="` + attrEscaper.Replace(value) + `"` }

// JSON returns a value of plain data as a JavaScript expression.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Script escapes the little that needs it
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a programming error can pass a value that has no JSON form
	}
	return strings.TrimSuffix(text.String(), "\n")
}
