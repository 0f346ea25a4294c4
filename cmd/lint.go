package cmd

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/report"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/sys/term"
	"mcpapp/lint"
)

type lintFlags struct {
	lint.Options
	format  string
	strict  bool
	reports []string
}

func newLint(ui *term.UI) *cobra.Command {
	var flags lintFlags
	c := &cobra.Command{
		Use:   "lint [TARGET]",
		Short: "Find what would break an app in a host",
		Long: `Lint checks an app's declarations, results and views, and runs each view in a
headless browser. It calls a tool only if the tool has readOnlyHint, or you ask it
to. The view of any other gets a sample, made from the tool's outputSchema.

` + targetHelp + `

The exit status is 0 if no error is found, 1 if one is, and 2 if lint could not run.`,
		Example: `  mcpapp lint --strict --report report.html
  mcpapp lint --call 'forecast={"city": "Lisbon"}' -- python server.py
  mcpapp lint --host all --header "Authorization: Bearer $TOKEN" https://example.com/mcp
  mcpapp lint --no-browser dist/index.html`,
		RunE: func(c *cobra.Command, args []string) error {
			parseTarget(c, args, &flags.Target)
			return runLint(c.Context(), ui, flags)
		},
	}
	f := c.Flags()
	f.StringVar(&flags.format, "format", "text", "write the report as `text|json|sarif|github`")
	f.StringArrayVar(&flags.reports, "report", nil, "also write the report to `FILE`: .html, .xml (JUnit), .json or .sarif (repeatable)")
	f.BoolVar(&flags.strict, "strict", false, "also fail on a warning, a UI tool that gave no result, or a view that was not shown")
	f.StringSliceVar(&flags.Hosts, "host", nil, "check for the host `NAME`: spec, claude, chatgpt, vscode, goose, copilot, or all (repeatable)")
	f.StringArrayVar(&flags.Calls, "call", nil, "call `TOOL[=JSON]`, with JSON as its arguments (repeatable)")
	f.StringArrayVar(&flags.Scenarios, "scenario", nil, "make only the call of the project's scenario of this `NAME`, and check only its view (repeatable)")
	f.BoolVar(&flags.CallAll, "call-all", false, "for a test server: call every UI tool, and what its view calls as it loads, unless destructive")
	f.StringArrayVar(&flags.AllowCalls, "allow-call", nil, "let a view call `TOOL` although it is not read-only (repeatable)")
	f.StringArrayVar(&flags.AllowOrigins, "allow-origin", nil, "take `ORIGIN` as declared in each view's CSP (repeatable)")
	f.BoolVar(&flags.NoBrowser, "no-browser", false, "make only the checks that need no browser")
	f.BoolVar(&flags.Offline, "offline", false, "let the browser reach no origin, even a declared one, but a local server's own")
	f.StringVar(&flags.Screenshots, "screenshots", "", "save a picture of each state of each view in `DIR`")
	f.StringVar(&flags.Snapshot, "snapshot", "", "save the app's declarations and views in `FILE`, for --against")
	f.StringVar(&flags.Against, "against", "", "check against the last release: a snapshot or its live server, as `FILE|URL`")
	f.StringVar(&flags.Submit, "submit", "", "also check the conditions of this host's directory: `claude|chatgpt`")
	f.DurationVar(&flags.Timeout, "timeout", 0, "wait this `DURATION` for the server, a request or a view (default "+lint.DefaultTimeout.String()+")")
	addTargetFlags(c, &flags.Target)
	completeFlag(c, "format", completeWords(formatNames()...))
	completeFlag(c, "submit", completeWords(directory.Names()...))
	completeFlag(c, "host", completeWords(append(profile.Names(profile.All()), "all")...))
	return c
}

func runLint(ctx context.Context, ui *term.UI, flags lintFlags) error {
	chosen := slices.Index(formatNames(), flags.format)
	if chosen < 0 {
		return diag.Errorf("unknown format %q", flags.format).WithHelp("%s", suggest.Help(flags.format, formatNames()))
	}
	files, err := report.PlanFiles(flags.reports, flags.Snapshot)
	if err != nil {
		return err
	}
	flags.Gallery = files.NeedGallery()
	progress := ui.Err.Progress()
	flags.Progress = progress.Set
	r, err := lint.Run(ctx, flags.Options)
	progress.Stop()
	if r == nil { // a build that fails has a report too
		return err
	}
	options := report.Options{Strict: flags.strict, Root: os.Getenv("GITHUB_WORKSPACE")}
	unsaved := files.Write(r, options) // first, since a closed pipe ends the process
	if err := cmp.Or(report.Formats()[chosen].Write(ui.Out, r, options), ui.Out.Failure()); err != nil {
		return diag.Errorf("the report could not be written: %w", err).WithHelp("check that standard output leads somewhere with room")
	}
	if unsaved != nil {
		return unsaved
	}
	if !r.Passed(flags.strict) {
		return errReported
	}
	return nil
}

func formatNames() []string {
	var names []string
	for _, format := range report.Formats() {
		names = append(names, format.Name)
	}
	return names
}
