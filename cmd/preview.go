package cmd

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/sys/term"
	"mcpapp/preview"
)

func newPreview(ui *term.UI) *cobra.Command {
	var options preview.Options
	var port uint16
	var noOpen bool
	c := &cobra.Command{
		Use:   "preview [TARGET]",
		Short: "Show what the user sees beside what the model sees",
		Long: `Serve a page that shows the app as a strict host would, beside what that host
gives its model. A saved edit rebuilds the view or restarts the server.

` + targetHelp,
		Example: `  mcpapp preview --demo
  mcpapp preview --host claude
  mcpapp preview --call 'forecast={"city": "Oslo"}' -- node server.js
  mcpapp preview http://127.0.0.1:3000/mcp --header 'Authorization: Bearer TOKEN'`,
		RunE: func(c *cobra.Command, args []string) error {
			parseTarget(c, args, &options.Target)
			options.Port = int(port)
			return runPreview(c.Context(), ui, options, !noOpen)
		},
	}
	addTargetFlags(c, &options.Target)
	flags := c.Flags()
	flags.Uint16Var(&port, "port", 0, "listen on port `N`; 0 picks a free one")
	flags.BoolVar(&noOpen, "no-open", false, "do not open the page in a browser")
	flags.StringVar(&options.Host, "host", "", "start as the host `NAME`: "+strings.Join(profile.Names(profile.All()), ", "))
	flags.StringArrayVar(&options.Calls, "call", nil, "call `TOOL[=JSON]` when the page opens (repeatable)")
	flags.BoolVar(&options.Demo, "demo", false, "preview a built-in app; needs no project, Node or network")
	completeFlag(c, "host", completeWords(profile.Names(profile.All())...))
	return c
}

func runPreview(ctx context.Context, ui *term.UI, options preview.Options, open bool) error {
	progress := ui.Err.Progress()
	stopProgress := sync.OnceFunc(progress.Stop)
	defer stopProgress()
	progress.Set("starting the app")

	options.OnListening = func(url string) {
		stopProgress()
		ui.Out.Println(ui.Out.Accent(url))
		ui.Err.Println(ui.Err.Dim("The preview is at that address. Ctrl-C stops it."))
		if open {
			if err := openInBrowser(url); err != nil {
				ui.Err.Println(ui.Err.Dim("No browser could be opened: " + err.Error()))
			}
		}
	}
	options.OnEvent = func(event string, err error) {
		ui.Err.Println(ui.Err.Dim(time.Now().Format(time.TimeOnly)), event)
		if err != nil {
			ui.Err.Error(err)
		}
	}
	return preview.Run(ctx, options)
}

// openInBrowser hands url to the user's own browser. That is the one child that
// is meant to outlive mcpapp, so it is not started through package proc.
func openInBrowser(url string) error {
	command := []string{"xdg-open"}
	switch named := os.Getenv("MCPAPP_BROWSER"); {
	case named != "":
		command = []string{named}
	case runtime.GOOS == "darwin":
		command = []string{"open"}
	case runtime.GOOS == "windows":
		command = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	opener := exec.Command(command[0], append(command[1:], url)...)
	if err := opener.Start(); err != nil {
		return err
	}
	go opener.Wait() //nolint:errcheck // It may run for as long as the browser does, and the address is printed anyway.
	return nil
}
