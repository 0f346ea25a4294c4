package cmd

import (
	"bufio"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/project/blueprint"
	"mcpapp/internal/sys/term"
)

// A prompter asks questions a line at a time. The terminal stays in its normal
// mode, so there is nothing to restore on Ctrl-C, and screen readers can follow.
type prompter struct {
	out   *term.Stream
	lines *bufio.Scanner
}

func newPrompter(ui *term.UI) *prompter {
	return &prompter{out: ui.Err, lines: bufio.NewScanner(ui.In)}
}

// text asks for a line. An empty one stands for suggestion.
func (p *prompter) text(ctx context.Context, question, suggestion string) (string, error) {
	p.out.Printf("%s %s ", p.out.Bold(question), p.out.Dim("("+suggestion+"):"))
	defer p.out.Println()

	// A read cannot be cancelled, so it is left behind if ctx ends.
	scanned := make(chan bool, 1)
	go func() { scanned <- p.lines.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-scanned:
		if !ok {
			return "", diag.Errorf("the input ended before an answer, so nothing was written").
				WithHelp("to skip the questions, give their answers on the command line, as --help shows")
		}
		return cmp.Or(strings.TrimSpace(p.lines.Text()), suggestion), nil
	}
}

// folder asks for a path. No shell reads the answer, so a leading ~ and the
// quotes around a pasted path are dealt with here.
func (p *prompter) folder(ctx context.Context) (string, error) {
	suggestion := "my-app"
	if entries, _ := os.ReadDir("."); len(entries) == 0 {
		suggestion = "."
	}
	answer, err := p.text(ctx, "Folder", suggestion)
	if err != nil {
		return "", err
	}
	answer = strings.Trim(answer, `"'`)
	if first, rest, _ := strings.Cut(filepath.ToSlash(answer), "/"); first == "~" {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return answer, nil
}

// choose asks until it gets the number or the name of one of the menu's choices.
func (p *prompter) choose(ctx context.Context, menu blueprint.Menu) (string, error) {
	width := 0
	for _, choice := range menu.Choices {
		width = max(width, len(choice.Name))
	}
	for i, choice := range menu.Choices {
		p.out.Printf("  %s %-*s  %s\n", p.out.Accent(strconv.Itoa(i+1)), width, choice.Name, p.out.Dim(choice.Summary))
	}
	for {
		answer, err := p.text(ctx, menu.Label, menu.Choices[0].Name)
		if err != nil {
			return "", err
		}
		for i, choice := range menu.Choices {
			if answer == strconv.Itoa(i+1) || strings.EqualFold(answer, choice.Name) {
				return choice.Name, nil
			}
		}
		p.out.Printf("Type a name or a number from 1 to %d.\n", len(menu.Choices))
	}
}
