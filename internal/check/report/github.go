package report

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/term"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub writes a workflow command for each finding, and then the summary for the log.
func writeGitHub(out *term.Stream, r *Report, options Options) error {
	for _, d := range r.Findings {
		var properties []string
		add := func(name, value string) {
			if value != "" && value != "0" {
				properties = append(properties, name+"="+escapeProperty.Replace(term.Safe(value)))
			}
		}
		if d.File != "" {
			add("file", options.path(d.File))
			add("line", strconv.Itoa(d.Line))
			add("col", strconv.Itoa(d.Column))
		}
		add("title", "mcpapp "+d.Rule)
		level := strings.Replace(string(d.Severity), "note", "notice", 1)
		message := term.Safe(standalone(d)) + "\nhelp: " + term.Safe(d.Help)
		if _, err := fmt.Fprintf(out, "::%s %s::%s\n", level, strings.Join(properties, ","), escapeMessage.Replace(message)); err != nil {
			return err
		}
	}
	writeSummary(out, r, options)
	return nil
}

// standalone returns a finding's message with what a code host cannot show beside it.
func standalone(d diag.Diagnostic) string {
	message := d.Message
	if scope := d.Scope(); scope != "" {
		message += " (" + scope + ")"
	}
	switch {
	case d.File != "" || d.Subject() == "":
		return message
	case d.Line > 0:
		d.File = d.Resource
	}
	return d.Subject() + ": " + message
}

// path returns a file's path from the root, if it is under that.
func (o Options) path(file string) string {
	root, rootErr := filepath.Abs(o.Root)
	absolute, err := filepath.Abs(filepath.FromSlash(file))
	if rootErr != nil || err != nil {
		return file
	}
	if relative, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(absolute)
}
