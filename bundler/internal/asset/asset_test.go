package asset

import (
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/bundler/internal/buildtest"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/splice"
)

func storeOf(t *testing.T, files buildtest.Files) *Store {
	t.Helper()
	l := ledger.New()
	return NewStore(layout.New(filepath.Join(files.Chdir(t), "index.html"), "", nil, l), l, true)
}

func TestEmbedCSS(t *testing.T) {
	s := storeOf(t, buildtest.Files{"a.png": "png"})
	for sheet, want := range map[string]string{
		`p{background:url("a.png?v=1#x")}`:    `p{background:url('data:image/png;base64,cG5n#x')}`,
		`@font-face{src:url(gone.eot?#ie)}`:   `@font-face{src:url('data:,')}`,
		`@import "b.css";p{fill:url(#paint)}`: `@import "b.css";p{fill:url(#paint)}`,
	} {
		if got := s.EmbedCSS(splice.Plain(sheet), s.site.Dir).Value; got != want {
			t.Errorf("%s became %s, want %s", sheet, got, want)
		}
	}
	if faults, _ := s.ledger.Settle(""); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestASymbolBecomesASprite(t *testing.T) {
	s := storeOf(t, buildtest.Files{"icons.svg": `<svg><style>#pin{fill:red}</style><symbol id="pin"><use href="#dot"/></symbol></svg>`})
	url, err := s.URL(layout.Target{Path: filepath.Join(s.site.Dir, "icons.svg"), Fragment: "#pin"})
	name, ok := strings.CutSuffix(strings.TrimPrefix(url, "#"), "#pin")
	if err != nil || !ok {
		t.Fatalf("got %q: %v", url, err)
	}
	sprites := strings.ReplaceAll(s.Sprites(url), name, "NAME")
	for _, want := range []string{`id="NAME#pin"`, `href="#NAME#dot"`, `:is(#NAME\#pin):where([data-NAME]){fill:red}`} {
		if !strings.Contains(sprites, want) {
			t.Errorf("%s lacks %s", sprites, want)
		}
	}
	if unused := s.Sprites("<p>"); unused != "" {
		t.Errorf("a page that does not use it gets %s", unused)
	}
}

func TestMinifySVG(t *testing.T) {
	for svg, want := range map[string]string{
		`<svg>  <!-- a --> <g id="a"/> </svg>`: `<svg><g id="a"/></svg>`,
		`<svg> <g id="1000"/> </svg>`:          `<svg> <g id="1000"/> </svg>`,
		`<svg> <text>a  b</text> </svg>`:       `<svg> <text>a  b</text> </svg>`,
	} {
		if got := string(minifySVG([]byte(svg))); got != want {
			t.Errorf("%s became %s, want %s", svg, got, want)
		}
	}
}

func TestKindOf(t *testing.T) {
	for path, want := range map[string]Kind{"a.PNG": Media, "a.vtt": Media, "a.woff2": Font, "a.wasm": Wasm, "a.css": Code, "a.csv": Data, "/api": Unknown} {
		if got := KindOf(path); got != want {
			t.Errorf("KindOf(%s) = %d, want %d", path, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for url, want := range map[string]string{"data:text/css,a%20b": "a b", "DATA:;BASE64,YQ==": "a", "data:;base64,!": "", "a,b.css": ""} {
		if got, ok := Decode(url); got != want || ok != (want != "") {
			t.Errorf("Decode(%s) = %q, %v, want %q", url, got, ok, want)
		}
	}
}
