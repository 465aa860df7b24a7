package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check/catalog"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/demo"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/notify/slack"
	"github.com/driftwatch/driftwatch/pkg/internal/report"
)

func demoCommand() *cobra.Command {
	out := output{failOn: "none"}
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Judge a sample estate and preview its Slack alert; needs no AWS account",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := out.validate(); err != nil {
				return err
			}
			saved, err := inventory.Load(demo.Estate)
			if err != nil {
				return err
			}
			run := job.NewRun(saved.Inventories[0].Now)
			run.FinishedAt = run.StartedAt
			checks, err := catalog.All(&config.Config{})
			if err != nil {
				return err
			}
			results := judgeSaved(saved, checks)
			job.Attribute(results)
			if err := out.finish(cmd, report.Merge(run, results), nil); err != nil || out.format != "table" {
				return err
			}
			var messages []finding.Message
			for _, digest := range notify.Digests(notify.Everything(results)) {
				messages = append(messages, digest.Message(run))
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "\nThe Slack alert that this would send:\n\n%s", slack.Preview(messages))
			return err
		},
	}
	out.addFormatFlags(cmd)
	return cmd
}
