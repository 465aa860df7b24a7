package listing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/organizations"
	"github.com/aws/aws-sdk-go-v2/service/organizations/types"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// account is an account, and the units above it where those were listed.
type account struct {
	id, name string
	// state is empty for an account that was only named in the configuration.
	state string
	units unitPath
}

// unitPath is the ids of the root and of each organizational unit on the way down from it.
type unitPath []string

func (p unitPath) last() string { return p[len(p)-1] }

func (a account) isUnder(units []string) bool {
	return slices.ContainsFunc(a.units, func(unit string) bool { return slices.Contains(units, unit) })
}

func listAccounts(ctx context.Context, session *awsx.Session, cfg *config.Config) job.Listing {
	scope := cfg.Scope
	var listing job.Listing
	var accounts []account
	var err error
	if scope.Organization {
		accounts, err = listOrganization(ctx, organizations.NewFromConfig(session.As(scope.ListingRoleARN)), cfg)
	}
	if err != nil {
		listing.Unlisted = []job.Unlisted{{Problem: awsx.Classify(err)}}
	}

	named := scope.Accounts
	wantsEvery := len(scope.Accounts) == 0 && len(scope.Units) == 0
	// Where the organization cannot be listed, the caller's own account is still scanned, unless a unit may exclude it.
	fallsBack := err != nil && len(scope.ExcludeUnits) == 0
	if wantsEvery && (!scope.Organization || fallsBack) {
		named = []string{session.Account}
	}
	for _, id := range named {
		if !slices.ContainsFunc(accounts, func(a account) bool { return a.id == id }) {
			accounts = append(accounts, account{id: id})
		}
	}

	for _, a := range accounts {
		wanted := wantsEvery || slices.Contains(scope.Accounts, a.id) || a.isUnder(scope.Units)
		if !wanted {
			continue
		}
		if reason := reasonToSkip(a, scope); reason != "" {
			listing.Skipped = append(listing.Skipped, finding.Skipped{Account: a.id, Reason: reason})
			continue
		}
		listing.Jobs = append(listing.Jobs, job.Job{Kind: job.KindAccount, Account: a.id, AccountName: a.name, Units: a.units})
	}
	return listing
}

func reasonToSkip(a account, scope config.Scope) string {
	switch {
	case slices.Contains(scope.ExcludeAccounts, a.id) || a.isUnder(scope.ExcludeUnits):
		return "excluded by the configuration"
	case a.state != "" && a.state != "ACTIVE":
		return "the account is " + a.state
	}
	return ""
}

// listOrganization walks the tree of units only if the configuration names any, since that takes two calls for each.
// With an error come the accounts that were listed before it.
func listOrganization(ctx context.Context, client *organizations.Client, cfg *config.Config) ([]account, error) {
	if !cfg.NeedsUnits() {
		pages := organizations.NewListAccountsPaginator(client, &organizations.ListAccountsInput{})
		return awsx.All(ctx, pages, func(page *organizations.ListAccountsOutput) []account { return accountsOf(page.Accounts, nil) })
	}
	roots := organizations.NewListRootsPaginator(client, &organizations.ListRootsInput{})
	paths, err := awsx.All(ctx, roots, func(page *organizations.ListRootsOutput) []unitPath {
		return awsx.Map(page.Roots, func(root types.Root) unitPath { return unitPath{aws.ToString(root.Id)} })
	})
	if err != nil {
		return nil, err
	}
	var accounts []account
	for i := 0; i < len(paths); i++ { // paths grows as the walk goes down
		here, below, err := listUnit(ctx, client, paths[i])
		accounts = append(accounts, here...)
		if err != nil {
			return accounts, err
		}
		paths = append(paths, below...)
	}
	// A typing mistake must not pass for an empty unit.
	for _, unit := range slices.Concat(cfg.Scope.Units, cfg.Scope.ExcludeUnits) {
		if !slices.ContainsFunc(paths, func(path unitPath) bool { return path.last() == unit }) {
			return accounts, fmt.Errorf("the organization has no unit %s", unit)
		}
	}
	return accounts, nil
}

// listUnit returns the accounts directly in the last unit of a path, and the path of each unit directly in it.
func listUnit(ctx context.Context, client *organizations.Client, path unitPath) ([]account, []unitPath, error) {
	id := aws.String(path.last())
	accountPages := organizations.NewListAccountsForParentPaginator(client, &organizations.ListAccountsForParentInput{ParentId: id})
	accounts, err := awsx.All(ctx, accountPages, func(page *organizations.ListAccountsForParentOutput) []account {
		return accountsOf(page.Accounts, path)
	})
	if err != nil {
		return accounts, nil, err
	}
	unitPages := organizations.NewListOrganizationalUnitsForParentPaginator(client, &organizations.ListOrganizationalUnitsForParentInput{ParentId: id})
	below, err := awsx.All(ctx, unitPages, func(page *organizations.ListOrganizationalUnitsForParentOutput) []unitPath {
		return awsx.Map(page.OrganizationalUnits, func(unit types.OrganizationalUnit) unitPath {
			return slices.Concat(path, unitPath{aws.ToString(unit.Id)})
		})
	})
	return accounts, below, err
}

func accountsOf(listed []types.Account, units unitPath) []account {
	return awsx.Map(listed, func(a types.Account) account {
		return account{
			id:   aws.ToString(a.Id),
			name: aws.ToString(a.Name),
			// Status is retired in favour of State, but is all that an older endpoint sends.
			state: cmp.Or(string(a.State), string(a.Status)),
			units: units,
		}
	})
}
