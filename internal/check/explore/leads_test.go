package explore

import (
	"fmt"
	"slices"
	"testing"

	"mcpapp/internal/host/action"
)

func choices(names ...string) (list []action.Choice) {
	for _, name := range names {
		list = append(list, action.Choice{Kind: name, Name: name})
	}
	return list
}

func clicks(names ...string) (actions []action.Action) {
	for _, name := range names {
		actions = append(actions, action.Action{Click: &action.Target{Name: name}})
	}
	return actions
}

func TestWhatWasJustRevealedComesFirst(t *testing.T) {
	var ls leads
	ls.add(choices("Sort", "Open"), nil, nil)
	screen := append(choices("Sort", "Open", "Cancel"), action.Choice{Kind: "Send", Rank: -1}, action.Choice{Kind: "Pay", Disabled: true})
	if revealed := ls.add(screen, clicks("Open"), clicks("Open")); revealed != 2 {
		t.Errorf("%d were revealed, want 2", revealed)
	}
	ls.byKind["Open"].uses++
	var order []string
	for _, l := range ls.open(screen, 0) {
		order = append(order, l.Kind)
	}
	if want := []string{"Send", "Cancel", "Sort"}; !slices.Equal(order, want) {
		t.Errorf("got %q, want %q", order, want)
	}
}

func TestALeadIsSoughtByItsChainAndThenByAllThatWasDone(t *testing.T) {
	var ls leads
	ls.add(choices("Confirm"), clicks("Open"), clicks("Tick", "Open"))
	var paths []string
	for path, ok := ls.nextPath(); ok; path, ok = ls.nextPath() {
		paths = append(paths, fmt.Sprint(path))
	}
	if want := []string{`[click "Open"]`, `[click "Tick" click "Open"]`}; !slices.Equal(paths, want) {
		t.Errorf("got %q, want %q", paths, want)
	}
}

func TestUntriedControlsAreNamedOnce(t *testing.T) {
	var ls leads
	ls.add(append(choices("Save", "Help", "Note"), action.Choice{Kind: "a", Name: "Save", Disabled: true}, action.Choice{Kind: "b", Name: "Pay", Disabled: true}), nil, nil)
	ls.byKind["Save"].uses, ls.byKind["Save"].completed = 1, true
	var got []string
	for _, obstacle := range ls.untried(map[string]bool{"Note": true}, false) {
		got = append(got, obstacle.Reason)
	}
	if want := []string{"lint found no way to enable Pay", "lint could not reach or use Help"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
