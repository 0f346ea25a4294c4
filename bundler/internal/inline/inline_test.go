package inline

import (
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/net/html"

	"mcpapp/bundler/internal/splice"
)

// Whatever esbuild prints, a browser must read all of it as the script, and nothing after it.
func FuzzScript(f *testing.F) {
	for _, seed := range []string{
		`a("<!--<script>")`, "tag`<!--<script></script>`", `/[</script>]/.test(a)`, `/*! </SCRIPT> <!-- <script */`,
		`a < /script>/.b`, `a("<!--", "-->", "<!--<script ")`, `a<!--b`, `//! <!--<script>`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		printed := api.Transform(source, api.TransformOptions{MinifyWhitespace: true})
		if len(printed.Errors) > 0 || len(printed.Code) == 0 {
			return
		}
		script := Script(splice.Plain(string(printed.Code))).Value
		tokens := html.NewTokenizer(strings.NewReader("<script>" + script + "</script><p>"))
		tokens.Next()
		if tokens.Next(); string(tokens.Raw()) != script {
			t.Fatalf("%q is read as %q", script, tokens.Raw())
		}
		before := api.Transform(string(printed.Code), api.TransformOptions{})
		if after := api.Transform(script, api.TransformOptions{}); len(after.Errors) > len(before.Errors) {
			t.Fatalf("%q no longer parses: %v", script, after.Errors)
		}
	})
}
