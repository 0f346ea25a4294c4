package bundler_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"mcpapp/bundler"
	"mcpapp/bundler/internal/inline"
	"mcpapp/internal/web/markup"
)

var hazards = []string{
	"</script>", "</SCRIPT ", "<script>", "<!--", "-->", "</style>", "]]>", "&amp;", "$&", "${", "`", `\`, `"`, "'", "\r", "\n", "\u2028",
	"url(a.png)", "import.meta.glob('./*')", "fetch('a.json')", "import z from 'zod'", "/*", "é", "😀",
}

// canonical prints a script in one way, whatever quotes and escapes it was written with.
func canonical(script string) string {
	return string(api.Transform(script, api.TransformOptions{MinifySyntax: true, MinifyWhitespace: true}).Code)
}

func TestAnyStringSurvivesInlining(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		must(t, seed.Value.Set("1"))
	}
	dir := t.TempDir()
	piece := rapid.OneOf(rapid.SampledFrom(hazards), rapid.StringMatching(`[^\x00]{0,3}`))
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 8).Draw(rt, "pieces"), "")
		script := "use(" + inline.JSON(text) + ")"
		var escaped strings.Builder
		for _, r := range text {
			fmt.Fprintf(&escaped, `\%x `, r)
		}
		result, err := build(t, files{
			"index.html": `<link rel=stylesheet href=a.css><script src=a.js></script><script type=module src=a.js></script><p>end`,
			"a.js":       script,
			"a.css":      `p{content:"` + escaped.String() + `"}`,
		}.writeTo(t, dir), bundler.Options{})
		if err != nil {
			rt.Fatal(err)
		}

		document, _ := html.Parse(strings.NewReader(result.HTML))
		var texts []string
		for node := range document.Descendants() {
			if node.Type == html.TextNode {
				texts = append(texts, node.Data)
			}
		}
		if len(texts) != 4 || texts[3] != "end" || canonical(texts[1]) != canonical(script) || canonical(texts[2]) != canonical(script) {
			rt.Fatalf("%q became %q", text, texts)
		}
		for token := range markup.CSSTokens(strings.TrimPrefix(texts[0], "p{content:")) {
			if token.Text != "}" && token.Value() != text {
				rt.Fatalf("%q became %s", text, texts[0])
			}
		}
	})
}
