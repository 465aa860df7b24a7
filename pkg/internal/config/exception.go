package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/hclx"
)

// Exception is a suppress or an accept_gap block. An empty selector matches everything.
type Exception struct {
	// Check, Resource, Region and Source are globs.
	Check, Resource, Account, Region, Source string
	// Kind is the reason of the gaps that are accepted.
	Kind   finding.Reason
	Reason string
	// Until is the last day on which it holds, in UTC.
	Until time.Time
	// Where is the block's file and line.
	Where string
}

type exceptionBlock struct {
	Check    string         `hcl:"check,optional"`
	Resource string         `hcl:"resource,optional"`
	Account  hcl.Expression `hcl:"account,optional"`
	Region   string         `hcl:"region,optional"`
	Source   string         `hcl:"source,optional"`
	Reason   string         `hcl:"reason"`
	Until    string         `hcl:"until"`
	Range    hcl.Range      `hcl:",def_range"`
}

type acceptedGapBlock struct {
	Kind  string    `hcl:"kind,optional"`
	Rest  hcl.Body  `hcl:",remain"`
	Range hcl.Range `hcl:",def_range"`
}

var gapKinds = []finding.Reason{"", finding.AccessDenied, finding.SCPDenied, finding.Throttled, finding.Timeout, finding.Unreadable, finding.Undecided, finding.Error}

func (c *Config) readExceptions(suppressions []exceptionBlock, gaps []acceptedGapBlock) (problems error) {
	for _, block := range suppressions {
		e, err := block.read("")
		c.Suppressions, problems = append(c.Suppressions, e), errors.Join(problems, err)
	}
	for _, gap := range gaps {
		var block exceptionBlock
		if err := hclx.Error(gohcl.DecodeBody(gap.Rest, nil, &block)); err != nil {
			problems = errors.Join(problems, err)
			continue
		}
		block.Range = gap.Range
		e, err := block.read(finding.Reason(gap.Kind))
		c.AcceptedGaps, problems = append(c.AcceptedGaps, e), errors.Join(problems, err)
	}
	return problems
}

func (b exceptionBlock) read(kind finding.Reason) (Exception, error) {
	account, err := accountID(b.Account)
	if err != nil {
		return Exception{}, err
	}
	until, dateErr := time.Parse(time.DateOnly, b.Until)
	switch {
	case dateErr != nil:
		err = fmt.Errorf(`until is %q: write a date in quotes, such as "2030-03-31"`, b.Until)
	case strings.TrimSpace(b.Reason) == "":
		err = errors.New("reason is empty: say why")
	case b.Check+b.Resource+account+b.Region+b.Source+string(kind) == "":
		err = errors.New("this would match everything: give a check, a resource or an account")
	case !slices.Contains(gapKinds, kind):
		err = fmt.Errorf("kind is %q: use one of %q", kind, gapKinds[1:])
	}
	return Exception{
		Check: b.Check, Resource: b.Resource, Account: account, Region: b.Region, Source: b.Source, Kind: kind, Reason: b.Reason, Until: until,
		Where: fmt.Sprintf("%s:%d", b.Range.Filename, b.Range.Start.Line),
	}, at(b.Range, err)
}
