package cmd

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"mcpapp/internal/check/report"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/sys/term"
	"mcpapp/lint"
)

type runFlags struct {
	lint.PlayOptions
	format string
}

func newRun(ui *term.UI) *cobra.Command {
	var flags runFlags
	c := &cobra.Command{
		Use:   "run [TARGET]",
		Short: "Play one scenario, and tell what the user and the model get",
		Long: `Run shows one view in a headless browser and takes a scenario's steps in it. It
prints the first screen, and then what each step changed: on screen, in the
view's calls, and in what the model knows. Lint's rules apply after each step,
but nothing is explored. A finding's steps and variation can be given as they are.

` + targetHelp + `

The exit status is 0 if no error is found, 1 if one is, and 2 if it could not run.`,
		Example: `  mcpapp run --scenario 'refund an order'
  mcpapp run --call show_orders --steps '[{"click": "Next"}]' -- node server.js
  mcpapp run --call show_orders --vary empty:orders --screenshots shots`,
		RunE: func(c *cobra.Command, args []string) error {
			parseTarget(c, args, &flags.Target)
			return runRun(c.Context(), ui, flags)
		},
	}
	f := c.Flags()
	f.StringVar(&flags.Scenario, "scenario", "", "play the project's scenario of this `NAME` (default the first that has a view)")
	f.StringVar(&flags.Call, "call", "", "call `TOOL[=JSON]`, with JSON as its arguments, and show its view")
	f.BoolVar(&flags.Sample, "sample", false, "if that tool is not read-only, show a made-up result in place of calling it")
	f.StringVar(&flags.Steps, "steps", "", "take these steps in place of the scenario's: a list, as `JSON|@FILE`")
	f.StringVar(&flags.Variation, "vary", "", "vary the data or the host, by the `NAME` that a finding gives")
	f.StringVar(&flags.Host, "host", "", "act as the host `NAME`: spec, claude, chatgpt, vscode, goose or copilot")
	f.IntVar(&flags.Width, "width", 0, "make the frame `N` pixels wide (default 380)")
	f.StringVar(&flags.Theme, "theme", "light", "use the host's theme `light|dark`")
	f.StringVar(&flags.format, "format", "text", "write the transcript as `text|json`")
	f.StringVar(&flags.Screenshots, "screenshots", "", "save a picture after each action in `DIR`")
	f.StringArrayVar(&flags.AllowCalls, "allow-call", nil, "let the view call `TOOL` although it is not read-only (repeatable)")
	f.BoolVar(&flags.Offline, "offline", false, "let the browser reach no origin, even a declared one, but a local server's own")
	f.DurationVar(&flags.Timeout, "timeout", 0, "wait this `DURATION` for the server, a request or the view (default "+lint.DefaultTimeout.String()+")")
	addTargetFlags(c, &flags.Target)
	completeFlag(c, "format", completeWords("text", "json"))
	completeFlag(c, "theme", completeWords("light", "dark"))
	completeFlag(c, "host", completeWords(profile.Names(profile.All())...))
	return c
}

func runRun(ctx context.Context, ui *term.UI, flags runFlags) error {
	write := map[string]func(*term.Stream, *lint.Transcript) error{"text": report.WriteTranscript, "json": report.WriteTranscriptJSON}[flags.format]
	if write == nil {
		return diag.Errorf("unknown format %q", flags.format).WithHelp("%s", suggest.Help(flags.format, []string{"text", "json"}))
	}
	progress := ui.Err.Progress()
	flags.Progress = progress.Set
	t, err := lint.Play(ctx, flags.PlayOptions)
	progress.Stop()
	if t == nil { // a build that fails has findings
		return err
	}
	if err := cmp.Or(write(ui.Out, t), ui.Out.Failure()); err != nil {
		return diag.Errorf("the transcript could not be written: %w", err).WithHelp("check that standard output leads somewhere with room")
	}
	if !t.Passed() {
		return errReported
	}
	return nil
}
