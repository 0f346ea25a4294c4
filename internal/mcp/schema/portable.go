package schema

import (
	"errors"
	"math"
	"regexp"
	"strings"
)

// makePortable adapts a schema to the validator, so that what differs between it
// and a JavaScript one can never be taken for the server's fault.
func makePortable(document any) error {
	if top, ok := document.(map[string]any); ok {
		// The validator knows two drafts, and tools' schemas read alike in the others.
		if draft, _ := top["$schema"].(string); strings.Contains(draft, "draft-0") {
			top["$schema"] = "http://json-schema.org/draft-07/schema#"
		} else {
			delete(top, "$schema")
		}
		delete(top, "$id")
	}
	refs := references{document, map[string]bool{}}
	var err error
	eachObject(document, func(node map[string]any) {
		// Such as the lookaheads in zod's email format.
		if pattern, ok := node["pattern"].(string); ok {
			if _, err := regexp.Compile(pattern); err != nil {
				delete(node, "pattern")
			}
		}
		// In binary floating point, 0.07 is no multiple of 0.01.
		if step, ok := node["multipleOf"].(float64); ok && step != math.Trunc(step) {
			delete(node, "multipleOf")
		}
		if _, rebased := node["$id"].(string); rebased {
			err = errors.New("it embeds a schema with an $id of its own")
		} else if err == nil {
			err = refs.follow(node)
		}
	})
	return err
}

func eachObject(value any, visit func(map[string]any)) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachObject(item, visit)
		}
	case map[string]any:
		visit(v)
		for _, item := range v {
			eachObject(item, visit)
		}
	}
}

// references finds a $ref that leads back to itself without going deeper into the
// value. The validator would follow it until the stack overflowed.
type references struct {
	document any
	// ended tells, for each pointer met, whether all that it leads to has been followed.
	ended map[string]bool
}

func (r references) follow(node map[string]any) error {
	_, isRef := node["$ref"].(string)
	_, isDynamic := node["$dynamicRef"].(string)
	pointer, isLocal := localRef(node)
	if isDynamic || isRef && !isLocal {
		return errors.New("it has a reference that is not a pointer into the same schema")
	}
	if ended, met := r.ended[pointer]; isLocal && met && !ended {
		return errors.New("it is defined as itself")
	} else if isLocal && !met {
		r.ended[pointer] = false
		if err := r.follow(at(r.document, pointer)); err != nil {
			return err
		}
		r.ended[pointer] = true
	}
	for _, applied := range appliedInPlace(node) {
		if subschema, ok := applied.(map[string]any); ok {
			if err := r.follow(subschema); err != nil {
				return err
			}
		}
	}
	return nil
}

// appliedInPlace returns the subschemas that apply to the same value as node does.
func appliedInPlace(node map[string]any) []any {
	applied := []any{node["not"], node["if"], node["then"], node["else"]}
	for _, key := range []string{"allOf", "anyOf", "oneOf"} {
		list, _ := node[key].([]any)
		applied = append(applied, list...)
	}
	for _, key := range []string{"dependentSchemas", "dependencies"} {
		byProperty, _ := node[key].(map[string]any)
		for _, subschema := range byProperty {
			applied = append(applied, subschema)
		}
	}
	return applied
}
