package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/check/catalog"
	"github.com/driftwatch/driftwatch/pkg/internal/doctor"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/report"
	"github.com/driftwatch/driftwatch/pkg/internal/runner"
	"github.com/driftwatch/driftwatch/pkg/internal/suppress"
)

func doctorCommand() *cobra.Command {
	var s scan
	s.output.addFlags(&cobra.Command{}) // only for their defaults, which prepare checks
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what a scan can reach, and which permissions it lacks",
		Long: "Run a scan, and say what it reached and how to fix what it did not.\n\n" +
			"Exit status: 0 all is well, whatever the findings; 2 could not start; 3 something is out of reach.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.diagnose(cmd) },
	}
	s.scopeFlags.addFlags(cmd)
	cmd.Flags().DurationVar(&s.timeout, "timeout", 10*time.Minute, "what is unfinished by then is a problem")
	cmd.Flags().StringVar(&s.publish, "test-alert", "", "also publish one test finding to the SNS topic with this `ARN`")
	return cmd
}

// diagnose scans, and explains the gaps in place of the findings.
func (s *scan) diagnose(cmd *cobra.Command) error {
	if err := s.prepare(cmd); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), s.timeout)
	defer cancel()
	session, err := awsx.Open(ctx, s.aws)
	if err != nil {
		return err
	}
	run := job.NewRun(time.Now())
	listing := job.List(ctx, session, s.config)
	results := []job.Result{listing.Result(catalog.IDs(s.checks))}
	r := runner.New(session, s.config, s.checks)
	r.Accounts = listing.Accounts()
	r.RunAll(ctx, listing.Jobs, func(result job.Result, _ *inventory.Inventory) {
		results = append(results, job.Result{Job: result.Job, Gaps: result.Gaps, Scanned: result.Scanned, Skipped: result.Skipped})
	})
	suppress.Apply(s.config, results, run.StartedAt) // a gap that a scan accepts is no problem here
	run.FinishedAt = time.Now().UTC().Truncate(time.Millisecond)

	exam := doctor.Examination{
		Caller: session.CallerARN, Account: session.Account, Partition: session.Partition, Config: s.config, Report: report.Merge(run, results),
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), exam); err != nil {
		return err
	}
	if s.topic != nil {
		telling, cancel := context.WithTimeout(cmd.Context(), tellTimeout)
		defer cancel()
		if err := s.topic.Publish(telling, run, doctor.TestAlert(run, session.Account, s.publish).In(r.Accounts)); err != nil {
			warn(cmd, "the test alert was not sent: %q", err)
			return exitIncomplete
		}
		fmt.Fprintf(cmd.OutOrStdout(), "\nPublished a test alert to %s. Check that it arrives.\n", s.publish)
	}
	if !exam.Healthy() {
		return exitIncomplete
	}
	return nil
}
