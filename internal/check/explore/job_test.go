package explore

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/loads"
)

func toolNamed(name string) *facts.Tool { return &facts.Tool{Tool: protocol.Tool{Name: name}} }

func viewWith(uri string, calls ...*facts.Call) *facts.View {
	return &facts.View{URI: uri, Page: new(loads.Page), Calls: calls}
}

func planFor(t *testing.T, hosts string, views ...*facts.View) []*job {
	t.Helper()
	selected, err := profile.Select(strings.Fields(hosts))
	if err != nil {
		t.Fatal(err)
	}
	return plan(&facts.App{Views: views}, Options{Hosts: selected}, nil)
}

func prefixesOf(jobs []*job) (prefixes []string) {
	for _, j := range jobs {
		prefixes = append(prefixes, j.screenshotPrefix)
	}
	return prefixes
}

func TestEachReadableViewIsPlannedWithEachUsableResult(t *testing.T) {
	show := toolNamed("show")
	jobs := planFor(t, "spec claude",
		viewWith("ui://a", &facts.Call{Tool: show, Scenario: "few"}, &facts.Call{Tool: show, Malformed: "no object"}, &facts.Call{Tool: show, Scenario: "many"}),
		&facts.View{URI: "ui://unread"},
		viewWith("ui://uncalled"),
	)
	want := []string{"show-few", "show-many", "uncalled"}
	if got := prefixesOf(jobs); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if jobs[0].hangs != jobs[1].hangs || jobs[0].hangs == jobs[2].hangs {
		t.Error("a hang must end the jobs of its own view, and no others")
	}
}

func TestOnlyEachToolsFirstGoodResultIsVaried(t *testing.T) {
	show, book := toolNamed("show"), toolNamed("book")
	view := viewWith("ui://a", &facts.Call{Tool: show, Result: protocol.ErrorResult("full")}, &facts.Call{Tool: show}, &facts.Call{Tool: show}, &facts.Call{Tool: book})
	var got []bool
	for _, j := range planFor(t, "spec", view) {
		got = append(got, j.varied && j.call.Good())
	}
	if want := []bool{false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMountingSaysWhereItsDataCameFrom(t *testing.T) {
	canned := &facts.Call{Tool: toolNamed("show"), Result: protocol.Result{Raw: []byte(`{"content": []}`)}, Source: record.FromScenario}
	uncalled := viewWith("ui://b")
	uncalled.Tools = []*facts.Tool{toolNamed("book")}
	jobs := planFor(t, "spec", viewWith("ui://a", canned), uncalled)
	if o := jobs[0].mountOptions(&trial{host: profile.Default()}); o.Origin != (record.Origin{Data: record.FromScenario}) || o.Result == nil || o.Tool.Name != "show" {
		t.Errorf("a canned call is mounted with %+v", o)
	}
	if o := jobs[1].mountOptions(&trial{host: profile.Default()}); o.Result != nil || o.Tool.Name != "book" {
		t.Errorf("a view without a call is mounted with %+v", o)
	}
}

func TestScreenshotNamesAreSafeAndDistinct(t *testing.T) {
	long := strings.Repeat("é", 60)
	var calls []*facts.Call
	for _, name := range []string{"show", "show", "SHOW", "../../etc/x", "天気 表示", long + "a", long + "b"} {
		calls = append(calls, &facts.Call{Tool: toolNamed(name)})
	}
	file := &facts.View{File: "dist/my view.html", Page: new(loads.Page)}
	cut := fmt.Sprintf("%.50s", long)
	want := []string{"show", "show.2", "SHOW.3", "etc-x", "天気-表示", cut, cut + ".2", "my-view"}
	if got := prefixesOf(planFor(t, "spec", viewWith("ui://a", calls...), file)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScreenshotsAreSavedOnlyIfWanted(t *testing.T) {
	j := &job{screenshotPrefix: "show"}
	if j.screenshot("light") != nil {
		t.Error("a screenshot is taken with no folder to put it in")
	}
	j.options.Album = &gallery.Album{Folder: filepath.Join(t.TempDir(), "shots")}
	for name, pending := range map[string]bool{"show-click-01.png": false, "show-click-01-pending.png": true} {
		if _, err := j.screenshot("click-01")([]byte(name), pending); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(filepath.Join(j.options.Album.Folder, name)); string(got) != name {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
}
