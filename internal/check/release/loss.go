package release

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/sample"
	"mcpapp/internal/mcp/schema"
)

// eachItem stands in a path for the items of a list.
const eachItem = "[]"

// A lostField is a [facts.Loss], with what it takes to put the field back.
type lostField struct {
	facts.Loss
	parent []string
	value  any
}

// lostFields returns the fields of a tool's old outputSchema that none of its new answers has.
// It reads each schema through a sample, which has followed every $ref and chosen among alternatives.
func lostFields(was, now protocol.Tool, answers []json.RawMessage) (lost []lostField) {
	old, noSample := sample.Result(was, nil)
	strict, unusable := schema.CompileRequiringDefaults(was.OutputSchema)
	if noSample != nil || unusable != nil {
		return nil
	}
	if fresh, err := sample.Result(now, nil); err == nil {
		answers = append(answers, fresh.StructuredContent)
	}
	var witnesses []any
	broken := false
	for _, answer := range answers {
		if answer == nil { // the tool no longer sends data at all
			answer = json.RawMessage("{}")
		}
		witnesses, broken = append(witnesses, protocol.As[any](answer)), broken || !strict.Admits(answer)
	}
	eachAbsent(protocol.As[any](old.StructuredContent), witnesses, nil, func(parent []string, key string, value any) {
		without := edited(old.StructuredContent, parent, func(object map[string]any) { delete(object, key) })
		// An answer that the old schema admits has only left a field out, or taken another alternative.
		required := broken && !strict.Admits(without)
		if required || declares(was.OutputSchema, key) && now.OutputSchema != nil && !declares(now.OutputSchema, key) {
			path := strings.ReplaceAll(strings.Join(append(slices.Clip(parent), key), "."), "."+eachItem, eachItem)
			lost = append(lost, lostField{facts.Loss{Tool: was.Name, Field: key, Path: path, Required: required}, parent, value})
		}
	})
	return lost
}

func declares(document json.RawMessage, key string) bool {
	canonical, _ := json.Marshal(protocol.As[any](document)) // it was read from JSON
	quoted, _ := json.Marshal(key)
	return bytes.Contains(canonical, append(quoted, ":{"...))
}

// eachAbsent visits each key in a model that all the witnesses lack, although they have the object for it.
func eachAbsent(model any, witnesses []any, path []string, visit func(parent []string, key string, value any)) {
	switch m := model.(type) {
	case []any:
		if len(m) > 0 {
			eachAbsent(m[0], below(witnesses, eachItem), append(slices.Clip(path), eachItem), visit)
		}
	case map[string]any:
		if !slices.ContainsFunc(witnesses, isObject) {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if members := below(witnesses, key); len(members) > 0 {
				eachAbsent(m[key], members, append(slices.Clip(path), key), visit)
			} else {
				visit(path, key, m[key])
			}
		}
	}
}

func isObject(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}

// below returns what one step of a path leads to from each of some values.
func below(values []any, step string) (members []any) {
	for _, value := range values {
		object, _ := value.(map[string]any)
		if member, ok := object[step]; ok {
			members = append(members, member)
		} else if items, ok := value.([]any); ok && step == eachItem {
			members = append(members, items...)
		}
	}
	return members
}

// edited returns a document after a change to each object at a path.
func edited(document json.RawMessage, path []string, change func(map[string]any)) json.RawMessage {
	whole := protocol.As[any](document)
	values := []any{whole}
	for _, step := range path {
		values = below(values, step)
	}
	for _, value := range values {
		if object, ok := value.(map[string]any); ok {
			change(object)
		}
	}
	encoded, _ := json.Marshal(whole) // it was read from JSON
	return encoded
}

// restore returns a result that has the field again.
func (f lostField) restore(result json.RawMessage) json.RawMessage {
	const data = "structuredContent"
	result = edited(result, nil, func(object map[string]any) {
		if object[data] == nil {
			object[data] = map[string]any{}
		}
	})
	return edited(result, append([]string{data}, f.parent...), func(object map[string]any) { object[f.Field] = f.value })
}
