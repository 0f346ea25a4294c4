package transcript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/term"
)

// Bounds on the text form, which has to be short enough to read. The JSON form has it all.
const (
	maxScreenLines = 60
	maxOtherLines  = 12
	maxLineLength  = 240
)

var dataWords = map[record.Source]string{
	record.FromServer: "the server's result", record.FromScenario: "the scenario's result", record.FromSample: "a made-up sample",
}

// WriteSteps writes the first screen, and then what each step changed.
func (t *Transcript) WriteSteps(out *term.Stream) {
	var last Step
	for i, step := range t.Steps {
		if step.Step == nil {
			out.Printf("%s %s\n", out.Bold("Load "+cmp.Or(t.Tool, "the view")), out.Dim("("+t.describe()+")"))
		} else {
			out.Printf("%s%s\n", out.Bold(fmt.Sprintf("%d. %s", i, step.Step)), step.outcome(out))
		}
		step.write(out, last, i == 0)
		last = step
	}
	if len(t.Steps) > 0 {
		out.Println()
	}
}

func (s Setting) describe() string {
	words := []string{dataWords[s.Data], s.Host, s.Theme, s.Variation}
	if s.IsError && s.Variation == "" {
		words[0] += " with isError"
	}
	if s.Scenario != "" {
		words = slices.Insert(words, 0, fmt.Sprintf("the scenario %q", s.Scenario))
	} else if arguments := string(s.Arguments); arguments != "{}" {
		words = slices.Insert(words, 0, cut(arguments))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ", ")
}

func (s Step) outcome(out *term.Stream) term.Styled {
	switch {
	case s.Failure != "":
		return out.Severe("error", ": fails, "+s.Failure)
	case !s.Step.Acts():
		return out.Success(": holds")
	}
	return ""
}

func (s Step) write(out *term.Stream, last Step, isFirst bool) {
	section := func(name string, lines []string, most int) {
		for i, line := range lines {
			if i == most && len(lines) > most+1 {
				out.Printf("  %s … and %d more lines\n", out.Dim(fmt.Sprintf("%-8s", "")), len(lines)-most)
				break
			}
			out.Printf("  %s %s\n", out.Dim(fmt.Sprintf("%-8s", name)), cut(line))
			name = ""
		}
	}
	screen, model := changes(last.Screen, s.Screen), changes(last.Model, s.Model)
	if isFirst {
		screen, model = lines(cmp.Or(s.Screen, "(blank)")), lines(cmp.Or(s.Model, "(nothing)"))
	} else if len(screen) == 0 && s.Step.Acts() && s.Failure == "" {
		screen = []string{"(no change)"}
	}
	section("screen", screen, maxScreenLines)
	section("calls", s.callLines(), maxOtherLines)
	section("asks", s.requestLines(), maxOtherLines)
	section("console", s.Console, maxOtherLines)
	section("model", model, maxOtherLines)
	if s.Screenshot != "" {
		section("picture", []string{s.Screenshot}, 1)
	}
}

func (s Step) callLines() (lines []string) {
	for _, call := range s.Calls {
		answer := "answered by a " + string(call.AnsweredBy)
		switch call.AnsweredBy {
		case record.ByServer:
			answer = "answered by the server"
		case record.ByFailure:
			answer = "failed by mcpapp in place of the server"
		}
		if call.IsError && call.AnsweredBy != record.ByFailure {
			answer += " with an error"
		}
		lines = append(lines, fmt.Sprintf("%s %s, %s", call.Tool, cut(string(call.Arguments)), answer))
	}
	return lines
}

func (s Step) requestLines() (lines []string) {
	for _, ask := range s.Requests {
		if ask.Refusal != "" {
			lines = append(lines, fmt.Sprintf("%s is refused (%s): %s", ask.Method, ask.Refusal, ask.Params))
		} else if ask.Method != string(profile.UpdateContext) { // that shows in what the model knows
			lines = append(lines, fmt.Sprintf("%s %s", ask.Method, ask.Params))
		}
	}
	return lines
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// changes lists the lines that have come, marked +, and then those that have gone, marked -.
// If most of a screen has gone, that is only counted.
func changes(before, after string) []string {
	was, now := lines(before), lines(after)
	added, removed := without(now, was), without(was, now)
	switch {
	case len(added)+len(removed) == 0 && before != after:
		return marked("~ ", now, nil) // the same lines, in another order
	case len(removed) > maxOtherLines:
		return append(marked("+ ", added, removed), fmt.Sprintf("- %s (and %d more lines)", strings.TrimSpace(cut(removed[0])), len(removed)-1))
	}
	return append(marked("+ ", added, removed), marked("- ", removed, added)...)
}

// without returns what is left of some lines when each of others has taken one away.
func without(lines, others []string) []string {
	counts := map[string]int{}
	for _, line := range others {
		counts[line]++
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		counts[line]--
		return counts[line] >= 0
	})
}

// marked puts a mark before each line. A long one skips ahead to where it departs from the
// most alike of others, or what has changed in it would be cut off.
func marked(mark string, lines, others []string) (all []string) {
	const context = 40
	for _, line := range lines {
		runes, same := []rune(line), 0
		for _, other := range others {
			same = max(same, commonStart(runes, []rune(other)))
		}
		if len(runes) > maxLineLength && same > 2*context {
			line = string(runes[:context/2]) + " … " + string(runes[same-context:])
		}
		all = append(all, mark+line)
	}
	return all
}

func commonStart(a, b []rune) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func cut(line string) string {
	if runes := []rune(line); len(runes) > maxLineLength {
		return string(runes[:maxLineLength]) + "…"
	}
	return line
}
