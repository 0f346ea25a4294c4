package dotenv

import (
	"cmp"
	"regexp"
	"strings"
)

// MaxValueSize is how many bytes a value may grow to. A few lines can double one again and again.
const MaxValueSize = 1 << 20

// A Scope gives variables their values.
type Scope struct {
	// Files is what all the files set, merged. A reference sees the last value, wherever it stands itself.
	Files map[string]string
	// Process looks up a variable of the process, which overrules the files.
	Process func(name string) (value string, isSet bool)
}

// Value returns a variable with its references expanded. It is not ok if that passes MaxValueSize.
func (s Scope) Value(name string) (value string, ok bool) {
	e := expansion{Scope: s, known: map[string]string{}}
	value = e.value(name)
	return value, !e.overflowed
}

// An expansion is the work on one variable and those that it refers to.
type expansion struct {
	Scope
	known      map[string]string
	overflowed bool
}

func (e *expansion) value(name string) string {
	if value, isSet := e.Process(name); isSet {
		return value
	}
	if _, isKnown := e.known[name]; !isKnown {
		e.known[name] = "" // to itself, a variable is unset
		e.known[name] = e.expand(e.Files[name])
	}
	return e.known[name]
}

var token = regexp.MustCompile(`\\\$|\$\{|\$[A-Za-z_]\w*|\}|(?s:.)[^\\$}]*`)

func (e *expansion) expand(text string) string {
	var out []byte
	var open []int // where each "${" that is not yet closed stands in out
	for _, part := range token.FindAllString(text, -1) {
		switch {
		case part == `\$`:
			part = "$"
		case part == "${":
			open = append(open, len(out))
		case part == "}" && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if inside := string(out[start+len("${"):]); inside != "" {
				out, part = out[:start], e.braced(inside)
			}
		case bareReference.MatchString(part):
			part = e.value(part[1:])
		case strings.Contains(part, "{"): // no reference has one written in it
			open = nil
		}
		if out = append(out, part...); len(out) > MaxValueSize {
			e.overflowed = true
			return ""
		}
	}
	return string(out)
}

var (
	bareReference = regexp.MustCompile(`^\$[A-Za-z_]\w*$`)
	operator      = regexp.MustCompile(`:?[-+]`)
)

// braced returns the value of ${NAME}, ${NAME:-default} or ${NAME:+alternative}. The colon changes nothing.
func (e *expansion) braced(inside string) string {
	at := operator.FindStringIndex(inside)
	if at == nil {
		return e.value(inside)
	}
	value, other := e.value(inside[:at[0]]), inside[at[1]:]
	switch {
	case inside[at[1]-1] == '-':
		return cmp.Or(value, other)
	case value != "":
		return other
	}
	return ""
}
