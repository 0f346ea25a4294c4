package script

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/host/action"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

func (j *Judge) lacksCall(step action.Step, run *record.Run) *record.Failure {
	tool := step.ExpectCall
	all := callsOf(tool, run)
	calls := all[min(j.Counted[tool], len(all)):]
	if slices.ContainsFunc(calls, func(call record.Exchange) bool { return differenceOf(step, call) == "" }) {
		j.Counted[tool] = len(all)
		return nil
	}
	if len(calls) > 0 {
		last := calls[len(calls)-1]
		return &record.Failure{Reason: "in the view's call, " + differenceOf(step, last), Help: "it was made with " + argumentsOf(last)}
	}
	failure := &record.Failure{Reason: "the view has not called it", Help: "the view has called no tool"}
	if len(all) > 0 {
		failure.Reason += " since the last expectCall of it"
	}
	if others := toolsCalled(run); len(others) > 0 {
		failure.Help = "so far the view has called " + quoted(nearest(tool, others))
	}
	return failure
}

func (j *Judge) hasCall(step action.Step, run *record.Run) *record.Failure {
	all := callsOf(step.ExpectNoCall, run)
	for _, call := range all[min(j.Counted[step.ExpectNoCall], len(all)):] {
		if differenceOf(step, call) == "" {
			return &record.Failure{Reason: "the view called it with " + argumentsOf(call), Help: "each call counts, back to the last expectCall of that tool"}
		}
	}
	return nil
}

func callsOf(tool string, run *record.Run) (calls []record.Exchange) {
	for _, step := range run.Steps {
		for _, e := range step.Exchanges {
			if e.Method == "tools/call" && (e.Name == tool || tool == "") {
				calls = append(calls, e)
			}
		}
	}
	return calls
}

func toolsCalled(run *record.Run) (names []string) {
	for _, call := range callsOf("", run) {
		names = append(names, call.Name)
	}
	return names
}

func argumentsOf(call record.Exchange) string {
	if call.Arguments == nil {
		return "no arguments"
	}
	return brief(compact(call.Arguments))
}

// differenceOf says how a call lacks a step's arguments, or returns "".
func differenceOf(step action.Step, call record.Exchange) string {
	return difference("", protocol.As[map[string]any](step.Arguments), protocol.As[map[string]any](call.Arguments))
}

// difference says where got first departs from wanted. An object may have more keys, but a list no more items.
func difference(path string, wanted, got any) string {
	switch wanted := wanted.(type) {
	case map[string]any:
		object, isObject := got.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			at := strings.TrimPrefix(path+"."+key, ".")
			if value, has := object[key]; isObject && !has {
				return fmt.Sprintf("%s is missing", at)
			} else if found := difference(at, wanted[key], value); isObject && found != "" {
				return found
			}
		}
		if isObject {
			return ""
		}
	case []any:
		if list, isList := got.([]any); isList && len(list) == len(wanted) {
			for i := range wanted {
				if found := difference(fmt.Sprintf("%s[%d]", path, i), wanted[i], list[i]); found != "" {
					return found
				}
			}
			return ""
		}
	default:
		if compact(wanted) == compact(got) {
			return ""
		}
	}
	return fmt.Sprintf("%s is %s, not %s", path, brief(compact(got)), brief(compact(wanted)))
}

// compact writes a value as JSON on one line, with no more escapes than it needs.
func compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was all read from JSON
	return strings.TrimSpace(text.String())
}
