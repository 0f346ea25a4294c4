package gather_test

import (
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/mcp/mcptest"
)

func TestWhatCannotBeLearnedIsAGap(t *testing.T) {
	for name, test := range map[string]struct {
		view   string
		faults map[string]mcptest.Fault
		want   []facts.Fact
	}{
		"nothing":           {},
		"a refused listing": {faults: map[string]mcptest.Fault{"resources/list": mcptest.Refuse}, want: []facts.Fact{facts.ResourceListing}},
		"a broken script":   {view: `<script>fetch("/a"; }</script>`, want: []facts.Fact{facts.AllLoads}},
	} {
		script := checktest.Script(t, rules.Example{View: test.view})
		script.Faults = test.faults
		known := checktest.Facts(t, checktest.Serve(t, script))
		if !slices.Equal(gapsOf(known), test.want) || known.Views[0].Page == nil {
			t.Errorf("%s: got the gaps %v, want %v", name, known.Gaps, test.want)
		}
	}
}

func TestARefusalIsAFactAndNoFailure(t *testing.T) {
	script := checktest.Script(t, rules.Example{})
	script.Faults = map[string]mcptest.Fault{"resources/read": mcptest.Refuse, "tools/call": mcptest.Refuse}
	known := checktest.Facts(t, checktest.Serve(t, script))
	if view := known.Views[0]; view.Page != nil || !strings.Contains(view.Resource.Unreadable, "refused on purpose") {
		t.Errorf("the view is %+v", view.Resource)
	}
	if tool := known.Tool(show); len(tool.Calls) > 0 || !strings.Contains(tool.Unanswered.Reason, "refused on purpose") {
		t.Errorf("the tool is %+v", tool)
	}
}
