package entry

import (
	"fmt"
	"strings"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/html"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/markup"
)

// MinifyMarkup collapses the white space of a bundled page and drops its comments.
// The code is taken out meanwhile, so the minifier can neither misread it nor spend time on it.
func MinifyMarkup(bundled splice.Text) (splice.Text, error) {
	var shell splice.Edits
	var code []string
	for i, e := range markup.Parse(bundled.Value) {
		if e.Text.Value != "" {
			placeholder := fmt.Sprintf("mcpapp_code_%d_", i)
			shell.Set(e.Text.Span, placeholder)
			code = append(code, placeholder, e.Text.Span.In(bundled.Value))
		}
	}
	minifier := minify.New()
	minifier.Add("text/html", &html.Minifier{KeepDefaultAttrVals: true, KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true})
	minified, err := minifier.String("text/html", shell.Apply(bundled).Value)
	return splice.Derived(bundled, strings.NewReplacer(code...).Replace(minified), nil), err
}
