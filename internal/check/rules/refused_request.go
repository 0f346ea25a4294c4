package rules

// This file holds the browser's half of host-requirement.

import (
	"fmt"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

const requestDisplayMode = "ui/request-display-mode"

func checkRefusedRequests(p *Pass, view *facts.View) {
	skipGaps(p, view)
	for m := range p.steps(view) {
		for _, r := range m.Refusals {
			if !isHostsOwn(r) || m.Control == nil || wasRefusedBefore(m, r) || copesWithRefusal(m, r) {
				continue
			}
			f := Finding{
				View: view, Tool: m.run.Tool, Key: r.Method, Hosts: hostOf(p, m.run),
				Message: fmt.Sprintf("the host refuses the view's %s%s, and the user is told nothing", r.Method, m.occasion()),
				Help:    "show the control only if the host's capabilities or availableDisplayModes offer that, and say so when it is refused",
			}
			if r.Kind == record.Declined && r.Method == string(profile.SendMessage) {
				f.Help = r.Reason + ": send what it takes, and say so when the answer has isError or is an error"
			}
			p.ReportAt(m, f)
		}
	}
}

// isHostsOwn reports whether a refusal is of something that the user wanted, and that another host would have done.
func isHostsOwn(r record.Refusal) bool {
	if r.Kind == record.Declined {
		return r.Method == requestDisplayMode || r.Method == string(profile.SendMessage)
	}
	return r.Kind == record.NotOffered && !profile.Request(r.Method).IsUnseen()
}

// wasRefusedBefore reports whether word of a refusal may be on screen already.
func wasRefusedBefore(m runStep, refusal record.Refusal) bool {
	return slices.ContainsFunc(m.run.Steps[:m.index], func(s record.Step) bool { return s.Control != nil && slices.Contains(s.Refusals, refusal) })
}

// copesWithRefusal reports whether the view showed anything new, or turned to another way.
func copesWithRefusal(m runStep, refusal record.Refusal) bool {
	if m.Before == nil || m.Screen == nil || !m.settled() {
		return true
	}
	fellBack := slices.ContainsFunc(profile.Requests(), func(other profile.Request) bool {
		return string(other) != refusal.Method && !other.IsUnseen() && slices.Contains(m.Sent, string(other))
	})
	return fellBack || len(m.Uses) > 0 || len(linesNotIn(linesOf(m.Answered, m.Screen), m.Before.Lines)) > 0 || m.Screen.Look != m.Before.Look
}
