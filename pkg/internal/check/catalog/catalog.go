// Package catalog is the one list of checks.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/check/addon"
	"github.com/driftwatch/driftwatch/pkg/internal/check/certificate"
	"github.com/driftwatch/driftwatch/pkg/internal/check/drift"
	"github.com/driftwatch/driftwatch/pkg/internal/check/manual"
	"github.com/driftwatch/driftwatch/pkg/internal/check/nodegroup"
	"github.com/driftwatch/driftwatch/pkg/internal/check/rule"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/globs"
)

var builtIn = []*check.Check{
	addon.UntoleratedTaint,
	addon.DaemonSetGap,
	addon.InvalidToleration,
	addon.Degraded,
	addon.IncompatibleVersion,
	certificate.SANOrder,
	certificate.Replacement,
	certificate.Expiring,
	nodegroup.OSEndOfLife,
	nodegroup.AMIDeprecated,
	nodegroup.AMIUnavailable,
	nodegroup.TemplateOutdated,
	nodegroup.TemplateMissing,
	nodegroup.TemplateEdited,
	nodegroup.LaunchConfiguration,
	nodegroup.UserData,
	nodegroup.ReleaseOutdated,
	nodegroup.VersionSkew,
	nodegroup.Degraded,
	nodegroup.SecurityGroup,
	drift.Drift,
	drift.DeprecatedType,
	drift.FailedCondition,
}

// Defaults returns the checks that run when none is named and there are no rules.
func Defaults() []*check.Check { return slices.Clone(builtIn) }

// All returns every check: those built in, the compliance pack, and the configuration's rules.
func All(cfg *config.Config) ([]*check.Check, error) {
	pack, packErr := rule.Pack()
	rules, err := rule.Compile(cfg)
	return slices.Concat(builtIn, pack, rules), errors.Join(packErr, err)
}

// Select returns the checks that a configuration asks for. A pattern that matches none is an error.
func Select(cfg *config.Config) ([]*check.Check, error) {
	all, err := All(cfg)
	if err != nil {
		return nil, err
	}
	for _, pattern := range cfg.Scope.Checks {
		if pattern == "" || !globs.New(pattern).Match(IDs(all)...) {
			return nil, fmt.Errorf("no check matches %q: `driftwatch checks` lists them", pattern)
		}
	}
	wanted := globs.New(cfg.Scope.Checks...)
	return slices.DeleteFunc(all, func(c *check.Check) bool {
		return !wanted.Match(c.ID) || len(wanted) == 0 && strings.HasPrefix(c.ID, rule.PackPrefix)
	}), nil
}

// Page returns a check's manual page.
func Page(c *check.Check) string { return cmp.Or(c.Page, manual.Page(c.ID)) }

// IDs returns the ids of checks.
func IDs(checks []*check.Check) []string {
	ids := make([]string, len(checks))
	for i, c := range checks {
		ids[i] = c.ID
	}
	return ids
}
