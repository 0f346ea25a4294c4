package report

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/atomicfile"
)

// A fileKind is a format that a file's extension chooses.
type fileKind struct {
	write func(io.Writer, *Report, Options) error
	// start matches near the start of a report of this kind, and of no file that someone would miss.
	start *regexp.Regexp
}

var fileKinds = map[string]fileKind{
	".html":  {writeHTML, regexp.MustCompile(`<meta name="generator" content="mcpapp lint`)},
	".xml":   {writeJUnit, regexp.MustCompile(`<testsuite`)},
	".json":  {func(w io.Writer, r *Report, _ Options) error { return writeJSON(w, r) }, regexp.MustCompile(`"version": *\d+,\s*"findings":`)},
	".sarif": {writeSARIF, regexp.MustCompile(`sarif|"runs"`)},
}

// Files are the paths to which a report is written, each in the format of its extension.
type Files []string

// PlanFiles refuses a path that no report could be written to, or should. snapshot is the run's other output, if any.
func PlanFiles(paths []string, snapshot string) (Files, error) {
	for _, path := range paths {
		kind, ok := fileKinds[extension(path)]
		if !ok {
			return nil, diag.Errorf("--report %q has no extension that names a format", path).
				WithHelp("end it with .html, .xml (JUnit), .json or .sarif")
		}
		if err := atomicfile.Check(path); err != nil {
			return nil, err
		}
		if start := readStart(path); len(bytes.TrimSpace(start)) > 0 && !kind.start.Match(start) {
			return nil, diag.Errorf("--report would overwrite %s, which is no report", diag.DisplayPath(path)).
				WithHelp("name another file, or delete that one first")
		}
		if snapshot != "" && samePath(path, snapshot) {
			return nil, diag.Errorf("--report and --snapshot both name %s", diag.DisplayPath(path)).WithHelp("give each a file of its own")
		}
	}
	return paths, nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func samePath(a, b string) bool {
	first, err := filepath.Abs(a)
	second, otherErr := filepath.Abs(b)
	return err == nil && otherErr == nil && first == second
}

// readStart returns what it can of a file's first bytes, without the zeros of UTF-16, in which PowerShell redirects output.
func readStart(path string) []byte {
	const size = 512
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, size))
	return bytes.ReplaceAll(start, []byte{0}, nil)
}

// NeedGallery reports whether any of the files shows the views.
func (files Files) NeedGallery() bool {
	return slices.ContainsFunc(files, func(path string) bool { return extension(path) == ".html" })
}

// Write writes each file that it can, whole or not at all, and returns the first error.
func (files Files) Write(r *Report, options Options) (first error) {
	for _, path := range files {
		var content bytes.Buffer
		err := fileKinds[extension(path)].write(&content, r, options)
		if err == nil {
			err = atomicfile.Write(path, content.Bytes())
		}
		first = cmp.Or(first, err)
	}
	return first
}
