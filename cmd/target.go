package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"mcpapp/internal/project"
)

// targetHelp ends the long help of each command that takes a TARGET.
const targetHelp = `TARGET is HTML files, the URL of a Streamable HTTP server, or -- followed by the
command of a stdio server. With none, the nearest mcpapp.json applies: its views
are bundled and its server is started.`

// addTargetFlags declares the flags that go with a TARGET.
func addTargetFlags(c *cobra.Command, target *project.Target) {
	addServerFlags(c, target)
	c.ValidArgsFunction = completeExtensions("html", "htm")
}

// addServerFlags declares the flags that say how a server is reached.
func addServerFlags(c *cobra.Command, target *project.Target) {
	addConfigFlag(c, &target.Config)
	c.Flags().StringArrayVar(&target.Headers, "header", nil, "send `'NAME: VALUE'` to an HTTP server (repeatable)")
}

func addConfigFlag(c *cobra.Command, file *string) {
	c.Flags().StringVar(file, "config", "", "use this project `FILE` in place of the nearest mcpapp.json")
	completeFlag(c, "config", completeExtensions("json"))
}

// parseTarget sorts a command's arguments into the forms of a TARGET.
func parseTarget(c *cobra.Command, args []string, target *project.Target) {
	if dash := c.ArgsLenAtDash(); dash >= 0 && dash < len(args) {
		args, target.Command = args[:dash], args[dash:]
	}
	for _, arg := range args {
		if strings.Contains(arg, "://") && target.URL == "" {
			target.URL = arg
		} else {
			target.Files = append(target.Files, arg)
		}
	}
}
