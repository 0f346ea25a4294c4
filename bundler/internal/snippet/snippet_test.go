package snippet

import (
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

func TestEverySnippetCanBeCalled(t *testing.T) {
	files, err := sources.ReadDir("web")
	if err != nil || len(files) == 0 {
		t.Fatalf("got %d snippets: %v", len(files), err)
	}
	for _, file := range files {
		call := Call(Name(strings.TrimSuffix(file.Name(), ".ts")), `a"b`, Code("window"), []int{1})
		if result := api.Transform(call, api.TransformOptions{}); len(result.Errors) > 0 || !strings.HasSuffix(call, `)("a\"b",window,[1])`) {
			t.Errorf("%s: %s: %v", file.Name(), call, result.Errors)
		}
	}
}
