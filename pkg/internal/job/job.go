// Package job defines the unit of work, an account or a Terraform source, and lists a run's jobs.
// The CLI runs them in one process; the stack sends each through SQS.
package job

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/version"
)

// Job is one account or one Terraform source. The zero Job stands for a run's listing, which has gaps of its own.
type Job struct {
	Account     string `json:"account,omitempty"`
	AccountName string `json:"account_name,omitempty"`
	// Units lists the root and every organizational unit above the account, where the configuration has a use for them.
	Units []string `json:"units,omitempty"`

	// Source is the path, or the S3 URL of one object.
	Source       string `json:"source,omitempty"`
	SourceRole   string `json:"source_role,omitempty"`
	BucketRegion string `json:"bucket_region,omitempty"`
	// Listed is set for an object found under a prefix, which may well be no Terraform file at all.
	Listed bool `json:"listed,omitempty"`
}

// Key names the job across runs.
func (j Job) Key() string {
	if j.Source != "" {
		return "source:" + j.Source
	}
	if j.Account != "" {
		return "account:" + j.Account
	}
	return "listing"
}

// Accounts holds the account jobs of a run, by id.
type Accounts map[string]Job

// NewRun starts a run. Its id sorts by time.
func NewRun(now time.Time) finding.Run {
	now = now.UTC().Truncate(time.Millisecond)
	return finding.Run{ID: now.Format("20060102T150405.000Z-") + strings.ToLower(rand.Text()[:8]), StartedAt: now, Version: version.String()}
}
