package directory

// This file holds the conditions on how a view looks.

import (
	"fmt"
	"math"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
)

// eachScreen finds the breaches of a condition on the first screens of the runs that were made for review.
// fault returns "" for one that meets it.
func eachScreen(fault func(record.Variation, *record.Screen) (message, help string)) func(*facts.App) []Breach {
	return func(app *facts.App) (breaches []Breach) {
		for _, view := range app.Views {
			isSeen := false
			for _, run := range view.Runs {
				screen := run.Steps[0].Screen
				if run.Variation.Kind() != record.ForReview || !run.Handshake.Complete() || screen == nil || screen.Review == nil || len(run.Unreachable) > 0 {
					continue
				}
				isSeen = true
				if message, help := fault(run.Variation, screen); message != "" {
					breaches = append(breaches, Breach{Tool: run.Tool, View: view, Run: run, Message: message, Help: help})
				}
			}
			if !isSeen {
				breaches = append(breaches, Breach{Unchecked: true, Message: fmt.Sprintf("the conditions on looks need %.120s drawn whole, with a result, in a browser", view.Name())})
			}
		}
		return breaches
	}
}

func isTooHigh(as record.Variation, s *record.Screen) (message, help string) {
	const most = 500
	if as != record.ReviewWide || s.Capped || s.Height <= most {
		return "", ""
	}
	return fmt.Sprintf("inline, at a width of %d px, the view is %d px high, over the limit of %d", s.Width, s.Height, most),
		"show the first few items inline, and the rest in full screen or a page at a time"
}

func scrollsInside(_ record.Variation, s *record.Screen) (message, help string) {
	if s.Capped || s.Review.Scroller == "" {
		return "", ""
	}
	return fmt.Sprintf("inline, %.80s scrolls up and down inside the view", s.Review.Scroller), "let it be as high as its content, and show less of that at once"
}

func hasSmallTarget(as record.Variation, s *record.Screen) (message, help string) {
	small := s.Review.SmallTarget
	if as != record.ReviewTouch || small == nil {
		return "", ""
	}
	message = fmt.Sprintf("on a touch screen, %.80q (%.80s) is %d by %d px, under 44 by 44", small.Label, small.Element, small.Width, small.Height)
	if small.Others > 0 {
		message += fmt.Sprintf("; so are %d more", small.Others)
	}
	return message, "give controls a min-width and min-height of 44px, at least under @media (pointer: coarse)"
}

func missesAA(_ record.Variation, s *record.Screen) (message, help string) {
	faint := s.Review.BelowAA
	if faint == nil {
		return "", ""
	}
	return fmt.Sprintf("in the %s theme, %.80q (%.80s) is %s on %s, a contrast of %.1f:1", s.Theme, faint.Text, faint.Element, faint.Color, faint.Background, math.Floor(faint.Ratio*10)/10),
		"WCAG AA asks 4.5:1, or 3:1 of large text"
}

func isOpaque(_ record.Variation, s *record.Screen) (message, help string) {
	if s.Review.Opaque == "" {
		return "", ""
	}
	return s.Review.Opaque + " has a background of its own", "leave html and body transparent, and paint a box inside them if you need one"
}

func overflowsWhenNarrow(as record.Variation, s *record.Screen) (message, help string) {
	if as != record.ReviewTouch || s.Overflow == nil {
		return "", ""
	}
	return fmt.Sprintf("at %d px, %.80s sticks out by %d px", s.Width, s.Overflow.Element, s.Overflow.Excess), "let it shrink or wrap"
}
