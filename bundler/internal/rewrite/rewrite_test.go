package rewrite

import (
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/asset"
	"mcpapp/bundler/internal/buildtest"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/splice"
)

func TestRewrite(t *testing.T) {
	const png = "data:image/png;base64,cG5n"
	dir, l := buildtest.Files{"icons/a.png": "png", "public/logo.png": "png"}.Chdir(t), ledger.New()
	site := layout.New(filepath.Join(dir, "index.html"), "", nil, l)
	r := &Rewriter{Site: site, Ledger: l, Assets: asset.NewStore(site, l, true), Base: dir}
	for _, test := range []struct{ file, code, want string }{
		{"src/a.tsx", `new URL("../icons/a.png", import.meta.url)`, `new URL("` + png + `", import.meta.url)`},
		{"src/a.tsx", `image.src = "icons/a.png?v=" + version`, `image.src = "` + png + `#" + version`},
		{"src/a.tsx", "image.src = `icons/${name}.png`", `image.src = ({"icons/a.png":"` + png + "\"})[`icons/${name}.png`]"},
		{"src/a.tsx", `show(<img src="icons/a.png" />, "/logo.png")`, `show(<img src="` + png + `" />, "` + png + `")`},
		{"src/a.tsx", `if (name === "/logo.png") show("icons/a.png")`, `if (name === "/logo.png") show("icons/a.png")`},
		{"node_modules/lib/a.js", `image.src = "/logo.png"`, `image.src = "/logo.png"`},
	} {
		script := Script{Text: splice.Plain(test.code), Path: filepath.Join(dir, test.file), Loader: api.LoaderTSX}
		if got := r.Rewrite(script).Value; got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.code, got, test.want)
		}
	}
}
