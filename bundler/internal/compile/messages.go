package compile

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/jsscan"
	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/packages"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/nodemodules"
	"mcpapp/internal/web/markup"
)

// report enters esbuild's messages in the ledger.
func (s *Session) report(errors, warnings []api.Message) {
	s.Ledger.Fail(diag.Place{}, s.diagnostics(errors))
	for _, warning := range warnings {
		d := s.diagnostics([]api.Message{warning})
		switch specifier, isMissing := unresolvedIn(warning); {
		case !s.isWorthSaying(warning, d[0].File):
		case warning.ID == "empty-glob":
			s.Ledger.Fail(diag.Place{}, d)
		case isMissing: // an import() whose handler would hide the fault
			s.Ledger.FailIfKept(specifier, diag.Place{}, d)
		case warning.ID == "unsupported-dynamic-import":
			s.Ledger.Warn(ledger.UnbundledAsset, "", diag.Place{}, d)
		default:
			s.Ledger.Warn(ledger.Build, "", diag.Place{}, d)
		}
	}
}

func (s *Session) isWorthSaying(warning api.Message, file string) bool {
	if nodemodules.Contains(file) || warning.Location == nil {
		return !nodemodules.Contains(file)
	}
	text, at := s.position(warning.Location)
	// A library that tries require() is looking for Node, and does without.
	isProbe := warning.ID == "ignored-dynamic-import" && strings.HasSuffix(text.Value[:at], "require(")
	// A message on an import() points at the keyword, or else at the argument.
	call := strings.LastIndex(text.Value[:min(at+len("import"), len(text.Value))], "import")
	isOnImport := warning.ID == "empty-glob" || strings.HasSuffix(warning.ID, "-dynamic-import")
	isWaived := isOnImport && call >= 0 && jsscan.IsWaived(text.Value[call:])
	isInLibrary := warning.ID == "empty-glob" && s.Site.IsLibrary(filepath.Join(s.Site.Project(), warning.Location.File))
	return !isWaived && !isProbe && !isInLibrary
}

func (s *Session) diagnostics(messages []api.Message) diag.List {
	var list diag.List
	for _, message := range messages {
		err, isOurs := message.Detail.(error)
		if !isOurs {
			err = s.explain(message)
		}
		for _, d := range diag.From(err) {
			if d.File == "" {
				d.Place = s.place(message.Location)
			}
			list = append(list, d)
		}
	}
	return list
}

// place finds the author's text for a position in what esbuild was given.
func (s *Session) place(location *api.Location) diag.Place {
	if location == nil {
		return diag.Place{}
	}
	text, start := s.position(location)
	return text.Place(markup.Span{Start: start, End: min(start+location.Length, len(text.Value))})
}

// position returns the text that a location is in, and its offset there.
func (s *Session) position(location *api.Location) (text splice.Text, offset int) {
	text = s.source(location.File)
	if text.Value == "" { // a file that esbuild read by itself, such as a tsconfig.json
		text, _ = s.Ledger.ReadText(filepath.Join(s.Site.Project(), location.File))
	}
	return text, min(diag.NewSource("", text.Value).Offset(location.Line, 1)+location.Column, len(text.Value))
}

var (
	unresolved   = regexp.MustCompile(`^Could not resolve "(.*?)"|^Importing "(.*?)" was allowed even though it could not be resolved`)
	aboutEsbuild = regexp.MustCompile(`esbuild|api\.|external|Platform|loader`)
)

// unresolvedIn returns the specifier of the import that a message says was not found.
func unresolvedIn(message api.Message) (specifier string, ok bool) {
	match := unresolved.FindStringSubmatch(message.Text)
	if match == nil || message.Location == nil {
		return "", false
	}
	return match[1] + match[2], true
}

// explain words a message for someone who has none of esbuild's options to turn.
func (s *Session) explain(message api.Message) error {
	if specifier, ok := unresolvedIn(message); ok {
		return s.explainUnresolved(specifier, message)
	}
	switch {
	case message.ID == "unsupported-dynamic-import":
		return diag.Errorf("this import() names no file, so what it loads is not bundled").
			WithHelp("start it with ./ and end it with an extension, as in import(`./pages/${name}.js`), or use import.meta.glob")
	case message.ID == "empty-glob", strings.HasPrefix(message.Text, "Could not resolve import("):
		return diag.Errorf("no file matches this import()").WithHelp("correct the path; for a query such as ?raw, use import.meta.glob")
	case strings.HasPrefix(message.Text, "The JSX syntax extension"):
		return diag.Errorf("JSX in a file that is not named for it").WithHelp("rename the file to .jsx or .tsx")
	}
	return diag.Errorf("%s", message.Text).WithHelp("%s", advice(message))
}

func advice(message api.Message) string {
	var notes []string
	for _, note := range message.Notes {
		if note.Location == nil && note.Text != "" && !aboutEsbuild.MatchString(note.Text) {
			notes = append(notes, note.Text)
		} else if note.Location != nil && note.Location.Suggestion != "" {
			notes = append(notes, strings.TrimSuffix(note.Text, ":"))
		}
	}
	return strings.Join(notes, "\n")
}

func (s *Session) explainUnresolved(specifier string, message api.Message) error {
	failure := diag.Errorf("cannot find %q", specifier)
	path, _, _ := layout.Split(specifier)
	name := packages.Name(path)
	switch {
	case strings.HasPrefix(path, "."):
		importer, _, _ := strings.Cut(strings.TrimPrefix(message.Location.File, virtualPrefix), "?")
		file := filepath.Join(s.Site.Project(), filepath.Dir(importer), path)
		s.Ledger.DependOnGlob(packages.Stem(file)+"*", filepath.Join(file, "index.*")) // so that a watcher sees it arrive
		return failure.WithHelp("%s", diag.From(ledger.Unreadable(file, fs.ErrNotExist))[0].Help)
	case isNodeBuiltin(path):
		return diag.Errorf("%q is a module of Node's, which a view cannot use", specifier).
			WithHelp("do that work in the server, and keep server code out of the view's imports")
	case strings.HasPrefix(path, "virtual:"):
		return failure.WithHelp("it comes from a plugin of Vite's; %s", ownBundler)
	case name == "":
		return failure.WithHelp(`if it starts with an alias, add that to "paths" in tsconfig.json, or pass --alias FROM=TO`)
	case s.Site.Installed(name) == "":
		return failure.WithHelp("run: %s\nor, if it starts with an alias, pass --alias FROM=TO", s.Site.InstallCommand(name))
	}
	return failure.WithHelp("%s is installed, but has or exports no such file", name)
}
