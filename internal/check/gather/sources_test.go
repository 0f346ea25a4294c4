package gather_test

import (
	"fmt"
	"slices"
	"testing"

	"mcpapp/internal/app/views"
	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
)

const (
	card   = "ui://forecast/card"
	served = "<!doctype html><p>Sunny"
	edited = "<!doctype html><p>Rainy"
)

func gapsOf(known *facts.App) (missing []facts.Fact) {
	for _, gap := range known.Gaps {
		missing = append(missing, gap.Fact)
	}
	return missing
}

func TestBuildsAreTiedToServedViews(t *testing.T) {
	type view struct{ uri, file, html string }
	for name, test := range map[string]struct {
		built  view
		latest bool
		want   []view
		gaps   []facts.Fact
	}{
		"by URI":     {built: view{card, "a.html", served}, want: []view{{card, "a.html", served}}},
		"by content": {built: view{"", "a.html", served}, want: []view{{card, "a.html", served}}},
		"by neither": {built: view{"", "a.html", edited}, want: []view{{card, "", served}}, gaps: []facts.Fact{facts.AllLoads}},
		"the server's copy is older": {
			built: view{card, "a.html", edited}, want: []view{{card, "a.html", served}}, gaps: []facts.Fact{facts.AllLoads},
		},
		"the latest is wanted": {built: view{card, "a.html", edited}, latest: true, want: []view{{card, "a.html", edited}}},
		"the server lacks it": {
			built: view{"ui://new", "a.html", edited},
			want:  []view{{card, "", served}, {"ui://new", "a.html", edited}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := checktest.Serve(t, checktest.Script(t, rules.Example{View: served}))
			in.Latest, in.Built = test.latest, []*views.View{{
				View: project.View{URI: test.built.uri, Entry: test.built.file}, HTML: test.built.html,
				Warnings: []diag.Diagnostic{{Message: "duplicate key"}},
			}}
			known := checktest.Facts(t, in)
			var got []view
			for _, v := range known.Views {
				got = append(got, view{v.URI, v.File, v.HTML})
			}
			if !slices.Equal(got, test.want) || !slices.Equal(gapsOf(known), test.gaps) {
				t.Errorf("got %q with the gaps %v, want %q with %v", got, known.Gaps, test.want, test.gaps)
			}
			if len(known.Build) != 1 || known.Build[0].View.File != "a.html" {
				t.Errorf("the bundler's warning became %+v", known.Build)
			}
		})
	}
}

func TestWithoutAServerBuildsStandAlone(t *testing.T) {
	known := checktest.Facts(t, gather.Input{Project: new(project.Project), Built: []*views.View{
		{View: project.View{Entry: "a.html"}, HTML: served}, {View: project.View{Entry: "b.html", URI: card}, HTML: edited},
	}})
	var names []string
	for _, view := range known.Views {
		names = append(names, fmt.Sprint(view.Name(), " ", view.Resource == nil && view.Page != nil))
	}
	if want := []string{"a.html true", card + " true"}; known.Server != nil || !slices.Equal(names, want) || known.Gaps != nil {
		t.Errorf("got the views %q and the gaps %v", names, known.Gaps)
	}
}
