package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/report"
)

// output holds the flags of every command that prints a report and exits by it.
type output struct {
	format     string
	details    bool
	failOn     string
	failOnGaps bool

	write report.Format
}

func (o *output) addFormatFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "table", "the report's `format`: "+strings.Join(report.FormatNames(), ", "))
	flags.BoolVar(&o.details, "details", false, "show evidence and fixes in the table")
}

func (o *output) addFlags(cmd *cobra.Command) {
	o.addFormatFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.failOn, "fail-on", string(finding.Medium), "the lowest `severity` that exits 1, or none")
	flags.BoolVar(&o.failOnGaps, "fail-on-gaps", true, "exit 3 when something could not be looked at")
}

func (o *output) validate() (err error) {
	if o.failOn != "none" && finding.Severity(o.failOn).Rank() < 0 {
		return fmt.Errorf("--fail-on: %q is not one of info, low, medium, high, critical and none", o.failOn)
	}
	o.write, err = report.FormatNamed(o.format)
	return err
}

// finish prints the report and returns its exit status. failure is whatever went wrong after the scan itself.
func (o *output) finish(cmd *cobra.Command, r *finding.Report, failure error) error {
	if err := o.write(cmd.OutOrStdout(), r, report.Options{Details: o.details}); err != nil {
		failure = errors.Join(failure, fmt.Errorf("writing the report: %w", err))
	}
	fails := func(f finding.Finding) bool { return f.Severity.Rank() >= finding.Severity(o.failOn).Rank() }
	switch {
	case failure != nil:
		warn(cmd, "%v", failure)
		return exitIncomplete
	case o.failOnGaps && len(r.Gaps) > 0:
		return exitIncomplete
	case o.failOn != "none" && slices.ContainsFunc(r.Findings, fails):
		return exitFindings
	}
	return nil
}
