// Package tstypes declares the JSON of Go types in TypeScript. Only tests use it: each
// keeps one generated file up to date, and tsc then holds the browser code to that file.
package tstypes

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A File describes one file of TypeScript types. Its maps name a Go type as
// "package.Type", and a field as "package.Type.Field".
type File struct {
	// Path is relative to the test's package.
	Path string
	// Roots holds a value of each type to declare, along with all that those refer to.
	Roots []any
	// Imports lists the names to import, by module.
	Imports map[string][]string
	// Given holds the TypeScript for types that are declared elsewhere, and for
	// fields of which more is known than Go's type says.
	Given map[string]string
	// Renamed holds the name of each type whose own would clash.
	Renamed map[string]string
}

// Render returns the declarations. A field with omitempty or omitzero is optional. Nothing
// is declared nullable, so a nil pointer, slice or map must be left out of the JSON.
func (f File) Render() (string, error) {
	g := &generator{File: f, types: map[string]reflect.Type{}, declarations: map[string]string{}, used: map[string]bool{}}
	for _, root := range f.Roots {
		g.typeOf(reflect.TypeOf(root))
	}
	for _, entries := range []map[string]string{f.Given, f.Renamed} {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if !g.used[key] {
				g.fail("no root refers to %s", key)
			}
		}
	}
	var out strings.Builder
	for _, module := range slices.Sorted(maps.Keys(f.Imports)) {
		fmt.Fprintf(&out, "import type { %s } from %q;\n", strings.Join(f.Imports[module], ", "), module)
	}
	for _, name := range slices.Sorted(maps.Keys(g.declarations)) {
		fmt.Fprintf(&out, "\n/** Go's `%s`. */\n%s\n", g.types[name], g.declarations[name])
	}
	return out.String(), g.err
}

type generator struct {
	File
	types        map[string]reflect.Type // by name in TypeScript
	declarations map[string]string
	used         map[string]bool // keys of Given and Renamed
	err          error
}

func (g *generator) fail(format string, args ...any) {
	g.err = errors.Join(g.err, fmt.Errorf(format, args...))
}

func (g *generator) lookUp(entries map[string]string, key string) (string, bool) {
	value, ok := entries[key]
	g.used[key] = g.used[key] || ok
	return value, ok
}

func (g *generator) typeOf(t reflect.Type) string {
	if given, ok := g.lookUp(g.Given, t.String()); ok {
		return given
	}
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return g.typeOf(t.Elem())
	case t == reflect.TypeFor[json.RawMessage](), kind == reflect.Interface:
		return "unknown"
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
		g.fail("%s writes its own JSON, so its type must be given", t)
	case kind == reflect.Bool:
		return "boolean"
	case reflect.Int <= kind && kind <= reflect.Float64:
		return "number"
	case t == reflect.TypeFor[string]():
		return "string"
	case kind == reflect.Slice:
		return g.typeOf(t.Elem()) + "[]"
	case kind == reflect.Map:
		return fmt.Sprintf("Partial<Record<%s, %s>>", g.typeOf(t.Key()), g.typeOf(t.Elem()))
	case t == reflect.TypeFor[struct{}]():
		return "object"
	case t.Name() != "" && (kind == reflect.String || kind == reflect.Struct):
		return g.declare(t)
	default:
		g.fail("%s has no form in TypeScript", t)
	}
	return "never"
}

// declare adds a named type to the file, once, and returns its name there.
func (g *generator) declare(t reflect.Type) string {
	name, ok := g.lookUp(g.Renamed, t.String())
	if !ok {
		name = strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	}
	if other, ok := g.types[name]; ok {
		if other != t {
			g.fail("both %s and %s would be named %s", other, t, name)
		}
		return name
	}
	g.types[name] = t
	if t.Kind() == reflect.Struct {
		g.declarations[name] = fmt.Sprintf("export interface %s {\n%s}", name, g.fieldsOf(t))
		return name
	}
	values, err := constantsOf(t)
	g.err = errors.Join(g.err, err)
	g.declarations[name] = fmt.Sprintf("export type %s =\n  | %s;", name, strings.Join(values, "\n  | "))
	return name
}

func (g *generator) fieldsOf(t reflect.Type) string {
	var out strings.Builder
	for field := range t.Fields() {
		tag := field.Tag.Get("json")
		key, options, _ := strings.Cut(tag, ",")
		switch {
		case field.Anonymous && tag == "" && field.Type.Kind() == reflect.Struct:
			out.WriteString(g.fieldsOf(field.Type))
		case tag == "-" || !field.IsExported():
		case key == "":
			g.fail("%s.%s has no key in a json tag", t, field.Name)
		default:
			if strings.Contains(options, "omit") {
				key += "?"
			}
			typ, ok := g.lookUp(g.Given, t.String()+"."+field.Name)
			if !ok {
				typ = g.typeOf(field.Type)
			}
			fmt.Fprintf(&out, "  %s: %s;\n", key, typ)
		}
	}
	return out.String()
}
