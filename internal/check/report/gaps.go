package report

import (
	"cmp"
	"slices"
	"strings"
)

// A gap is one cause for which checks were skipped.
type gap struct {
	cause, help string
	// details are the particulars of the reasons, and flags those that would close the gap, ready to paste.
	tools, checks, details, flags []string
}

// gaps groups the skipped checks by cause, in the order they first appear.
func (r *Report) gaps() []*gap {
	var gaps []*gap
	index := map[string]*gap{}
	for _, skip := range r.Skipped {
		g := index[skip.Cause()]
		if g == nil {
			g = &gap{cause: skip.Cause()}
			index[g.cause], gaps = g, append(gaps, g)
		}
		g.help = cmp.Or(g.help, skip.Help)
		addNew(&g.tools, skip.Tool)
		addNew(&g.checks, skip.Check)
		addNew(&g.details, strings.TrimPrefix(skip.Reason[len(g.cause):], ": "))
		words := make([]string, len(skip.Flags))
		for i, flag := range skip.Flags {
			words[i] = shellWord(flag)
		}
		addNew(&g.flags, strings.Join(words, " "))
	}
	return gaps
}

func addNew(list *[]string, text string) {
	if text != "" && !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

func (g *gap) sentence() string {
	sentence := g.cause
	if len(g.tools) > 0 {
		sentence = fewOf(g.tools, 4) + ": " + sentence
	}
	if len(g.details) == 0 {
		return sentence
	}
	// The JSON report has them all.
	const room = 120
	shown := 1
	for shown < len(g.details) && len(strings.Join(g.details[:shown+1], ", ")) <= room {
		shown++
	}
	if sentence += ": " + strings.Join(g.details[:shown], ", "); shown < len(g.details) {
		sentence += ", and the like"
	}
	return sentence
}

// nextStep says how to close the gap, or returns "".
func (g *gap) nextStep() string {
	const most = 4
	if len(g.flags) == 0 {
		return g.help
	}
	flags := "add " + strings.Join(g.flags[:min(len(g.flags), most)], " ")
	if len(g.flags) > most {
		flags += ", and so on"
	}
	if g.help == "" {
		return flags
	}
	return g.help + ", or " + flags
}

// shellWord quotes text, which may be a server's, so that a shell takes it as one inert word.
func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:/"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
