package shape

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// TypeScript returns declarations of which the first, Result, is the type of s. No interface has an
// index signature, whatever else its schema admits, so a field that is not declared cannot be read.
func TypeScript(s *Shape) string {
	w := typeWriter{names: map[*Shape]string{}, taken: map[string]bool{"Result": true}}
	var declarations []string
	if s.Kind == Object {
		w.names[s], w.objects = "Result", []*Shape{s}
	} else {
		declarations = append(declarations, "export type Result = "+w.spell(s, "")+";\n")
	}
	for i := 0; i < len(w.objects); i++ { // declaring one may add others
		declarations = append(declarations, w.declare(w.objects[i]))
	}
	return strings.Join(declarations, "\n")
}

type typeWriter struct {
	objects []*Shape
	names   map[*Shape]string
	taken   map[string]bool
}

func (w *typeWriter) declare(object *Shape) string {
	var b strings.Builder
	fmt.Fprintf(&b, "export interface %s {\n", w.names[object])
	for _, field := range object.Fields {
		if field.Description != "" {
			fmt.Fprintf(&b, "  /** %s */\n", comment(field.Description))
		}
		key := field.Key
		if !IsIdentifier(key) {
			key = Quote(key)
		}
		if field.Optional {
			key += "?"
		}
		fmt.Fprintf(&b, "  %s: %s;\n", key, w.spell(field.Shape, field.Key))
	}
	return b.String() + "}\n"
}

// spell returns a type. An object without a name of its own is named after the key that holds it.
func (w *typeWriter) spell(s *Shape, key string) string {
	switch s.Kind {
	case Literal:
		return s.JSON
	case List:
		item := w.spell(s.Item, key+" item")
		if s.Item.Kind == Union {
			item = "(" + item + ")"
		}
		return item + "[]"
	case Map:
		return "{ [key: string]: " + w.spell(s.Item, key+" item") + " }"
	case Union:
		choices := make([]string, len(s.Choices))
		for i, choice := range s.Choices {
			choices[i] = w.spell(choice, key)
		}
		return strings.Join(choices, " | ")
	case Object:
		return w.nameOf(s, key)
	}
	return map[Kind]string{Unknown: "unknown", Null: "null", Boolean: "boolean", Number: "number", Text: "string"}[s.Kind]
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
	nameWord   = regexp.MustCompile(`[A-Za-z][A-Za-z\d]*`)
)

func (w *typeWriter) nameOf(object *Shape, key string) string {
	if w.names[object] != "" {
		return w.names[object]
	}
	var stem string
	for _, word := range nameWord.FindAllString(cmp.Or(object.Name, key), 4) {
		stem += strings.ToUpper(word[:1]) + word[1:]
	}
	stem = cmp.Or(stem, "Item")
	name := stem
	for n := 2; w.taken[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	w.names[object], w.taken[name], w.objects = name, true, append(w.objects, object)
	return name
}

// IsIdentifier reports whether a key can follow a dot.
func IsIdentifier(key string) bool { return identifier.MatchString(key) }

// Quote returns a string literal, which is JSON too, in which nothing is invisible.
func Quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			b.WriteString(`\` + string(r))
		case isInvisible(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// comment returns text as one line that cannot end the comment that it is in.
func comment(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) })
	return strings.ReplaceAll(strings.Join(words, " "), "*/", `*\/`)
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
