// Package cmd is mcpapp's command line. Each command turns its flags into
// options, makes one call, and prints the outcome.
package cmd

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/term"
	"mcpapp/internal/version"
)

// The exit statuses. A signal gives 128 plus its number, as in a shell.
const (
	exitOK        = 0
	exitFaulty    = 1 // the app has errors, or the build failed on its input
	exitCannotRun = 2 // usage, configuration, or a server out of reach
)

// errReported is the error of a command that has printed the faults it found.
var errReported = errors.New("the app has errors")

// Main runs the command line args and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := withInterrupt(context.Background())
	defer stop()

	ui := term.New(stdin, stdout, stderr)
	root := newRoot(ui)
	root.SetArgs(args)
	err := root.ExecuteContext(app.WithLoginOffer(ctx, offerLogin(ui)))
	if interrupt, ok := errors.AsType[interrupted](context.Cause(ctx)); ok && err != nil {
		return interrupt.status()
	}
	return conclude(ui, err)
}

// conclude prints what a command has not, and returns its exit status.
func conclude(ui *term.UI, err error) int {
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
		return exitFaulty
	}
	ui.Err.Error(err)
	if _, ok := errors.AsType[diag.List](err); ok {
		return exitFaulty
	}
	return exitCannotRun
}

func newRoot(ui *term.UI) *cobra.Command {
	root := &cobra.Command{
		Use:   "mcpapp",
		Short: "Scaffold, bundle, lint and preview MCP Apps",
		Long: `mcpapp is for people who build MCP Apps: tools that answer with an HTML view,
which a chat host renders in a sandboxed frame. It works with a server in any language.`,
		Example: `  mcpapp preview --demo
  mcpapp init my-app
  mcpapp add tickets -- python server.py
  mcpapp lint -- node server.js`,
		Version:       version.String(),
		Args:          unknownCommand,
		RunE:          func(c *cobra.Command, _ []string) error { return c.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(ui.In)
	root.SetOut(ui.Out)
	root.SetErr(ui.Err)
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(
		newInit(ui),
		newAdd(ui),

		newBundle(ui),

		newLint(ui),
		newRun(ui),
		newRules(ui),

		newPreview(ui),

		newLogin(ui),
		newLogout(ui),
	)
	return root
}
