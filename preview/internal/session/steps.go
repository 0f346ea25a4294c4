package session

// This file answers a page that records or plays a scenario's steps, with lint's own words and judge.

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/script"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/project"
)

// A Line is what a page needs to list a step and to take it.
type Line struct {
	Words string `json:"words"`
	// Key is set for a step that presses one.
	Key *Key `json:"key,omitempty"`
}

// A Key is a key as a KeyboardEvent is made from it.
type Key struct {
	Key      string `json:"key"`
	Code     string `json:"code"`
	KeyCode  int64  `json:"keyCode"`
	AltKey   bool   `json:"altKey"`
	CtrlKey  bool   `json:"ctrlKey"`
	MetaKey  bool   `json:"metaKey"`
	ShiftKey bool   `json:"shiftKey"`
}

// Script returns a line for each step of a scenario, unless lint would refuse its steps or stubs.
func (s *Session) Script(_ context.Context, scenario project.Scenario) ([]Line, error) {
	lines := make([]Line, len(scenario.Steps))
	for i, step := range scenario.Steps {
		lines[i].Words = step.String()
		if key, err := action.ParseKey(step.Press); err == nil {
			holds := func(modifier kb.Modifier) bool { return key.Modifiers&modifier != 0 }
			lines[i].Key = &Key{key.Key.Key, key.Code, key.Windows, holds(kb.ModifierAlt), holds(kb.ModifierCtrl), holds(kb.ModifierMeta), holds(kb.ModifierShift)}
		}
	}
	return lines, s.snapshot().checkScript(scenario)
}

func (now snapshot) checkScript(scenario project.Scenario) error {
	server, _ := now.runningServer() // without one, any tool will do
	_, err := gather.Script(server, scenario)
	return err
}

// A Hearing is what a host has heard from a view.
type Hearing struct {
	Host string     `json:"host"`
	Run  record.Run `json:"run"`
}

func (h Hearing) profile() (*profile.Host, error) {
	if len(h.Run.Steps) == 0 {
		return nil, errors.New("a run needs a step")
	}
	return profile.Lookup(h.Host)
}

// Told returns the lines of text that the host has given its model, the latest first.
func Told(_ context.Context, heard Hearing) ([]string, error) {
	host, err := heard.profile()
	if err != nil {
		return nil, err
	}
	lines := []string{}
	for _, told := range slices.Backward(script.ToldBy(&heard.Run, len(heard.Run.Steps), host)) {
		lines = append(lines, strings.FieldsFunc(told.Text, func(r rune) bool { return r == '\n' })...)
	}
	return lines, nil
}

// A Moment is a step, with what the page knows of the view. See [script.Moment].
type Moment struct {
	Hearing
	Step action.Step  `json:"step"`
	Text []string     `json:"text,omitempty"`
	Miss *action.Miss `json:"miss,omitempty"`
	// Counted is that of the last ruling. The page keeps it, so that the session holds nothing for a replay.
	Counted map[string]int `json:"counted,omitempty"`
}

// A Ruling says whether a step holds.
type Ruling struct {
	Failure    *record.Failure `json:"failure,omitempty"`
	MayYetHold bool            `json:"mayYetHold"`
	Counted    map[string]int  `json:"counted"`
}

// Judge judges a step as lint would.
func Judge(_ context.Context, now Moment) (Ruling, error) {
	host, err := now.profile()
	if err != nil {
		return Ruling{}, err
	}
	judge := script.NewJudge(host)
	for tool, calls := range now.Counted {
		judge.Counted[tool] = max(calls, 0)
	}
	failure := judge.Step(now.Step, script.Moment{Run: &now.Run, Text: now.Text, Miss: now.Miss})
	return Ruling{failure, script.MayYetHold(now.Step), judge.Counted}, nil
}
