package job

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/organizations"
	"github.com/aws/aws-sdk-go-v2/service/organizations/types"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

func listAccounts(ctx context.Context, session *awsx.Session, scope config.Scope) Listing {
	var listing Listing
	var members []types.Account
	var err error
	if scope.Organization {
		client := organizations.NewFromConfig(session.As(""))
		members, err = awsx.All(ctx, organizations.NewListAccountsPaginator(client, &organizations.ListAccountsInput{}),
			func(page *organizations.ListAccountsOutput) []types.Account { return page.Accounts })
	}
	if err != nil {
		listing.Unlisted = []inventory.Unlisted{{Problem: awsx.Classify(err)}}
	}

	named := scope.Accounts
	if len(named) == 0 && (!scope.Organization || err != nil) {
		named = []string{session.Account}
	}
	for _, id := range named {
		if !slices.ContainsFunc(members, func(a types.Account) bool { return aws.ToString(a.Id) == id }) {
			members = append(members, types.Account{Id: &id})
		}
	}
	for _, member := range members {
		id := aws.ToString(member.Id)
		// Status is retired in favour of State, but is all that an older endpoint sends.
		switch state := cmp.Or(string(member.State), string(member.Status), "ACTIVE"); {
		case len(scope.Accounts) > 0 && !slices.Contains(scope.Accounts, id):
		case slices.Contains(scope.ExcludeAccounts, id):
			listing.Skipped = append(listing.Skipped, finding.Skipped{Account: id, Reason: "excluded by the configuration"})
		case state != "ACTIVE":
			listing.Skipped = append(listing.Skipped, finding.Skipped{Account: id, Reason: "the account is " + state})
		default:
			listing.Jobs = append(listing.Jobs, Job{Account: id, AccountName: aws.ToString(member.Name)})
		}
	}
	return listing
}
