package cmd

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
)

func unknownCommand(c *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, command := range c.Commands() {
		names = append(names, command.Name())
	}
	return diag.Errorf("unknown command %q", args[0]).WithHelp("%s", suggest.Help(args[0], names))
}

func flagError(c *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		c.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest, ok := suggest.Nearest(unknown.GetSpecifiedName(), names); ok {
			return diag.Errorf("%w", err).WithHelp("did you mean --%s?", nearest)
		}
	}
	return diag.Errorf("%w", err).WithHelp("see `%s --help`", c.CommandPath())
}
