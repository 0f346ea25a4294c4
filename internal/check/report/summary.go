package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/term"
)

// writeSummary starts each line with words of its own. A CI system would obey a
// tool whose name starts with "::".
func writeSummary(out *term.Stream, r *Report, options Options) {
	writeGaps(out, r)
	writeManual(out, r)
	if views := r.views(); len(views) > 0 {
		out.Printf("%s\n", out.Bold(fmt.Sprintf("Checked for %s: %d of %s shown", strings.Join(r.Hosts, ", "), len(views)-r.unshown(), counted(len(views), "view"))))
		for _, way := range ways {
			if names := namesShown(views, way.data); len(names) > 0 {
				out.Printf("  - %s: %s\n", way.words, fewOf(names, 6))
			}
		}
	}
	if !slices.Equal(r.Hosts, []string{profile.Default().Name}) {
		out.Printf("%s\n", out.Dim(profile.Caveat))
	}
	out.Printf("\n%s\n", r.verdict(out, options.Strict))
}

func writeGaps(out *term.Stream, r *Report) {
	gaps := r.gaps()
	if len(gaps) > 0 {
		out.Printf("%s\n", out.Bold("Skipped:"))
	}
	for _, g := range gaps {
		out.Printf("  - %s %s\n", g.sentence(), out.Dim("["+fewOf(g.checks, 3)+"]"))
		if step := g.nextStep(); step != "" {
			out.Printf("    %s %s\n", out.Accent("help:"), step)
		}
	}
}

func writeManual(out *term.Stream, r *Report) {
	if len(r.Manual) > 0 {
		out.Printf("%s\n", out.Bold("Before you submit, check for yourself:"))
	}
	for i, condition := range r.Manual {
		out.Printf("  - %s\n", condition.Text)
		if i == len(r.Manual)-1 || r.Manual[i+1].Source != condition.Source {
			out.Printf("    %s\n", out.Dim(condition.Source))
		}
	}
}

// A way is how far a view was shown.
type way struct {
	data  record.Source
	words string
}

// withoutResult and notShown stand in for the source of data where there is none.
const withoutResult, notShown record.Source = "none", ""

// ways lists them from the best to the worst.
var ways = []way{
	{record.FromServer, "with the server's data"},
	{record.FromScenario, "with a scenario's data"},
	{record.FromSample, "with a made-up sample"},
	{withoutResult, "with no result"},
	{notShown, "not shown"},
}

// A view is a tool's view, or one that no tool has, with the best way in which it was shown.
type view struct {
	name string
	data record.Source
}

func (r *Report) views() (views []view) {
	rank := func(data record.Source) int {
		return slices.IndexFunc(ways, func(w way) bool { return w.data == data })
	}
	for _, c := range r.Checked {
		v := view{cmp.Or(c.Tool, c.Resource, c.File), notShown}
		if c.Shown {
			v.data = c.Data
		} else if c.Started && c.Tool == "" && c.Data == "" {
			v.data = withoutResult
		}
		// The entries of one view follow each other.
		if last := len(views) - 1; last < 0 || views[last].name != v.name {
			views = append(views, v)
		} else if rank(v.data) < rank(views[last].data) {
			views[last] = v
		}
	}
	return views
}

func namesShown(views []view, data record.Source) (names []string) {
	for _, v := range views {
		if v.data == data {
			names = append(names, v.name)
		}
	}
	return names
}

func (r *Report) unshown() int { return len(namesShown(r.views(), notShown)) }

// verdict returns the last line, which accounts for the exit status.
func (r *Report) verdict(out *term.Stream, strict bool) term.Styled {
	line, worst := r.outcome(strict)
	if worst == "" {
		return out.Success(line)
	}
	return out.Severe(worst, line)
}

// counts says how many findings there are of each severity, and which is the worst.
func (r *Report) counts() (string, diag.Severity) {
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
	return strings.Join(parts, ", "), worst
}

// outcome returns the words of the verdict, and how grave it is, which is "" if all is well.
func (r *Report) outcome(strict bool) (string, diag.Severity) {
	counts, worst := r.counts()
	line, shortfalls := cmp.Or(counts, "No problems found"), r.shortfalls()
	if len(shortfalls) > 0 {
		line += "; " + strings.Join(shortfalls, ", and ")
	}
	switch {
	case r.Passed(false) && !r.Passed(strict):
		return line + ", which fails --strict", diag.Error
	case counts == "" && shortfalls == nil:
		return line, ""
	}
	return line, worst
}

// shortfalls says what keeps the findings from being the whole truth.
func (r *Report) shortfalls() (all []string) {
	switch views, unshown := len(r.views()), r.unshown(); {
	case r.NoView:
		all = append(all, "no tool has a view")
	case unshown == views:
		all = append(all, "no view was shown")
	case unshown > 0:
		all = append(all, fmt.Sprintf("%d of %d views not shown", unshown, views))
	}
	if n := r.uncalled(); n > 0 {
		all = append(all, counted(n, "UI tool")+" gave no result")
	}
	return all
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// fewOf lists the first few of some names, and counts the rest.
func fewOf(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
