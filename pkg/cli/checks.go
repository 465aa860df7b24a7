package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/driftwatch/driftwatch/pkg/internal/check/catalog"
	"github.com/driftwatch/driftwatch/pkg/internal/check/manual"
)

func checksCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "checks",
		Short: "List the checks",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, c := range catalog.All() {
				fmt.Fprintf(table, "%s\t%s\n", c.ID, manual.Summary(c.ID))
			}
			return table.Flush()
		},
	}
}

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "explain CHECK",
		Short:     "Show a check's manual page",
		Args:      cobra.ExactArgs(1),
		ValidArgs: catalog.IDs(catalog.All()),
		RunE: func(cmd *cobra.Command, args []string) error {
			page := manual.Page(args[0])
			if page == "" {
				return fmt.Errorf("there is no check %q: `driftwatch checks` lists them", args[0])
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), page)
			return err
		},
	}
}
