package rules

// This file sets a varied run beside the plain ones, since only what they do not show is the variation's doing.

import (
	"bytes"
	"iter"
	"reflect"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
)

// failures are the variations in which something fails, and the view has to say so.
var failures = []record.Variation{record.ErrorResult, record.Cancelled, record.FailedCall, record.RefusedCall}

// otherScreens are the variations that lead to a screen of their own, which users will see too.
var otherScreens = append([]record.Variation{record.FewerRows, record.Empty, record.EmptyAnswer}, failures...)

// baselineSteps yields the steps of the runs on good results that variations are derived from.
func baselineSteps(view *facts.View) iter.Seq[runStep] {
	return stepsWhere(view, func(run *record.Run) bool {
		return succeeded(run) && (run.Variation == "" || run.Variation == record.FewerRows)
	})
}

// variationsOf returns the runs of one kind of variation, or with "" the plain ones, for the same call and host as a run.
func variationsOf(view *facts.View, run *record.Run, kind record.Variation) []*record.Run {
	return slices.DeleteFunc(slices.Clone(view.Runs), func(other *record.Run) bool {
		return other.Variation.Kind() != kind || !sameCall(run, other) || other.Host != run.Host || !other.Handshake.Complete()
	})
}

func sameCall(a, b *record.Run) bool {
	return a.Tool == b.Tool && a.Scenario == b.Scenario && bytes.Equal(a.Arguments, b.Arguments)
}

// counterpart returns the step of another kind of run that has the same action as m, or is the load if m is.
func counterpart(view *facts.View, m runStep, variation record.Variation) (runStep, bool) {
	for _, run := range variationsOf(view, m.run, variation.Kind()) {
		i := slices.IndexFunc(run.Steps, func(s record.Step) bool { return s.Screen != nil && reflect.DeepEqual(s.Action, m.Action) })
		if i >= 0 && run.Variation == variation && (i == 0) == (m.index == 0) {
			return stepOf(run, i), true
		}
	}
	return runStep{}, false
}

// newlyThrown returns what a step throws that no good result leads to. The rest is view-error's finding.
func newlyThrown(view *facts.View, m runStep) []record.Exception {
	return slices.DeleteFunc(uncaught(*m.Step), func(e record.Exception) bool {
		isSame := func(other record.Exception) bool {
			return other.Message == e.Message || e.Line > 0 && other.Code == e.Code
		}
		for plain := range baselineSteps(view) {
			if slices.ContainsFunc(uncaught(*plain.Step), isSame) {
				return true
			}
		}
		return false
	})
}

// alwaysStalls reports whether the view is no better after a good result.
func alwaysStalls(view *facts.View, l *dataIndex, stalled runStep) bool {
	for m := range baselineSteps(view) {
		if m.index == 0 && m.Screen != nil && m.run.Host == stalled.run.Host &&
			(l.stallOf(m) != "" || loadingNotice(m.Screen) != "" && loadingNotice(m.Screen) == loadingNotice(stalled.Screen)) {
			return true
		}
	}
	return false
}

// lastScreen returns the last step of a run that has a screen.
func lastScreen(run *record.Run) (runStep, bool) {
	for i, step := range slices.Backward(run.Steps) {
		if step.Screen != nil {
			return stepOf(run, i), run.Handshake.Complete()
		}
	}
	return runStep{}, false
}

// linesOf returns the lines of some screens, any of which may be nil.
func linesOf(screens ...*record.Screen) (lines []string) {
	for _, screen := range screens {
		if screen != nil {
			lines = append(lines, screen.Lines...)
		}
	}
	return lines
}

// linesNotIn returns the lines that are nowhere among others.
func linesNotIn(lines, others []string) []string {
	known := map[string]bool{}
	for _, line := range others {
		known[line] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return known[line] })
}
