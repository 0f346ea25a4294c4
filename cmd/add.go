package cmd

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
	"mcpapp/internal/project/blueprint"
	"mcpapp/internal/sys/term"
	"mcpapp/scaffold"
)

func newAdd(ui *term.UI) *cobra.Command {
	var opts scaffold.AddOptions
	var target project.Target
	var updateTypes bool
	c := &cobra.Command{
		Use:   "add NAME [URL | -- COMMAND ARGS...]",
		Short: "Give a view to a server that you already have",
		Long: `Add reads a tool from your server, writes a view of its data in mcp-views/NAME,
builds it, and enters it in mcpapp.json. It then prints the lines that register
the view. It changes no other file, and calls no tool that lacks readOnlyHint.

Run it in the server's folder. Name the server by the URL of its Streamable HTTP
endpoint, or by -- and its command. With neither, the nearest mcpapp.json applies.`,
		Example: `  mcpapp add tickets --tool list_tickets -- python -m helpdesk.server
  mcpapp add orders --ui react http://127.0.0.1:3000/mcp
  mcpapp add tickets --update-types`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, args []string) error {
			if parseTarget(c, args, &target); len(target.Files) != 1 {
				return diag.Errorf("add takes one name for the view, but got %d", len(target.Files)).
					WithHelp("put -- before the server's command, as in `mcpapp add tickets -- python server.py`")
			}
			opts.Name, opts.URL, opts.Command, opts.Config, opts.Headers = target.Files[0], target.URL, target.Command, target.Config, target.Headers
			if updateTypes {
				return runUpdateTypes(c.Context(), ui, opts)
			}
			return runAdd(c.Context(), ui, opts)
		},
	}
	f := c.Flags()
	f.StringVar(&opts.Tool, "tool", "", "show the data of `TOOL` (default the only one that could be meant)")
	f.StringVar(&opts.UI, "ui", "", "`UI` is one of "+strings.Join(blueprint.UIs.Names(), ", "))
	f.BoolVar(&opts.NoInstall, "no-install", false, "do not install a React view's dependencies")
	f.BoolVar(&updateTypes, "update-types", false, "only generate the view's result.gen.ts again, after its tool has changed")
	addServerFlags(c, &target)
	completeFlag(c, "ui", completeWords(blueprint.UIs.Names()...))
	return c
}

func runAdd(ctx context.Context, ui *term.UI, opts scaffold.AddOptions) error {
	progress := ui.Err.Progress()
	opts.Progress = progress.Set
	if ui.Interactive() {
		opts.Choose = func(tools []scaffold.Tool) (string, error) {
			defer ui.Err.PauseProgress()()
			return askTool(ctx, ui, tools)
		}
	}
	added, err := scaffold.Add(ctx, opts)
	progress.Stop()
	// The files are there even after a failure, so say how to go on from them.
	if added != nil {
		printAdded(ui.Out, added)
		if err != nil {
			ui.Err.Println()
		}
	}
	return err
}

func askTool(ctx context.Context, ui *term.UI, tools []scaffold.Tool) (string, error) {
	menu := blueprint.Menu{Label: "Tool"}
	for _, tool := range tools {
		menu.Choices = append(menu.Choices, blueprint.Choice{Name: tool.Name, Summary: protocol.Brief(tool.Description)})
	}
	return newPrompter(ui).choose(ctx, menu)
}

func printAdded(out *term.Stream, added *scaffold.Added) {
	out.Printf("%s a view of %s to %s.\n", out.Success("Added"), out.Bold(added.Tool), diag.DisplayPath(added.ProjectFile))
	out.Printf("  source    %s\n  built to  %s\n", diag.DisplayPath(added.Source), diag.DisplayPath(added.Out))
	for _, note := range added.Notes {
		out.Printf("\n%s %s\n", out.Severe(diag.Note, "note:"), note)
	}

	if added.SDK == "" {
		out.Printf("\nNo SDK that mcpapp knows was found here. Have the server declare these:\n")
	} else {
		out.Printf("\nTo register it with %s, paste these lines:\n", added.SDK)
	}
	for _, snippet := range added.Snippets {
		place := snippet.Place
		if snippet.File != "" {
			place = diag.DisplayPath(snippet.File) + ", " + place
		}
		out.Printf("\n%s\n", out.Dim("-- "+place+":"))
		// An indent would be pasted too, and Python minds that.
		for line := range strings.SplitSeq(snippet.Code, "\n") {
			out.Println(out.Accent(line))
		}
	}

	var enter []string
	if dir := diag.DisplayPath(filepath.Dir(added.ProjectFile)); dir != "." && len(added.Remaining) > 0 {
		enter = []string{"cd " + shellPath(dir)}
	}
	printNext(out, slices.Concat(enter, added.Remaining))
}

func runUpdateTypes(ctx context.Context, ui *term.UI, opts scaffold.AddOptions) error {
	progress := ui.Err.Progress()
	opts.Progress = progress.Set
	file, changed, err := scaffold.UpdateTypes(ctx, opts)
	progress.Stop()
	switch {
	case err != nil:
		return err
	case changed:
		views := filepath.Dir(filepath.Dir(file))
		ui.Out.Printf("%s %s.\n\nTo see what the view must follow:\n  %s\n", ui.Out.Success("Updated"), diag.DisplayPath(file),
			ui.Out.Accent("npx --package typescript tsc -p "+shellPath(diag.DisplayPath(views))))
	default:
		ui.Out.Printf("%s is up to date.\n", diag.DisplayPath(file))
	}
	return nil
}
