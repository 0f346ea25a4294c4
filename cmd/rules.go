package cmd

import (
	"github.com/spf13/cobra"

	"mcpapp/internal/check/report"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/sys/term"
)

func newRules(ui *term.UI) *cobra.Command {
	return &cobra.Command{
		Use:   "rules [NAME]",
		Short: "List lint's rules, or explain one",
		Example: `  mcpapp rules
  mcpapp rules external-origin`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeWords(rules.Names()...),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				report.ListRules(ui.Out)
				return nil
			}
			rule, err := rules.Lookup(args[0])
			if err == nil {
				report.ExplainRule(ui.Out, rule)
			}
			return err
		},
	}
}
