package jsscan

import (
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// An ImportStatement is what a NamedImport says.
type ImportStatement struct {
	Specifier string
	Names     []ImportedName
}

// An ImportedName is one binding of an import.
type ImportedName struct {
	// Written is the binding as it would stand between braces.
	Written string
	// Exported is "" if the binding is only a type.
	Exported, Local string
}

// ReadImport takes a NamedImport apart.
func ReadImport(site Site, code string) ImportStatement {
	from := code[site.Arg.End:site.Span.End]
	statement := ImportStatement{Specifier: Parts(from[strings.IndexAny(from, `"'`):])[0]}
	list, isList := strings.CutPrefix(withoutComments(site.Arg.In(code)), "{")
	if !isList {
		list = "default as " + list
	}
	for written := range strings.SplitSeq(strings.TrimSuffix(list, "}"), ",") {
		words := strings.Fields(written)
		if len(words) == 0 {
			continue
		}
		name := ImportedName{Written: written, Local: words[len(words)-1]}
		if len(words)%2 == 1 { // "a" or "a as b", with no "type" before it
			name.Exported = words[0]
		}
		statement.Names = append(statement.Names, name)
	}
	return statement
}

var anyComment = regexp.MustCompile(comment)

func withoutComments(list string) string {
	if !strings.Contains(list, "/") {
		return list
	}
	return anyComment.ReplaceAllString(list, " ")
}

// ValueImports returns a test of whether a name that a NamedImport binds is more than a type.
// TypeScript is compiled to find out, when that is first asked.
func ValueImports(code string, loader api.Loader) func(local string) bool {
	if loader != api.LoaderTS && loader != api.LoaderTSX {
		return func(string) bool { return true }
	}
	kept := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		compiled := string(api.Transform(code, api.TransformOptions{Loader: loader}).Code)
		for _, site := range Propose(compiled, NamedImport) {
			for _, name := range ReadImport(site, compiled).Names {
				names[name.Local] = true
			}
		}
		return names
	})
	return func(local string) bool { return kept()[local] }
}

var waiver = regexp.MustCompile(`^[^(]*\(` + gap + `/\*\s*@vite-ignore\s*\*/`)

// IsWaived reports whether the call that code starts with has /* @vite-ignore */ before its first argument.
func IsWaived(code string) bool { return waiver.MatchString(code) }

// IsWaivedImport reports whether code has such an import() of a specifier.
func IsWaivedImport(code, specifier string) bool {
	if !strings.Contains(code, "@vite-ignore") {
		return false
	}
	for _, site := range Propose(code, Import) {
		if IsWaived(site.Span.In(code)) && Parts(site.Arg.In(code))[0] == specifier {
			return true
		}
	}
	return false
}
