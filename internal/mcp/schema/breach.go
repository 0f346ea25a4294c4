package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Breach is a value that a schema rejects.
type Breach struct {
	// Path leads to the value, as in ".jobs[0].salary". It is empty for the whole.
	Path string
	// Keyword is the one that failed, such as "type", "required" or "enum".
	Keyword string
	// Value is what stands at Path. For "required" it is the object that lacks a property.
	Value  json.RawMessage
	Reason string
}

type failure = jsonschema.ValidationError

// firstBreach picks the same failure each time, though the validator meets them in any order.
func firstBreach(top *failure, value any) (*Breach, error) {
	if hasCycle(top) {
		return nil, errors.New("the schema is defined as itself")
	}
	first := slices.MinFunc(causes(top), func(a, b *failure) int {
		return cmp.Or(comparePlaces(a.InstanceLocation, b.InstanceLocation),
			cmp.Compare(keywordOf(a), keywordOf(b)), cmp.Compare(a.SchemaURL, b.SchemaURL))
	})
	breach := &Breach{Keyword: keywordOf(first)}
	for _, token := range first.InstanceLocation {
		if list, ok := value.([]any); ok {
			i, _ := strconv.Atoi(token)
			breach.Path, value = breach.Path+"["+token+"]", list[i]
		} else {
			breach.Path, value = breach.Path+"."+token, asObject(value)[token]
		}
	}
	breach.Value, _ = json.Marshal(value) // it was read from JSON
	breach.Reason = reason(first, value)
	return breach, nil
}

func hasCycle(f *failure) bool {
	_, is := f.ErrorKind.(*kind.RefCycle)
	return is || slices.ContainsFunc(f.Causes, hasCycle)
}

// causes returns the failures of single keywords that make up f. There is at least one.
func causes(f *failure) (all []*failure) {
	switch f.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range f.Causes {
			all = append(all, causes(cause)...)
		}
	case *kind.AnyOf, *kind.OneOf:
		all = causesOfAlternatives(f)
	case *kind.PropertyNames:
		// The validator goes on writing to the location of this one, so it is laid to the whole value.
		return []*failure{{ErrorKind: f.ErrorKind, SchemaURL: f.SchemaURL}}
	}
	if all == nil {
		return []*failure{f}
	}
	return all
}

// causesOfAlternatives returns the failures of the one alternative that the value was meant
// for, having its type and any constant that tells the alternatives apart.
func causesOfAlternatives(f *failure) []*failure {
	var meant [][]*failure
	var types []string
	onlyTypes := true
	for _, alternative := range f.Causes {
		failures := causes(alternative)
		if wrong, ok := failures[0].ErrorKind.(*kind.Type); ok && len(failures[0].InstanceLocation) == len(f.InstanceLocation) {
			types = append(types, wrong.Want...)
			continue
		}
		onlyTypes = false
		if !slices.ContainsFunc(failures, func(c *failure) bool {
			return keywordOf(c) == "const" && len(c.InstanceLocation) <= len(f.InstanceLocation)+1
		}) {
			meant = append(meant, failures)
		}
	}
	if len(meant) == 1 {
		return meant[0]
	}
	if onlyTypes && types != nil {
		return []*failure{{InstanceLocation: f.InstanceLocation, ErrorKind: &kind.Type{Want: slices.Compact(types)}}}
	}
	return nil
}

// comparePlaces orders items by number and properties by name, and a part before its whole.
func comparePlaces(a, b []string) int {
	for i := range min(len(a), len(b)) {
		x, _ := strconv.Atoi(a[i])
		y, _ := strconv.Atoi(b[i])
		if order := cmp.Or(cmp.Compare(x, y), cmp.Compare(a[i], b[i])); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(b), len(a))
}

func keywordOf(f *failure) string {
	if path := f.ErrorKind.KeywordPath(); len(path) > 0 {
		return path[0]
	}
	return "not" // which a schema of false also means
}

func reason(f *failure, value any) string {
	switch k := f.ErrorKind.(type) {
	case *kind.Type:
		return fmt.Sprintf("it is %s, not %s", describe(value), oneOf(k.Want))
	case *kind.Required:
		return fmt.Sprintf("it lacks required properties: %q", slices.Sorted(slices.Values(k.Missing)))
	case *kind.AdditionalProperties:
		return fmt.Sprintf("it has properties that are not allowed: %q", slices.Sorted(slices.Values(k.Properties)))
	case *kind.Enum:
		allowed, _ := json.Marshal(k.Want)
		return fmt.Sprintf("it is %s, not one of %s", describe(value), allowed)
	case *kind.Format:
		// Python writes a naive datetime so.
		if _, err := time.Parse("2006-01-02T15:04:05", fmt.Sprint(value)); err == nil && k.Want == "date-time" {
			return describe(value) + " has no time zone, which a date-time needs"
		}
		return fmt.Sprintf("%s does not have the format %q", describe(value), k.Want)
	case *kind.Pattern:
		return fmt.Sprintf("%s does not match the pattern %s", describe(value), k.Want)
	case *kind.MultipleOf:
		step, _ := k.Want.Float64()
		return fmt.Sprintf("in JavaScript's arithmetic, %v is not a multiple of %v", value, step)
	case *kind.AnyOf, *kind.OneOf:
		return "it does not fit the alternatives of " + keywordOf(f)
	case *kind.Not, *kind.FalseSchema:
		return "the schema forbids it"
	}
	return f.ErrorKind.LocalizedString(message.NewPrinter(language.English))
}

func typeOf(value any) string {
	switch value.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "null"
}

func describe(value any) string {
	switch v := value.(type) {
	case string:
		return fmt.Sprintf("the string %.30q", v)
	case bool, float64:
		return fmt.Sprint(v)
	}
	return oneOf([]string{typeOf(value)})
}

// oneOf words a choice of JSON types, as in "an array or null".
func oneOf(types []string) string {
	words := make([]string, len(types))
	for i, name := range types {
		switch name {
		case "null":
			words[i] = name
		case "array", "integer", "object":
			words[i] = "an " + name
		default:
			words[i] = "a " + name
		}
	}
	return strings.Join(words, " or ")
}
