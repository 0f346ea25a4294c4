package rules

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
)

// Drew reports whether a view put what a run gave it on screen.
func Drew(run *record.Run, view *facts.View) bool { return newDataIndex(view).drew(run) }

func (l *dataIndex) drew(run *record.Run) bool {
	if !run.Handshake.Complete() {
		return false
	}
	threw := false
	for i, step := range run.Steps {
		threw = threw || slices.ContainsFunc(step.Exceptions, func(e record.Exception) bool { return !e.Logged })
		if step.Screen == nil {
			continue
		}
		// Where something went wrong, what is on screen may be only the page's own text.
		m := stepOf(run, i)
		balked := m.isMadeUp() && slices.ContainsFunc(step.Screen.Lines, failureWords.MatchString)
		if !LooksUnfinished(step.Screen) && missingLoad(run) == "" && !threw && !balked || len(l.shown(m, step.Screen.Lines)) > 0 {
			return true
		}
	}
	return false
}

// failsOnSample reports whether a load has a sample that the view does not draw, or a variation of one.
func (l *dataIndex) failsOnSample(view *facts.View, load runStep) bool {
	if load.run.Data != record.FromSample || slices.Contains(failures, load.run.Variation.Kind()) {
		return false
	} else if load.run.Variation == "" {
		return !l.drew(load.run)
	}
	plain, ok := counterpart(view, load, "")
	return ok && !l.drew(plain.run)
}
