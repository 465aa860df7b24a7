package job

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
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

// member is an account, and the units above it where those were listed.
type member struct {
	types.Account
	units []string
}

func (m member) under(units []string) bool {
	return slices.ContainsFunc(m.units, func(unit string) bool { return slices.Contains(units, unit) })
}

func listAccounts(ctx context.Context, session *awsx.Session, cfg *config.Config) Listing {
	scope := cfg.Scope
	var listing Listing
	var members []member
	var err error
	if scope.Organization {
		members, err = listMembers(ctx, organizations.NewFromConfig(session.As(scope.ListingRoleARN)), cfg)
	}
	if err != nil {
		listing.Unlisted = []inventory.Unlisted{{Problem: awsx.Classify(err)}}
	}

	named, everyAccount := scope.Accounts, len(scope.Accounts)+len(scope.Units) == 0
	if everyAccount && (!scope.Organization || err != nil && len(scope.ExcludeUnits) == 0) {
		named = []string{session.Account}
	}
	for _, id := range named {
		if !slices.ContainsFunc(members, func(m member) bool { return aws.ToString(m.Id) == id }) {
			members = append(members, member{Account: types.Account{Id: &id}})
		}
	}
	for _, m := range members {
		id := aws.ToString(m.Id)
		// Status is retired in favour of State, but is all that an older endpoint sends.
		switch state := cmp.Or(string(m.State), string(m.Status), "ACTIVE"); {
		case !everyAccount && !slices.Contains(scope.Accounts, id) && !m.under(scope.Units):
		case slices.Contains(scope.ExcludeAccounts, id) || m.under(scope.ExcludeUnits):
			listing.Skipped = append(listing.Skipped, finding.Skipped{Account: id, Reason: "excluded by the configuration"})
		case state != "ACTIVE":
			listing.Skipped = append(listing.Skipped, finding.Skipped{Account: id, Reason: "the account is " + state})
		default:
			listing.Jobs = append(listing.Jobs, Job{Account: id, AccountName: aws.ToString(m.Name), Units: m.units})
		}
	}
	return listing
}

// listMembers walks the tree of units only if the configuration names any, since that takes two calls for each.
func listMembers(ctx context.Context, client *organizations.Client, cfg *config.Config) ([]member, error) {
	if !cfg.NeedsUnits() {
		return awsx.All(ctx, organizations.NewListAccountsPaginator(client, &organizations.ListAccountsInput{}),
			func(page *organizations.ListAccountsOutput) []member { return membersOf(page.Accounts, nil) })
	}
	paths, err := awsx.All(ctx, organizations.NewListRootsPaginator(client, &organizations.ListRootsInput{}), func(page *organizations.ListRootsOutput) [][]string {
		return awsx.Map(page.Roots, func(root types.Root) []string { return []string{aws.ToString(root.Id)} })
	})
	var members []member
	for i := 0; err == nil && i < len(paths); i++ {
		var here []member
		var below [][]string
		here, below, err = listUnit(ctx, client, paths[i])
		members, paths = append(members, here...), append(paths, below...)
	}
	for _, unit := range slices.Concat(cfg.Scope.Units, cfg.Scope.ExcludeUnits) {
		if err == nil && !slices.ContainsFunc(paths, func(path []string) bool { return path[len(path)-1] == unit }) {
			err = fmt.Errorf("the organization has no unit %s", unit) // a typing mistake must not pass for an empty unit
		}
	}
	return members, err
}

// listUnit returns the accounts directly in the last unit of a path, and the path of each unit directly in it.
func listUnit(ctx context.Context, client *organizations.Client, path []string) ([]member, [][]string, error) {
	id := &path[len(path)-1]
	members, err := awsx.All(ctx, organizations.NewListAccountsForParentPaginator(client, &organizations.ListAccountsForParentInput{ParentId: id}),
		func(page *organizations.ListAccountsForParentOutput) []member { return membersOf(page.Accounts, path) })
	if err != nil {
		return members, nil, err
	}
	pages := organizations.NewListOrganizationalUnitsForParentPaginator(client, &organizations.ListOrganizationalUnitsForParentInput{ParentId: id})
	below, err := awsx.All(ctx, pages, func(page *organizations.ListOrganizationalUnitsForParentOutput) [][]string {
		return awsx.Map(page.OrganizationalUnits, func(unit types.OrganizationalUnit) []string { return append(slices.Clip(path), aws.ToString(unit.Id)) })
	})
	return members, below, err
}

func membersOf(accounts []types.Account, units []string) []member {
	return awsx.Map(accounts, func(a types.Account) member { return member{a, units} })
}
