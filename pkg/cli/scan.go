package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/spf13/cobra"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/catalog"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/ledger"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/report"
	"github.com/driftwatch/driftwatch/pkg/internal/runner"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
	"github.com/driftwatch/driftwatch/pkg/internal/suppress"
)

// tellTimeout bounds publishing, which goes on after --timeout so that what was found in time is told.
const tellTimeout = 2 * time.Minute

// scan is one `driftwatch scan`.
type scan struct {
	scopeFlags
	output
	publish, ledger, save, from string
	offline, changedOnly        bool
	timeout                     time.Duration

	config     *config.Config
	checks     []*check.Check
	aws        aws.Config
	topic      *notify.Topic
	ledgerFile *store.File
	accounts   job.Accounts
}

func scanCommand() *cobra.Command {
	var s scan
	cmd := &cobra.Command{
		Use:   "scan",
		Short: "Scan from this machine, with the usual AWS credentials",
		Long: "Scan from this machine, with the usual AWS credentials. It only reads.\n\n" +
			"Exit status: 0 clean; 1 findings at or above --fail-on; 2 could not start; 3 gaps, or publishing failed.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.run(cmd) },
	}
	s.scopeFlags.addFlags(cmd)
	s.output.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&s.publish, "publish", "", "publish medium and above to the SNS topic with this `ARN`")
	flags.StringVar(&s.ledger, "ledger", "", "keep what is open in this `file`, and publish only changes")
	flags.StringVar(&s.save, "save", "", "keep the inventory in this `file`")
	flags.StringVar(&s.from, "from", "", "judge the inventory in this `file`, with no AWS call")
	flags.DurationVar(&s.timeout, "timeout", 10*time.Minute, "what is unfinished by then is a gap")
	flags.BoolVar(&s.offline, "offline", false, "judge only local Terraform sources, with no AWS account")
	flags.BoolVar(&s.changedOnly, "changed-only", false, "report only on what the plans among the sources change")
	cmd.MarkFlagsMutuallyExclusive("changed-only", "ledger") // which would take the rest for fixed
	for _, live := range []string{"ledger", "save", "from", "publish", "org", "account", "cluster-access"} {
		cmd.MarkFlagsMutuallyExclusive("offline", live)
	}
	// A saved inventory fixes what was scanned: these flags would be silently ignored.
	for _, live := range []string{"ledger", "save", "org", "account", "region", "terraform", "cluster-access"} {
		cmd.MarkFlagsMutuallyExclusive("from", live)
	}
	return cmd
}

func (s *scan) run(cmd *cobra.Command) error {
	if err := s.prepare(cmd); err != nil {
		return err
	}
	if s.ledger != "" {
		var err error
		if s.ledgerFile, err = store.OpenFile(s.ledger); err != nil {
			return err
		}
		defer s.ledgerFile.Close()
	}
	run := job.NewRun(time.Now())
	results, saved, err := s.gather(cmd)
	if err != nil {
		return err
	}
	if s.changedOnly && !job.KeepChanged(results) {
		return errors.New("--changed-only needs a plan that can be read: give --terraform the output of `terraform show -json`")
	}
	job.Attribute(results)
	for _, notice := range slices.Concat(suppress.Expired(s.config, run.StartedAt), suppress.Apply(s.config, results, run.StartedAt)) {
		warn(cmd, "%s", notice)
	}
	run.FinishedAt = time.Now().UTC().Truncate(time.Millisecond)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(cmd.Context()), tellTimeout)
	defer cancel()
	failure := s.tell(ctx, run, results)
	if s.save != "" {
		failure = errors.Join(failure, saveInventory(s.save, saved))
	}
	return s.finish(cmd, report.Merge(run, results), failure)
}

// prepare checks everything that can be checked without calling AWS.
func (s *scan) prepare(cmd *cobra.Command) (err error) {
	if err := s.validate(); err != nil {
		return err
	}
	if s.timeout <= 0 {
		return fmt.Errorf("--timeout: %s is not a positive duration", s.timeout)
	}
	if s.config, err = s.load(cmd); err != nil {
		return err
	}
	if s.checks, err = catalog.Select(s.config); err != nil {
		return err
	}
	s.rules = s.checks
	if s.offline && (len(s.config.Sources) == 0 || slices.ContainsFunc(s.config.Sources, config.Source.InS3)) {
		return errors.New("--offline needs --terraform with a local file or folder, and none in S3")
	}
	if s.from == "" {
		if err := errors.Join(checkSources(s.config.Sources), checkWritable(s.save), checkWritable(s.ledger)); err != nil {
			return err
		}
	}
	if s.from == "" && !s.offline || s.publish != "" {
		if s.aws, err = awsx.Load(cmd.Context(), s.profile); err != nil {
			return err
		}
	}
	if s.publish != "" {
		s.topic, err = notify.NewTopic(s.aws, s.publish)
	}
	return err
}

// gather returns each job's result and, if it is to be saved, the inventory.
func (s *scan) gather(cmd *cobra.Command) ([]job.Result, inventory.Saved, error) {
	if s.from != "" {
		saved, err := loadInventory(s.from)
		return judgeSaved(saved, s.checks), saved, err
	}
	if s.offline {
		return runner.Offline(cmd.Context(), s.config, s.checks), inventory.Saved{}, nil
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), s.timeout)
	defer cancel()
	session, err := awsx.Open(ctx, s.aws)
	if err != nil {
		return nil, inventory.Saved{}, err
	}
	listing := job.List(ctx, session, s.config)
	results := []job.Result{listing.Result(catalog.IDs(s.checks))}
	saved := inventory.Saved{Unlisted: listing.Unlisted, Skipped: listing.Skipped}
	r := runner.New(session, s.config, s.checks)
	s.accounts = listing.Accounts()
	r.Accounts = s.accounts
	meter := newProgress(cmd.ErrOrStderr())
	defer meter.clear()
	r.RunAll(ctx, listing.Jobs, func(result job.Result, inv *inventory.Inventory) {
		if s.ledger == "" {
			result.Coverage = nil // an organization's is large
		}
		results = append(results, result)
		meter.show(len(results)-1, len(listing.Jobs))
		if s.save != "" {
			saved.Inventories = append(saved.Inventories, inv)
		}
	})
	return results, saved, nil
}

// tell publishes: everything or, with a ledger, what has changed.
func (s *scan) tell(ctx context.Context, run finding.Run, results []job.Result) error {
	var publish ledger.Publish
	if s.topic != nil {
		publish = func(ctx context.Context, d notify.Digest) error { return s.topic.Publish(ctx, run, d.In(s.accounts)) }
	}
	if s.ledgerFile != nil {
		book := ledger.Ledger{Store: s.ledgerFile, Publish: publish, RemindAfter: s.config.RemindAfter}
		return book.Record(ctx, run, results)
	}
	if publish == nil {
		return nil
	}
	for _, digest := range notify.Digests(notify.Everything(results)) {
		if err := publish(ctx, digest); err != nil {
			return err
		}
	}
	return nil
}
