package cmd

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpapp/internal/diag"
	"mcpapp/internal/project/blueprint"
	"mcpapp/internal/sys/term"
	"mcpapp/scaffold"
)

// An initChoice ties a menu to the option that it sets.
type initChoice struct {
	menu  blueprint.Menu
	value *string
}

func initChoices(opts *scaffold.Options) []initChoice {
	return []initChoice{
		{blueprint.Templates, &opts.Template},
		{blueprint.Servers, &opts.Server},
		{blueprint.UIs, &opts.UI},
	}
}

func newInit(ui *term.UI) *cobra.Command {
	var opts scaffold.Options
	c := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Create a working MCP App",
		Long: `Create an MCP App in DIR, install its dependencies and build its view.
No file is ever overwritten. For a server that you already have, see ` + "`mcpapp add`" + `.

On a terminal, init asks for what the command line leaves out. Otherwise it
takes the working directory and the first choice of each flag.`,
		Example: `  mcpapp init my-app
  mcpapp init job-board --template jobs --server node --ui react`,
		Args:              oneFolder,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) == 1 {
				opts.Dir = args[0]
			}
			if ui.Interactive() {
				if err := askInit(c.Context(), ui, &opts); err != nil {
					return err
				}
			}
			return runInit(c.Context(), ui, opts)
		},
	}
	for _, choice := range initChoices(&opts) {
		menu := choice.menu
		usage := "`NAME` is one of " + strings.Join(menu.Names(), ", ")
		c.Flags().StringVar(choice.value, menu.Name, "", usage)
		completeFlag(c, menu.Name, completeWords(menu.Names()...))
	}
	c.Flags().BoolVar(&opts.NoInstall, "no-install", false, "do not install dependencies")
	return c
}

func oneFolder(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return diag.Errorf("init takes one folder, but got %d", len(args)).
			WithHelp("quote a name that has spaces, and choose a template with --template")
	}
	return nil
}

// askInit fills in what the command line left out.
func askInit(ctx context.Context, ui *term.UI, opts *scaffold.Options) (err error) {
	choices := initChoices(opts)
	// A misspelt flag should not cost the user their answers.
	for _, choice := range choices {
		if _, err := choice.menu.Pick(*choice.value); err != nil {
			return err
		}
	}
	p := newPrompter(ui)
	if opts.Dir == "" {
		if opts.Dir, err = p.folder(ctx); err != nil {
			return err
		}
	}
	for _, choice := range choices {
		if *choice.value == "" {
			if *choice.value, err = p.choose(ctx, choice.menu); err != nil {
				return err
			}
		}
	}
	return nil
}

func runInit(ctx context.Context, ui *term.UI, opts scaffold.Options) error {
	progress := ui.Err.Progress()
	opts.Progress = func(step string) { progress.Set("Running " + step) }
	result, err := scaffold.Create(ctx, opts)
	progress.Stop()
	if result == nil {
		return err
	}

	// The files are there even after a failure, so say how to go on from them.
	dir := filepath.Clean(cmp.Or(opts.Dir, "."))
	place, enter := "this folder", []string{}
	if dir != "." {
		place, enter = dir, []string{"cd " + shellPath(dir)}
	}
	ui.Out.Printf("%s the %s app in %s (%s server, %s view).\n",
		ui.Out.Success("Created"), result.Template, ui.Out.Bold(place), result.Server, result.UI)
	for _, name := range result.Kept {
		ui.Out.Printf("Kept your %s in place of the template's.\n", name)
	}
	printNext(ui.Out, slices.Concat(enter, result.Remaining))
	if err != nil {
		ui.Err.Println()
	}
	return err
}

// printNext lists the commands that remain, and then those with which to try an app.
func printNext(out *term.Stream, remaining []string) {
	out.Printf("\nNext:\n")
	for _, command := range append(remaining, "mcpapp preview", "mcpapp lint") {
		out.Printf("  %s\n", out.Accent(command))
	}
}

var plainPath = regexp.MustCompile(`^[\pL\pN_./-]+$`)

// shellPath writes path so that a shell passes it on unchanged, and not as a flag.
func shellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case plainPath.MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows": // where no path has a double quote
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
