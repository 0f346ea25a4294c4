package schema

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// The adapter leaves these keywords for [Schema.compileExtra].
const (
	faultKeyword = "mcpapp:fault"
	stepKeyword  = "mcpapp:multipleOf"
)

var drafts = map[string]*jsonschema.Draft{
	"json-schema.org/draft/2020-12/schema": jsonschema.Draft2020,
	"json-schema.org/draft/2019-09/schema": jsonschema.Draft2019,
	"json-schema.org/draft-07/schema":      jsonschema.Draft7,
	"json-schema.org/draft-06/schema":      jsonschema.Draft7,
}

// keywordTypes has the JSON types that the official client demands of each keyword's value.
var keywordTypes = map[string]string{
	"$ref": "string", "pattern": "string", "format": "string", "type": "string array",
	"properties": "object", "patternProperties": "object", "dependencies": "object",
	"required": "array", "enum": "array", "allOf": "array", "anyOf": "array", "oneOf": "array",
	"additionalProperties": "object boolean", "propertyNames": "object boolean", "contains": "object boolean",
	"not": "object boolean", "if": "object boolean", "items": "object boolean array",
	"minimum": "number", "maximum": "number", "exclusiveMinimum": "number", "exclusiveMaximum": "number",
	"minLength": "number", "maxLength": "number", "minItems": "number", "maxItems": "number",
	"minProperties": "number", "maxProperties": "number", "multipleOf": "number",
	"uniqueItems": "boolean", "nullable": "boolean",
}

var (
	typeNames = []string{"null", "boolean", "object", "array", "number", "integer", "string"}
	// annotations assert nothing, and the official client takes them in any shape.
	annotations = []string{"$schema", "$comment", "title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"}
	// schemasByName are the keywords whose value is an object of subschemas.
	schemasByName = []string{"properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies"}
)

// An adapter rewrites a schema so that the validator reads it as the official client's does.
// No subschema moves, so every $ref still holds.
type adapter struct {
	requireDefaults bool
	draft           *jsonschema.Draft
	subschemas      int
}

func (a *adapter) adapt(document any) error {
	if deeperThan(maxNesting, document) {
		return fmt.Errorf("it is nested more than %d deep", maxNesting)
	}
	a.draft = jsonschema.Draft2020
	top, _ := document.(map[string]any)
	if uri, declared := top["$schema"].(string); declared {
		_, name, _ := strings.Cut(strings.TrimSuffix(uri, "#"), "://")
		if a.draft = drafts[name]; a.draft == nil {
			return &InvalidError{fmt.Sprintf("its $schema %q is not draft 06, 07, 2019-09 or 2020-12", uri)}
		}
	}
	if a.walk(document); a.subschemas > maxSubschemas {
		return fmt.Errorf("it has more than %d subschemas", maxSubschemas)
	}
	return nil
}

func (a *adapter) walk(value any) {
	switch v := value.(type) {
	case bool:
		a.subschemas++
	case []any:
		for _, item := range v {
			a.walk(item)
		}
	case map[string]any:
		a.subschemas++
		a.rewrite(v)
		for keyword, operand := range v {
			if byName, ok := operand.(map[string]any); ok && slices.Contains(schemasByName, keyword) {
				a.walk(slices.Collect(maps.Values(byName)))
			} else if keyword != "const" && keyword != "enum" && keyword != "dependentRequired" {
				a.walk(operand)
			}
		}
	}
}

func (a *adapter) rewrite(node map[string]any) {
	// A fault counts only in a subschema that the root leads to, which the compiler knows.
	if fault := a.fault(node); fault != "" {
		for keyword := range keywordTypes {
			delete(node, keyword)
		}
		node[faultKeyword] = fault
	}
	if a.requireDefaults {
		properties, _ := node["properties"].(map[string]any)
		for name, property := range properties {
			if _, has := asObject(property)["default"]; has {
				node["required"] = append(asList(node["required"]), name)
			}
		}
	}
	for _, keyword := range annotations {
		delete(node, keyword)
	}
	if node["nullable"] == true {
		node["type"] = append(asList(node["type"]), "null")
	}
	for _, keyword := range []string{"type", "required"} {
		if list, ok := node[keyword].([]any); ok {
			node[keyword] = distinctStrings(list)
		}
	}
	if name, _ := node["format"].(string); formats[name] == nil {
		delete(node, "format")
	}
	if step, ok := node["multipleOf"]; ok {
		node[stepKeyword] = step
		delete(node, "multipleOf")
	}
	// Draft 7 ignores what stands beside a $ref. The official client does not.
	if ref, ok := node["$ref"]; ok && a.draft == jsonschema.Draft7 && len(node) > 1 {
		node["allOf"] = append(asList(node["allOf"]), map[string]any{"$ref": ref})
		delete(node, "$ref")
	}
}

// fault says why the official client cannot compile a subschema, if it cannot.
func (a *adapter) fault(node map[string]any) string {
	for _, keyword := range slices.Sorted(maps.Keys(node)) {
		if wanted, known := keywordTypes[keyword]; known && !strings.Contains(wanted, typeOf(node[keyword])) {
			return fmt.Sprintf("%q is %s, not %s", keyword, describe(node[keyword]), oneOf(strings.Fields(wanted)))
		}
	}
	for _, name := range asList(node["type"]) {
		if text, _ := name.(string); !slices.Contains(typeNames, text) {
			return fmt.Sprintf(`"type" is %s, which names no JSON type`, describe(name))
		}
	}
	if _, tuple := node["items"].([]any); tuple && a.draft == jsonschema.Draft2020 {
		return `"items" is an array, which draft 2020-12 calls "prefixItems"`
	}
	if values, ok := node["enum"].([]any); ok && len(values) == 0 {
		return `"enum" is empty`
	}
	if _, old := node["id"]; old {
		return `it has "id", which is now "$id"`
	}
	for _, name := range slices.Sorted(maps.Keys(asObject(node["properties"]))) {
		if asObject(node["properties"])[name] == nil {
			return fmt.Sprintf("the schema of the property %q is null", name)
		}
	}
	if node["nullable"] != nil && node["type"] == nil {
		return `"nullable" has no "type" beside it`
	}
	source, _ := node["pattern"].(string)
	return patternFault(source)
}

// extra is what each subschema does beyond the validator's own keywords.
type extra struct {
	budget *budget
	step   float64
}

func (s *Schema) compileExtra(_ *jsonschema.CompilerContext, node map[string]any) (jsonschema.SchemaExt, error) {
	if fault, ok := node[faultKeyword].(string); ok {
		return nil, &InvalidError{fault}
	}
	step, _ := node[stepKeyword].(float64)
	return extra{&s.budget, step}, nil
}

func (e extra) Validate(ctx *jsonschema.ValidatorContext, value any) {
	e.budget.spend(1, 0)
	// JavaScript divides in binary floating point, where 0.07 is no multiple of 0.01.
	if n, ok := value.(float64); ok && e.step != 0 && n/e.step != math.Trunc(n/e.step) {
		ctx.AddError(&kind.MultipleOf{Got: new(big.Rat).SetFloat64(n), Want: new(big.Rat).SetFloat64(e.step)})
	}
}

func asObject(value any) map[string]any {
	object, _ := value.(map[string]any)
	return object
}

// asList returns a list as it is, nothing for nil, and a list of one for any other value.
func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// distinctStrings spells each item as JavaScript would to use it as a key, and drops repeats.
func distinctStrings(list []any) []any {
	seen, distinct := map[string]bool{}, []any{}
	for _, item := range list {
		text, ok := item.(string)
		if !ok {
			text = describe(item)
		}
		if !seen[text] {
			seen[text], distinct = true, append(distinct, text)
		}
	}
	return distinct
}
