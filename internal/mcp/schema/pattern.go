package schema

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A pattern is a regular expression as JavaScript reads it under the u flag.
type pattern struct {
	source   string
	compiled *regexp2.Regexp // nil if the engine cannot read it
	budget   *budget
}

func (b *budget) compilePattern(source string) (jsonschema.Regexp, error) {
	compiled, _ := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
	if compiled != nil {
		compiled.MatchTimeout = maxMatchTime
	}
	return &pattern{source, compiled, b}, nil
}

func (p *pattern) String() string { return p.source }

// MatchString lets any text pass a pattern that the engine cannot read, such as \p{Emoji}.
func (p *pattern) MatchString(text string) bool {
	if p.compiled == nil {
		return true
	}
	start := time.Now()
	matched, timedOut := p.compiled.MatchString(text)
	if timedOut != nil {
		panic(exhausted{})
	}
	p.budget.spend(0, time.Since(start))
	return matched
}

var (
	patternToken = regexp.MustCompile(`(?s)\[(?:\\.|[^\]\\])*\]|\\.|\(\?(?:P|#|>|[a-zA-Z]+\))`)
	classToken   = regexp.MustCompile(`(?s)(\\[pPu]\{[^}]*\}|\\.|[^\\])(?:-(\\[pPu]\{[^}]*\}|\\.|[^\\]))?`)
)

// patternFault finds the syntax of Python, Go and older JavaScript that the u flag refuses.
func patternFault(source string) string {
	for _, token := range patternToken.FindAllString(source, -1) {
		if token[0] == '[' {
			token = classFault(strings.TrimPrefix(token[1:len(token)-1], "^"))
		} else if token[0] == '\\' && validEscape(token) {
			token = ""
		}
		if token != "" {
			return fmt.Sprintf("JavaScript cannot read %s in the pattern %s", token, source)
		}
	}
	return ""
}

func classFault(class string) string {
	isSet := func(atom string) bool {
		return len(atom) > 1 && atom[0] == '\\' && strings.ContainsAny(atom[1:2], "dDsSwWpP")
	}
	for _, match := range classToken.FindAllStringSubmatch(class, -1) {
		if match[2] != "" && (isSet(match[1]) || isSet(match[2])) {
			return match[0]
		}
		for _, atom := range match[1:] {
			if strings.HasPrefix(atom, `\`) && atom != `\-` && !validEscape(atom) {
				return atom
			}
		}
	}
	return ""
}

func validEscape(escape string) bool {
	return strings.ContainsAny(escape[1:2], `^$\.*+?()[]{}|/0123456789bBcdDfknpPrsStuvwWx`)
}
