package sdk

// This file picks, among a project's files, the one that makes the server and the one that declares the tool.

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/sys/textfile"
)

// These bound the search, which may have been started in a home folder.
const (
	maxEntries  = 50_000
	maxFileSize = 4 << 20
)

// A language says how to know a server that is written in it.
type language struct {
	extensions []string
	// programs matches those that run it, and makes the statement that makes a server of a known SDK, with its variable.
	programs, makes *regexp.Regexp
}

var languages = []*language{python, javaScript, golang}

// A source is one of the project's files.
type source struct {
	path        string
	language    *language
	text        string // kept only if it makes a server or names the tool
	makesServer bool
	namesTool   bool
}

// A server is what was found of one. Its language is nil if nothing was.
type server struct {
	Request
	language *language
	// main makes the server, or else is run or names the tool. Both may be one file, and neither need have a path.
	main, tool source
	sources    []source // all those of the language
}

func find(ctx context.Context, r Request) server {
	s := server{Request: r, language: r.language()}
	sources := r.scan(ctx)
	best := 0
	for _, candidate := range sources {
		if score := s.score(candidate, sources); score > best {
			s.main, best = candidate, score
		}
	}
	s.language = cmp.Or(s.main.language, s.language)
	s.sources = slices.DeleteFunc(sources, func(other source) bool { return other.language != s.language })
	s.tool = s.main
	if i := slices.IndexFunc(s.sources, func(other source) bool { return other.namesTool && !other.isOutput() }); i >= 0 && !s.main.namesTool {
		s.tool = s.sources[i]
	}
	return s
}

// language returns the server's, if its tool or its command tells.
func (r Request) language() *language {
	if r.isFastMCP() {
		return python
	}
	for _, l := range languages {
		if len(r.Command) > 0 && l.programs.MatchString(strings.TrimSuffix(filepath.Base(r.Command[0]), ".exe")) {
			return l
		}
	}
	return nil
}

// score says how likely a file is to be the server's main one. Zero rules it out, since a
// project may hold other servers, or none of this one's source.
func (s server) score(file source, all []source) (score int) {
	hasTool := func(other source) bool { return other.namesTool && other.language == file.language }
	isRun := s.runs(file)
	if s.language != nil && file.language != s.language || !isRun && !file.namesTool && (!file.makesServer || !slices.ContainsFunc(all, hasTool)) {
		return 0
	}
	for _, sign := range []bool{file.makesServer, !file.isOutput(), isRun, file.namesTool} { // the weightiest first
		if score *= 2; sign {
			score++
		}
	}
	return score
}

// runs reports whether the command names a file or its folder: by path, or as a Python module.
func (r Request) runs(file source) bool {
	whole := filepath.Join(r.Dir, file.path)
	module := "/" + strings.TrimSuffix(file.path, ".py")
	return slices.ContainsFunc(r.Command, func(word string) bool {
		named := word
		if !filepath.IsAbs(word) {
			named, _, _ = strings.Cut(word, ":") // as in "fastmcp run server.py:mcp"
			named = filepath.Join(r.WorkDir, named)
		}
		asModule := "/" + strings.ReplaceAll(word, ".", "/")
		return named == whole || named == filepath.Dir(whole) ||
			file.language == python && (strings.HasSuffix(module, asModule) || strings.HasSuffix(path.Dir(module), asModule))
	})
}

var (
	outputFolder = regexp.MustCompile(`(^|/)(dist|build|out)/`)
	// passedOver matches the names of files and folders that hold no part of a server.
	passedOver = regexp.MustCompile(`^(\..*|node_modules|vendor|site-packages|__pycache__|tests?|__tests__|testdata|test_.*\.py|.*[._](test|spec|d)\.\w+)$`)
)

// isOutput reports whether a file was probably compiled or copied from another.
func (s source) isOutput() bool { return outputFolder.MatchString(s.path) }

func (r Request) scan(ctx context.Context) (sources []source) {
	name := regexp.QuoteMeta(r.Tool.Name)
	namesTool := regexp.MustCompile("[\"'`]" + name + "[\"'`]" + `|\bdef ` + name + `\(`)
	entries := 0
	// What cannot be read gives no advice, so the walk ignores errors.
	_ = fs.WalkDir(os.DirFS(r.Dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if entries++; entries > maxEntries || ctx.Err() != nil {
			return fs.SkipAll
		}
		if err != nil || file == "." {
			return nil
		}
		isPassedOver := passedOver.MatchString(entry.Name())
		if entry.IsDir() && (isPassedOver || file == r.Folder || r.has(file+"/pyvenv.cfg")) {
			return fs.SkipDir
		}
		i := slices.IndexFunc(languages, func(l *language) bool { return slices.Contains(l.extensions, path.Ext(file)) })
		if i < 0 || isPassedOver || entry.IsDir() {
			return nil
		}
		text := r.read(file)
		found := source{path: file, language: languages[i], makesServer: languages[i].makes.MatchString(text), namesTool: namesTool.MatchString(text)}
		if found.makesServer || found.namesTool {
			found.text = text
		}
		sources = append(sources, found)
		return nil
	})
	return sources
}

func (r Request) has(file string) bool {
	_, err := os.Stat(filepath.Join(r.Dir, file))
	return err == nil
}

// read returns "" for anything but a text file of a fair size.
func (r Request) read(file string) string {
	file = filepath.Join(r.Dir, file)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return ""
	}
	text, _ := textfile.Read(file)
	return text
}

// above returns the nearest folder, from that of the main file up, that has a file of one of some names.
func (s server) above(names ...string) (folder string, ok bool) {
	isThere := func(name string) bool { return s.has(path.Join(folder, name)) }
	for folder = path.Dir(s.main.path); !slices.ContainsFunc(names, isThere); folder = path.Dir(folder) {
		if folder == "." {
			return folder, false
		}
	}
	return folder, true
}

// variable returns the name under which the main file keeps its server.
func (s server) variable(usual string) string {
	if match := s.language.makes.FindStringSubmatch(s.main.text); match != nil {
		return cmp.Or(match[1], usual)
	}
	return usual
}

func (s server) runsOutput() bool {
	return s.language == javaScript && slices.ContainsFunc(s.sources, func(file source) bool { return file.isOutput() && s.runs(file) })
}

// watched returns a glob for each top folder and extension of the code that the command runs.
func (s server) watched() (globs []string) {
	if s.main.path == "" {
		return nil
	}
	runsOutput := s.runsOutput()
	for _, file := range s.sources {
		glob := "*" + path.Ext(file.path)
		if top, _, isInFolder := strings.Cut(file.path, "/"); isInFolder {
			glob = top + "/**/" + glob
		}
		// A folder whose name would itself be read as a glob is left to the user.
		if file.isOutput() == runsOutput && !strings.ContainsAny(glob, `![]{}\`) && !slices.Contains(globs, glob) {
			globs = append(globs, glob)
		}
	}
	return globs
}
