// Package schema works with a tool's JSON Schemas: it fills in arguments from one,
// and finds where a value breaks one, as the official TypeScript client would.
package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"mcpapp/internal/mcp/protocol"
)

// address is what the validator calls the schema. Nothing is loaded from it, or from anywhere.
const address = "schema:///tool"

// A Schema is a JSON Schema that values can be checked against. It is safe for concurrent use.
type Schema struct {
	root *jsonschema.Schema

	mu     sync.Mutex // guards budget, which every part of root draws on
	budget budget
}

// An InvalidError says why the official client cannot compile a schema.
type InvalidError struct{ Reason string }

func (e *InvalidError) Error() string { return e.Reason }

// Compile prepares a schema. An [*InvalidError] is the schema's fault.
// Any other error means only that this package cannot use it.
func Compile(raw json.RawMessage) (*Schema, error) {
	return compile(raw, adapter{})
}

// CompileRequiringDefaults is like [Compile], but a property that has a default counts as
// required. A server's library fills such a property in, so the server never leaves it out.
func CompileRequiringDefaults(raw json.RawMessage) (*Schema, error) {
	return compile(raw, adapter{requireDefaults: true})
}

func compile(raw json.RawMessage, a adapter) (*Schema, error) {
	document := protocol.As[any](raw)
	if err := a.adapt(document); err != nil {
		return nil, err
	}
	s := new(Schema)
	c := jsonschema.NewCompiler()
	c.DefaultDraft(a.draft)
	c.UseLoader(jsonschema.SchemeURLLoader{})
	c.UseRegexpEngine(s.budget.compilePattern)
	c.AssertFormat()
	for name := range formats {
		c.RegisterFormat(formatNamed(name))
	}
	c.AssertVocabs()
	c.RegisterVocabulary(&jsonschema.Vocabulary{URL: address + "/vocabulary", Compile: s.compileExtra})
	err := c.AddResource(address, document)
	if err == nil {
		s.root, err = c.Compile(address)
	}
	if err != nil {
		return nil, compileError(err)
	}
	return s, nil
}

func compileError(err error) error {
	dangling := func(ref string) error {
		ref = strings.TrimPrefix(strings.TrimPrefix(ref, address), "schema:///")
		return &InvalidError{fmt.Sprintf("the $ref %q leads to nothing in the schema", ref)}
	}
	if e, ok := errors.AsType[*jsonschema.JSONPointerNotFoundError](err); ok {
		return dangling(e.URL)
	}
	if e, ok := errors.AsType[*jsonschema.AnchorNotFoundError](err); ok {
		return dangling(e.Reference)
	}
	if e, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return dangling(e.URL)
	}
	if _, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return errors.New("it is not valid JSON Schema")
	}
	return err
}

// Admits reports whether a value is known to have no breach.
func (s *Schema) Admits(raw json.RawMessage) bool {
	breach, err := s.Check(raw)
	return breach == nil && err == nil
}

// Check returns the first breach in a value, or nil. An error says why there
// is no verdict: the value is too deep, or checking it would take too long.
func (s *Schema) Check(raw json.RawMessage) (*Breach, error) {
	var value any
	if err := json.Unmarshal(raw, &value); err != nil {
		return nil, err
	}
	if deeperThan(maxNesting, value) {
		return nil, fmt.Errorf("the value is nested more than %d deep", maxNesting)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.budget.run(len(raw), func() error { return s.root.Validate(value) })
	if failure, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return firstBreach(failure, value)
	}
	return nil, err
}
