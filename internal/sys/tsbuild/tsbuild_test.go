package tsbuild

import (
	"strings"
	"testing"
	"testing/fstest"
)

var mounts = Mounts{
	"page": fstest.MapFS{
		"web/main.ts":   {Data: []byte(`import { n } from "mcpapp/lib/web/n.ts"; import "node:fs"; console.log(n);`)},
		"web/broken.ts": {Data: []byte(`import "./absent.ts";`)},
	},
	"lib": fstest.MapFS{"web/n.ts": {Data: []byte(`export const n: number = 4217;`)}},
}

func TestCompileAcrossMounts(t *testing.T) {
	got, err := Compile("page/web/main.ts", mounts)
	if err != nil || !strings.Contains(got, "n = 4217") || !strings.Contains(got, `import "node:fs"`) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCompileNamesAMissingFile(t *testing.T) {
	if _, err := Compile("page/web/broken.ts", mounts); err == nil || !strings.Contains(err.Error(), "absent.ts") {
		t.Errorf("got %v", err)
	}
}
