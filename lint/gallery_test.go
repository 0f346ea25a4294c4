package lint_test

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/lint"
)

func TestTheGalleryHasEachWidthAndThemeAndEachFindingsPicture(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	// The exception comes from a timer, in a step that has no picture of its own, and its steps are shortened.
	const view = `<p style="width: 640px">Wide</p><button onclick="this.textContent = 1">Count</button><button onclick="window.lit = true">Light</button>
		<script>setInterval(() => { if (window.lit) throw new Error("boom"); }, 2000)</script>`
	r := mustLint(t, lint.Options{Target: overHTTP(t, checktest.Script(t, rules.Example{View: view})), Gallery: true})
	var widths []int
	for _, picture := range slices.Concat(r.Gallery.Exhibits[0].Narrow, r.Gallery.Exhibits[0].Wide) {
		size, err := png.DecodeConfig(bytes.NewReader(picture.PNG))
		if err != nil {
			t.Fatal(err)
		}
		widths = append(widths, size.Width)
	}
	if !slices.Equal(widths, []int{380, 380, 760, 760}) {
		t.Errorf("the view's pictures are %v px wide", widths)
	}
	for _, rule := range []string{"overflow", "view-error"} {
		i := slices.IndexFunc(r.Findings, func(d lint.Finding) bool { return d.Rule == rule })
		if i < 0 || len(r.Gallery.Evidence[i]) != 1 || r.Findings[i].Screenshot != "" {
			t.Errorf("%s must have a picture, and name no file: %+v", rule, r.Findings)
		}
	}
}
