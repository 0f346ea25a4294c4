package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/sys/term"
)

// writeText writes the findings, a blank line between subjects, and then a summary.
func writeText(out *term.Stream, r *Report, options Options) error {
	findings := make([]diag.Diagnostic, len(r.Findings))
	for i, d := range r.Findings {
		if d.File == "" && d.Line > 0 { // the line is one of the served page's
			d.File = d.Resource
		}
		findings[i] = d
	}
	diag.Sort(findings)
	group := func(d diag.Diagnostic) string { return cmp.Or(d.File, d.Subject()) }
	for i, d := range findings {
		out.Diagnostic(d)
		if i == len(findings)-1 || group(d) != group(findings[i+1]) {
			out.Println()
		}
	}
	writeSummary(out, r, options)
	return nil
}

// writeSummary starts each line with words of its own. A CI system would obey a
// tool whose name starts with "::".
func writeSummary(out *term.Stream, r *Report, options Options) {
	if len(r.Checked) == 0 {
		out.Printf("%s no tool has a view\n", out.Bold("Checked:"))
	} else {
		out.Printf("%s\n", out.Bold("Checked for "+strings.Join(r.Hosts, ", ")+":"))
	}
	for _, checked := range r.Checked {
		out.Printf("  - %s %s\n", checked.subject(), out.Dim("("+checked.extent()+")"))
	}
	gaps := r.gaps()
	if len(gaps) > 0 {
		out.Printf("%s\n", out.Bold("Skipped:"))
	}
	for _, g := range gaps {
		out.Printf("  - %s\n    %s\n", g.sentence(), out.Dim(strings.Join(g.checks, ", ")))
	}
	if flags := completion(gaps); flags != "" {
		out.Printf("%s %s\n", out.Bold("To complete the run, add:"), out.Accent(flags))
	}
	if !slices.Equal(r.Hosts, []string{profile.Default().Name}) {
		out.Printf("%s\n", out.Dim(profile.Caveat))
	}
	out.Printf("\n%s\n", r.verdict(out, options.Strict))
}

func (c Checked) subject() string {
	if c.Tool == "" {
		return cmp.Or(c.Resource, c.File)
	}
	return c.Tool + " with " + c.Resource
}

func (c Checked) extent() string {
	rendered := "rendered"
	if !c.Rendered {
		rendered = "not rendered"
	}
	switch {
	case c.Tool == "":
		return rendered
	case c.Called:
		return "called, " + rendered
	}
	return "no result, " + rendered
}

func (g *gap) sentence() string {
	if g.tool == "" {
		return g.Reason
	}
	return g.tool + ": " + g.Reason
}

// completion returns the flags that would close the gaps, ready to paste.
func completion(gaps []*gap) string {
	var flags []string
	seen := map[string]bool{"": true}
	for _, g := range gaps {
		// A gap has flags and their values in turn.
		for pair := range slices.Chunk(g.Flags, 2) {
			flag := pair[0]
			if len(pair) == 2 {
				flag += " " + diag.ShellWord(pair[1])
			}
			if !seen[flag] {
				seen[flag], flags = true, append(flags, flag)
			}
		}
	}
	return strings.Join(flags, " ")
}

// verdict returns the last line, which accounts for the exit status.
func (r *Report) verdict(out *term.Stream, strict bool) term.Styled {
	var parts []string
	worst := diag.Note
	for _, severity := range []diag.Severity{diag.Error, diag.Warning, diag.Note} {
		if n := r.count(severity); n > 0 {
			if parts == nil {
				worst = severity
			}
			parts = append(parts, counted(n, string(severity)))
		}
	}
	line := cmp.Or(strings.Join(parts, ", "), "No problems found")
	if n := r.uncalled(); n > 0 {
		line += "; " + counted(n, "UI tool") + " could not be called"
	}
	switch {
	case r.Passed(false) && !r.Passed(strict):
		return out.Severe(diag.Error, line+", which fails --strict")
	case parts == nil && r.uncalled() == 0:
		return out.Success(line)
	}
	return out.Severe(worst, line)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
