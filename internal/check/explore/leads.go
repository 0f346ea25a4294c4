package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
)

// A lead is a choice that some screen has offered, with the way back to it.
type lead struct {
	action.Choice
	// path is the chain of choices that revealed it. detours are the ways still to be tried, after a
	// fresh mounting: that chain, and then all that had been done, in case it took more than the chain.
	path    []action.Action
	detours [][]action.Action
	// generation is greater for one that came into reach later.
	generation int

	uses int
	// completed is set once a use got as far as its last action.
	completed bool
}

// leads are all the choices that a view has offered.
type leads struct {
	all        []*lead
	byKind     map[string]*lead
	generation int
}

// add notes the choices of a screen that path leads to, and returns how many have just come into reach.
func (ls *leads) add(choices []action.Choice, path, done []action.Action) (revealed int) {
	if ls.byKind == nil {
		ls.byKind = map[string]*lead{}
	}
	ls.generation++
	for _, choice := range choices {
		l := ls.byKind[choice.Kind]
		if l == nil {
			l = new(lead)
			ls.all, ls.byKind[choice.Kind] = append(ls.all, l), l
		} else if !l.Disabled || choice.Disabled {
			continue
		}
		l.Choice, l.path, l.generation = choice, path, ls.generation
		if !choice.Disabled {
			l.detours = [][]action.Action{path}
			if len(done) > len(path) {
				l.detours = append(l.detours, done)
			}
			revealed++
		}
	}
	return revealed
}

// open returns the unused leads among a screen's choices, from a generation on. What came
// into reach last comes first, since the next action may hide it again.
func (ls *leads) open(choices []action.Choice, since int) []*lead {
	var open []*lead
	for _, choice := range choices {
		if l := ls.byKind[choice.Kind]; l.uses == 0 && !choice.Disabled && l.generation >= since {
			open = append(open, l)
		}
	}
	slices.SortStableFunc(open, func(a, b *lead) int {
		return cmp.Or(cmp.Compare(b.generation, a.generation), cmp.Compare(a.Rank, b.Rank))
	})
	return open
}

// nextPath returns a way to an unused lead that has not been tried, if there is one.
func (ls *leads) nextPath() (path []action.Action, ok bool) {
	for _, l := range ls.all {
		if l.uses == 0 && len(l.detours) > 0 {
			path, l.detours = l.detours[0], l.detours[1:]
			return path, true
		}
	}
	return nil, false
}

// untried names the controls that were never used, by themselves or in a form. cutShort says that there were ways left to try.
func (ls *leads) untried(used map[string]bool, cutShort bool) []diag.Obstacle {
	for _, l := range ls.all {
		used[l.Name] = used[l.Name] || l.completed
	}
	var disabled, others []string
	for _, l := range ls.all {
		switch {
		case used[l.Name]:
		case l.Disabled || l.uses > 0:
			disabled = append(disabled, l.Name)
		default:
			others = append(others, l.Name)
		}
		used[l.Name] = true
	}
	var obstacles []diag.Obstacle
	if len(disabled) > 0 {
		obstacles = append(obstacles, diag.Obstacle{Reason: "lint found no way to enable " + fewOf(disabled)})
	}
	if len(others) > 0 && cutShort {
		obstacles = append(obstacles, diag.Obstacle{Reason: fmt.Sprintf("exploring, which has at most %d actions, ended before %s", MaxActions, fewOf(others))})
	} else if len(others) > 0 {
		obstacles = append(obstacles, diag.Obstacle{Reason: "lint could not reach or use " + fewOf(others)})
	}
	return obstacles
}

func fewOf(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
