package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps/appstest"
)

var testJobs = board{
	{ID: "cook", Title: "Cook", Category: "Food", Location: "Austin", Description: "Work beside a barista."},
	{ID: "barista", Title: "Barista", Category: "Food", Location: "Portland, OR", Description: "Mornings only, in a café."},
	{ID: "baker", Title: "Baker", Category: "Food", Location: "Portland, OR", URL: "https://jobs.example.com/baker"},
	{ID: "tutor", Title: "Tutor", Category: "Education", Location: "Portland"},
}

func connect(t *testing.T, jobs board) *mcp.ClientSession {
	return appstest.Connect(t, New, "data/jobs.json", jobs)
}

func TestSearch(t *testing.T) {
	session := connect(t, testJobs)
	for _, test := range []struct {
		tool, arguments string
		want            []string
	}{
		{"search_jobs", `{"query": "BARISTA"}`, []string{"barista", "cook"}},
		{"search_jobs", `{"query": "barista", "location": "austin"}`, []string{"cook"}},
		{"search_jobs", `{"query": "barista tutor"}`, nil},
		{"search_jobs", `{"query": "bar"}`, nil},
		{"search_jobs", `{"query": "baristas cafe", "location": "Portland, Oregon"}`, []string{"barista"}},
		{"search_similar_jobs", `{"id": "barista"}`, []string{"baker", "cook"}},
	} {
		var got []string
		result := appstest.Call[searchOutput](t, session, test.tool, test.arguments)
		for _, j := range result.Data.Jobs {
			got = append(got, j.ID)
		}
		if result.IsError || !slices.Equal(got, test.want) {
			t.Errorf("%s %s: got %v (%s), want %v", test.tool, test.arguments, got, result.Text, test.want)
		}
	}
}

func TestSearchPages(t *testing.T) {
	session := connect(t, make(board, 12))
	for offset, want := range map[int]int{0: 10, 10: 2, 99: 0} {
		got := appstest.Call[searchOutput](t, session, "search_jobs", fmt.Sprintf(`{"offset": %d}`, offset)).Data
		if got.Total != 12 || len(got.Jobs) != want {
			t.Errorf("offset %d: got %d of %d, want %d of 12", offset, len(got.Jobs), got.Total, want)
		}
	}
}

func TestRenderGivesTheModelWhatTheUserSees(t *testing.T) {
	got := appstest.Call[renderManyOutput](t, connect(t, testJobs), "render_jobs", `{"jobs": [{"id": "baker", "reason": "Nearby."}]}`)
	if want := []shownJob{{job: testJobs[2], Reason: "Nearby."}}; !slices.Equal(got.Data.Jobs, want) {
		t.Errorf("got %v, want %v", got.Data.Jobs, want)
	}
	for _, want := range []string{"Baker", "Portland", "Nearby.", "https://jobs.example.com/baker"} {
		if !strings.Contains(got.Text, want) {
			t.Errorf("the text lacks %q:\n%s", want, got.Text)
		}
	}
}

func TestRenderHighlightsOnlyRealPassages(t *testing.T) {
	session := connect(t, testJobs)
	for highlight, want := range map[string]string{"Mornings": "Mornings", "Free yacht": ""} {
		arguments := fmt.Sprintf(`{"id": "barista", "reason": "", "highlight": %q}`, highlight)
		got := appstest.Call[renderOneOutput](t, session, "render_job", arguments).Data.Job
		if got.ID != "barista" || got.Highlight != want {
			t.Errorf("highlighting %q: got %v", highlight, got)
		}
	}
}

func TestRenderRefusesAnUnknownID(t *testing.T) {
	got := appstest.Call[any](t, connect(t, testJobs), "render_job", `{"id": "astronaut", "reason": ""}`)
	if !got.IsError || !strings.Contains(got.Text, "search_jobs") {
		t.Errorf("got %+v, want an error that names search_jobs", got)
	}
}
