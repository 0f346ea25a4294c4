package rules

import (
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

var overflow = &Rule{
	Name:     "overflow",
	Severity: diag.Warning,
	Summary:  "at 380 px the page scrolls sideways, clips content, or puts it out of reach",
	Why: `On a phone, or in an editor's side panel, a view is about 380 px wide. Nothing is drawn outside its
frame, so a menu or a dialog that opens past an edge is cut off. In full screen, a phone's own controls
cover what is fixed or sticky in a safe area.

A box that scrolls by itself is fine, and so is text that is cut on purpose: with an ellipsis or a
line clamp, in a carousel or a closed drawer, or for screen readers only.`,
	Needs:  NeedsResult,
	Varied: append([]record.Variation{record.LongText}, otherScreens...),
	Bad:    Example{View: `<style>p { width: 640px; }</style>`},
	Good:   Example{View: `<style>p { max-width: 640px; }</style>`},
	CheckRuns: func(p *Pass, view *facts.View) {
		for m := range judgeableScreens(p, view) {
			for _, fault := range []func(runStep) (Finding, bool){tooWide, openedOutside, underSafeArea} {
				if f, ok := fault(m); ok {
					f.View, f.Tool = view, m.run.Tool
					p.ReportAt(m, f)
				}
			}
		}
	},
}

func tooWide(m runStep) (f Finding, ok bool) {
	o := m.Screen.Overflow
	if o == nil {
		return f, false
	}
	f.Key = "overflow"
	if o.ClippedBy == "" {
		f.Message = fmt.Sprintf("at %d px the page scrolls sideways%s: %s sticks out by %d px",
			m.Screen.Width, m.occasion(), shorten(o.Element), o.Excess)
		f.Help = "let it shrink or wrap (max-width: 100%, flex-wrap, overflow-wrap), or put it in a box with overflow-x: auto"
	} else {
		cut := controlName(&record.Control{Element: o.Element, Label: o.Text})
		f.Message = fmt.Sprintf("at %d px %s cuts %d px off %s%s", m.Screen.Width, shorten(o.ClippedBy), o.Excess, cut, m.occasion())
		f.Help = "let it shrink or wrap, end a text with an ellipsis, or make the box scroll"
	}
	return f, true
}

func openedOutside(m runStep) (f Finding, ok bool) {
	if m.Before == nil || m.Unfinished || len(m.Screen.Strays) == 0 {
		return f, false
	}
	appeared := strings.Join(without(m.Screen.Lines, m.Before.Lines), "\n")
	for _, stray := range m.Screen.Strays {
		if strings.Contains(appeared, stray.Text) && !wasOutside(m, stray) && !hasOtherCause(m, stray) {
			return Finding{
				Key: "outside",
				Message: fmt.Sprintf("at %d px %s opens %d px past the %s edge of the frame%s, which cuts off %s",
					m.Screen.Width, shorten(stray.Element), stray.Excess, stray.Side, m.occasion(), quote(stray.Text)),
				Help: "nothing is drawn outside a view's frame: open it towards the side that has room, or put it in the flow so that the frame grows",
			}, true
		}
	}
	return f, false
}

// wasOutside reports whether a box was outside the frame before the step, as a closed drawer is while its content changes.
func wasOutside(m runStep, stray record.Stray) bool {
	return slices.ContainsFunc(m.run.Steps[:m.index], func(s record.Step) bool {
		return s.Screen != nil && slices.ContainsFunc(s.Screen.Strays, func(other record.Stray) bool { return other.Element == stray.Element })
	})
}

// hasOtherCause reports whether a box is outside because the page is too wide or the frame too short, which
// have findings of their own, or because the host set the frame's height, so that the page is meant to scroll.
func hasOtherCause(m runStep, stray record.Stray) bool {
	switch stray.Side {
	case "left", "right":
		return m.Screen.Overflow != nil
	case "bottom":
		_, isShort := sizingFault(m)
		return isShort || m.Screen.Capped
	}
	return false
}

func underSafeArea(m runStep) (f Finding, ok bool) {
	stray := m.Screen.Unsafe
	if stray == nil {
		return f, false
	}
	return Finding{
		Key: "safe area",
		Message: fmt.Sprintf("%s is pinned %d px into the safe area at the %s%s, where a phone's own controls lie over it",
			controlName(&record.Control{Element: stray.Element, Label: stray.Text}), stray.Excess, stray.Side, m.occasion()),
		Help: "keep what is fixed or sticky clear of hostContext.safeAreaInsets, also when they change; env(safe-area-inset-*) is zero in a frame",
	}, true
}
