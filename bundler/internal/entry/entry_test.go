package entry

import (
	"path/filepath"
	"testing"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/buildtest"
	"mcpapp/bundler/internal/compile"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/importmap"
)

// bundled returns the page that a document in dir becomes, or else its errors.
func bundled(t *testing.T, dir, document string) string {
	t.Helper()
	path, l := filepath.Join(dir, "index.html"), ledger.New()
	site := layout.New(path, "", nil, l)
	session := compile.NewSession(t.Context(), compile.Environment{
		Settings: compile.Settings{Minify: true}, Site: site, Ledger: l, Assets: asset.NewStore(site, l, true),
		ImportMap: importmap.New("/", "/"), Env: map[string]any{"VITE_TITLE": "Rows"},
	})
	var cache compile.Cache
	defer cache.Close()
	html := Bundle(path, splice.File(path, document), session, &cache, false).Value
	if faults, _ := l.Settle(html); len(faults) > 0 {
		return diag.List(faults).Error()
	}
	return html
}

func TestBundle(t *testing.T) {
	dir := buildtest.Files{"a.css": "p { color: red }", "a.js": "show( 1 )", "img/a.png": "png"}.Chdir(t)
	for _, test := range [][2]string{
		{`<P  class=a>%VITE_TITLE% %OTHER%`, `<P  class=a>Rows %OTHER%`},
		{`<link rel=stylesheet href=a.css media=print>`, `<style media=print>p{color:red}</style>`},
		{`<script src=a.js crossorigin data-a></script>`, `<script data-a>show(1);</script>`},
		{`<script>show( 1 )</script>`, `<script>show( 1 )</script>`},
		{`<base href=img/><img src=a.png>`, `<base href=img/><img src="data:image/png;base64,cG5n">`},
		{`<meta charset=latin1><link rel=modulepreload href=a.js>`, `<meta charset="utf-8">`},
		{
			`<script type=importmap>{"imports": {"a": "./a.js"}}</script><script type=module>import "a"</script>`,
			`<script type=module>show(1);</script>`,
		},
		{
			`<script type=importmap>{"imports": {"a": "./a.js", "b": "https://b.test/"}, "scopes": {"/": {"c": "./a.js"}}}</script>`,
			`<script type=importmap>{"imports":{"b":"https://b.test/"}}</script>`,
		},
		{`<script type=importmap>{a}</script>`, "index.html:1:25: the import map is not valid: invalid character 'a' looking for beginning of object key string"},
		{`<img src=gone.png>`, "index.html:1:10: gone.png does not exist"},
	} {
		if got := bundled(t, dir, test[0]); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestForbidsInline(t *testing.T) {
	for policy, want := range map[string]bool{
		"img-src 'self'":                                 false,
		"default-src 'self'":                             true,
		"default-src 'unsafe-inline'":                    false,
		"default-src 'unsafe-inline'; script-src 'self'": true,
		"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'": false,
	} {
		if got := forbidsInline(policy); got != want {
			t.Errorf("forbidsInline(%s) = %v, want %v", policy, got, want)
		}
	}
}

func TestMinifyMarkupLeavesCodeAlone(t *testing.T) {
	got, err := MinifyMarkup(splice.Plain("<p>a  <!-- b -->  c</p>\n<script>show( 'a  b' )</script>"))
	if want := "<p>a c</p><script>show( 'a  b' )</script>"; err != nil || got.Value != want {
		t.Errorf("got %q (%v), want %q", got.Value, err, want)
	}
}
