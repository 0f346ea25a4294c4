package rewrite

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// A globCall is the arguments of import.meta.glob.
type globCall struct {
	patterns []string

	Eager, Exhaustive bool
	CaseSensitive     bool
	Import, As, Base  string
	Query             any // a string, or an object of parameters
}

func (p *pass) glob(site jsscan.Site) {
	args, length, ok := jsscan.Arguments(p.Value[site.Arg.Start:])
	span := markup.Span{Start: site.Span.Start, End: site.Arg.Start + length}
	if !ok || len(args) == 0 {
		p.fail(span, diag.Errorf("the arguments of import.meta.glob must be literals").WithHelp("write the patterns and options out in the call"))
		return
	}
	call, err := parseGlobCall(args)
	var files map[string]string
	if err == nil {
		files, err = p.matches(call)
	}
	if err != nil {
		p.fail(span, err)
	}

	var entries []string
	for i, key := range slices.Sorted(maps.Keys(files)) {
		specifier := inline.JSON(layout.Specifier(p.dir(), files[key]) + call.query())
		name := fmt.Sprintf("__glob_%d_%d", site.Span.Start, i)
		entries = append(entries, inline.JSON(key)+":"+p.globEntry(call, specifier, name))
	}
	p.edits.Set(span, "Object.assign({"+strings.Join(entries, ",")+"})")
}

func parseGlobCall(args []any) (call globCall, err error) {
	call.CaseSensitive = true
	patterns, isList := args[0].([]any)
	if !isList {
		patterns = args[:1]
	}
	for _, pattern := range patterns {
		call.patterns = append(call.patterns, fmt.Sprint(pattern))
	}
	if len(args) > 1 {
		options := json.NewDecoder(strings.NewReader(inline.JSON(args[1])))
		options.DisallowUnknownFields()
		if err := options.Decode(&call); err != nil {
			return call, diag.Errorf("import.meta.glob has an unsupported option: %s", strings.TrimPrefix(err.Error(), "json: ")).
				WithHelp("the options are eager, import, query, base, exhaustive and caseSensitive")
		}
	}
	if call.As != "" {
		call.Query, call.Import = call.As, "default"
	}
	return call, nil
}

func (c globCall) query() string {
	switch query := c.Query.(type) {
	case string:
		return "?" + strings.TrimPrefix(query, "?")
	case map[string]any:
		parameters := url.Values{}
		for name, value := range query {
			parameters.Set(name, fmt.Sprint(value))
		}
		return "?" + parameters.Encode()
	}
	return ""
}

// globEntry returns the value that the call gives for one file.
func (p *pass) globEntry(call globCall, specifier, name string) string {
	whole := call.Import == "" || call.Import == "*"
	switch {
	case !call.Eager && whole:
		return "()=>import(" + specifier + ")"
	case !call.Eager:
		return "()=>import(" + specifier + ").then(m=>m[" + inline.JSON(call.Import) + "])"
	case whole:
		p.edits.Insert(0, splice.Plain("import * as "+name+" from "+specifier+";"))
	default:
		p.edits.Insert(0, splice.Plain("import {"+inline.JSON(call.Import)+" as "+name+"} from "+specifier+";"))
	}
	return name
}

// matches maps each key of the call's result to its file.
func (p *pass) matches(call globCall) (map[string]string, error) {
	dir := p.dir()
	if strings.HasPrefix(call.Base, "/") {
		dir = p.Site.RootOf(call.Base)
	}
	dir = filepath.Join(dir, call.Base)

	files := map[string]string{}
	var excluded []string
	for _, written := range call.patterns {
		pattern, negated := strings.CutPrefix(written, "!")
		from, pattern, err := p.anchor(pattern, dir)
		if err != nil {
			return nil, err
		}
		if !call.CaseSensitive && negated {
			pattern = layout.IgnoreCase(pattern)
		} else if !call.CaseSensitive { // as in Vite, the search starts in the folder as it is written
			fixed, wild := doublestar.SplitPattern(pattern)
			pattern = layout.EscapeGlob(fixed) + "/" + layout.IgnoreCase(wild)
		}
		if negated {
			excluded = append(excluded, layout.GlobIn(from, pattern))
			continue
		}
		matches, err := p.Site.Glob(from, pattern, call.Exhaustive)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			file := filepath.Join(from, match)
			switch {
			case strings.HasPrefix(written, ".") || call.Base != "":
				files[layout.Specifier(dir, file)] = file
			case strings.HasPrefix(written, "/"):
				files["/"+match] = file
			default:
				files["/"+strings.TrimPrefix(layout.Specifier(p.Site.Project(), file), "./")] = file
			}
		}
	}
	maps.DeleteFunc(files, func(_, file string) bool {
		return file == p.Path || slices.ContainsFunc(excluded, func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(file))
		})
	})
	return files, nil
}

// anchor returns the folder that a pattern starts from, and the pattern from there.
func (p *pass) anchor(pattern, dir string) (from, rest string, err error) {
	switch {
	case strings.Contains(pattern, "@(") || strings.Contains(pattern, "!(") || strings.Contains(pattern, "|"):
		return "", "", diag.Errorf("the pattern %q is an extended glob, which is not supported", pattern).WithHelp("write {a,b} for (a|b), and a second pattern with ! to exclude")
	case strings.HasPrefix(pattern, "./"), strings.HasPrefix(pattern, "../"):
		return dir, pattern, nil
	case strings.HasPrefix(pattern, "/"), strings.HasPrefix(pattern, "**"):
		fixed, _ := doublestar.SplitPattern(pattern)
		return p.Site.RootOf(fixed), strings.TrimPrefix(pattern, "/"), nil
	}
	if from, rest, ok := p.Site.Unalias(pattern, p.Path); ok {
		return from, rest, nil
	}
	return "", "", diag.Errorf("the pattern %q starts from no folder", pattern).WithHelp("start it with ./, ../, / or an alias")
}
