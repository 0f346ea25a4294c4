package cmd

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/term"
)

func newLogin(ui *term.UI) *cobra.Command {
	var target project.Target
	var options auth.LoginOptions
	var noOpen bool
	c := &cobra.Command{
		Use:   "login [URL]",
		Short: "Log in to a server that uses OAuth",
		Long: `Log in to a Streamable HTTP server in your browser, as a host would. The login is
kept in your configuration folder, and every command uses and renews it.

With no URL, the server is that of the nearest mcpapp.json. mcpapp registers itself
with the authorization server, unless it is given a client.`,
		Example: `  mcpapp login https://example.com/mcp
  mcpapp login --no-open --scope jobs:read --scope jobs:write
  mcpapp login --client-id my-client https://example.com/mcp`,
		Args:              serverURL(&target),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, _ []string) error {
			options.Visit = func(address string) { showLoginPage(ui, address) }
			if noOpen {
				options.Visit = func(address string) {
					ui.Out.Println(address)
					ui.Err.Println(ui.Err.Dim("Open that address in a browser on this machine. Ctrl-C gives up."))
				}
			}
			login, err := app.LogIn(c.Context(), target, options)
			if err != nil {
				return unfinished(c.Context(), ui, err)
			}
			printLogin(ui, login)
			return nil
		},
	}
	f := c.Flags()
	f.BoolVar(&noOpen, "no-open", false, "print the address of the login page, and open no browser")
	f.StringVar(&options.Client.ID, "client-id", "", "log in as the registered client `ID`")
	f.StringVar(&options.Client.Secret, "client-secret", "", "that client's `SECRET`, if it has one")
	f.StringVar(&options.Client.MetadataURL, "client-metadata-url", "", "log in as the client whose metadata document is at `URL`")
	f.StringArrayVar(&options.Scopes, "scope", nil, "ask for the scope `S` in place of those that the server names (repeatable)")
	addServerFlags(c, &target)
	return c
}

func newLogout(ui *term.UI) *cobra.Command {
	var target project.Target
	c := &cobra.Command{
		Use:   "logout [URL]",
		Short: "Remove the login to a server",
		Long: `Remove the stored login to a server, and ask its authorization server to revoke
the tokens. With no URL, the server is that of the nearest mcpapp.json.`,
		Example:           `  mcpapp logout https://example.com/mcp`,
		Args:              serverURL(&target),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, _ []string) error {
			logout, err := app.LogOut(c.Context(), target)
			if err != nil {
				return err
			}
			if !logout.Removed {
				ui.Err.Printf("There is no login to %s.\n", logout.Server)
				return nil
			}
			ui.Err.Printf("Logged out of %s.\n", logout.Server)
			if logout.NotRevoked != nil {
				ui.Err.Diagnostic(diag.Diagnostic{
					Severity: diag.Warning,
					Message:  "the tokens were removed, but not revoked: " + logout.NotRevoked.Error(),
					Help:     "to end them before they expire, withdraw mcpapp's access at the authorization server",
				})
			}
			return nil
		},
	}
	addServerFlags(c, &target)
	return c
}

// serverURL takes a command's one optional argument as the URL of target.
func serverURL(target *project.Target) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) > 1 {
			return diag.Errorf("%s takes one URL, and was given %d arguments", c.Name(), len(args)).WithHelp("see `%s --help`", c.CommandPath())
		}
		if len(args) == 1 {
			target.URL = args[0]
		}
		return nil
	}
}

// offerLogin returns the offer that is made at a terminal, or nil if nobody is there.
func offerLogin(ui *term.UI) app.LoginOffer {
	if !ui.Interactive() {
		return nil
	}
	var asking sync.Mutex
	var isOver bool // after a no or a failure
	return func(ctx context.Context, needed *auth.Needed) (loggedIn bool, _ error) {
		asking.Lock()
		defer asking.Unlock()
		if isOver {
			return false, nil
		}
		defer func() { isOver = !loggedIn }()
		defer ui.Err.PauseProgress()()
		ui.Err.Printf("%s: %s.\n", needed.Server(), needed.Reason)
		answer, err := newPrompter(ui).text(ctx, "Log in now?", "yes")
		if err != nil || !strings.EqualFold(answer, "y") && !strings.EqualFold(answer, "yes") {
			return false, context.Cause(ctx)
		}
		login, err := needed.LogIn(ctx, func(address string) { showLoginPage(ui, address) })
		if err != nil {
			return false, unfinished(ctx, ui, err)
		}
		printLogin(ui, login)
		return true, nil
	}
}

func showLoginPage(ui *term.UI, address string) {
	ui.Err.Printf("Log in at this address, in a browser on this machine. Ctrl-C gives up.\n%s\n", ui.Err.Accent(address))
	if err := openInBrowser(address); err != nil {
		ui.Err.Println(ui.Err.Dim("No browser could be opened: " + err.Error()))
	}
}

// unfinished returns err. An interrupt's error is never printed, so this says what became of the login.
func unfinished(ctx context.Context, ui *term.UI, err error) error {
	if ctx.Err() != nil {
		ui.Err.Println("The login was interrupted, and nothing was stored.")
	}
	return err
}

func printLogin(ui *term.UI, login *auth.Login) {
	var scopes string
	if len(login.Scopes) > 0 {
		scopes = ", asking for " + strings.Join(login.Scopes, ", ")
	}
	ui.Err.Printf("Logged in to %s%s.\n", ui.Err.Bold(login.Server), scopes)
	if !login.Ends.IsZero() {
		ui.Err.Println(ui.Err.Dim("No refresh token was issued, so the login ends at " + login.Ends.Format(time.DateTime) + "."))
	}
}
