// Package shape says what a tool's data looks like, going by its schema or by a
// real result, and spells that as TypeScript types.
package shape

import "slices"

// A Kind is what sort of value a [Shape] describes.
type Kind int

// The kinds. A Map is an object whose keys are data, and a Literal is one fixed value.
const (
	Unknown Kind = iota
	Null
	Boolean
	Number
	Text
	Literal
	List
	Map
	Object
	Union
)

// A Shape describes values. It can contain itself, but only by way of an Object.
type Shape struct {
	Kind Kind

	JSON    string   // of a Literal
	Item    *Shape   // of a List or a Map
	Choices []*Shape // of a Union: two or more, none of them a Union

	// An Object has at least one field, and a Name if its schema gives it one.
	Name   string
	Fields []Field
	// Inferred is set on an Object that was seen in one result. Others may lack parts of it.
	Inferred bool
}

// A Field is one property of an Object.
type Field struct {
	Key, Description string
	Shape            *Shape
	Optional         bool
}

// NonNull returns s without null among its choices, and whether null was there.
func (s *Shape) NonNull() (_ *Shape, nullable bool) {
	if s.Kind != Union {
		return s, s.Kind == Null
	}
	rest := slices.DeleteFunc(slices.Clone(s.Choices), func(choice *Shape) bool { return choice.Kind == Null })
	return union(rest), len(rest) < len(s.Choices)
}

// IsScalar reports whether no value of s is a list or an object.
func (s *Shape) IsScalar() bool {
	if s.Kind == Union {
		return !slices.ContainsFunc(s.Choices, func(choice *Shape) bool { return !choice.IsScalar() })
	}
	return s.Kind >= Null && s.Kind <= Literal
}

// IsOpen reports whether s says nothing of the values inside it.
func (s *Shape) IsOpen() bool {
	s, _ = s.NonNull()
	return s.Kind == Unknown || s.Item != nil && s.Item.IsOpen()
}

// union returns the shape that admits each of some choices.
func union(choices []*Shape) *Shape {
	var distinct []*Shape
	for _, choice := range choices {
		if choice.Kind == Unknown {
			return choice
		}
		parts := []*Shape{choice}
		if choice.Kind == Union {
			parts = choice.Choices
		}
		for _, part := range parts {
			if !slices.ContainsFunc(distinct, part.equals) {
				distinct = append(distinct, part)
			}
		}
	}
	switch len(distinct) {
	case 0:
		return &Shape{Kind: Unknown}
	case 1:
		return distinct[0]
	}
	return &Shape{Kind: Union, Choices: distinct}
}

func (s *Shape) equals(other *Shape) bool {
	return s == other || s.IsScalar() && s.Kind == other.Kind && s.JSON == other.JSON
}
