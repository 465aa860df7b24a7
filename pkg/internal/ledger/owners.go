package ledger

import (
	"context"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
)

// ownerKey is short, so that a job's record can list those of thousands of resources.
func ownerKey(arn string) string { return check.ID("owner", arn) }

// recordOwners notes which resources a state manages, so that an account job's alert can name it.
func (u *update) recordOwners(ctx context.Context, result *job.Result, j *jobRecord) error {
	if result.Managed == nil && !u.retire {
		return nil
	}
	owned, wanted := map[string]string{}, map[string]job.Owner{}
	var changed []string
	for arn, address := range result.Managed {
		key := ownerKey(arn)
		if owned[key] = check.ID(address)[:6]; owned[key] != j.Owned[key] {
			changed, wanted[key] = append(changed, key), job.Owner{Source: result.Job.Source, Address: address}
		}
	}
	for key := range j.Owned {
		if owned[key] == "" {
			changed = append(changed, key)
		}
	}
	owners, err := load[job.Owner](ctx, u.Store, ownerKind, changed)
	if err != nil {
		return err
	}
	for key, r := range owners {
		if owned[key] != "" || r.value.Source == result.Job.Source { // one that has moved to another state is that state's
			r.value = wanted[key]
		}
	}
	j.Owned = owned
	return save(ctx, u.Ledger, ownerKind, owners, changed, func(o *job.Owner) bool { return o.Address != "" })
}

func (l *Ledger) markOwners(ctx context.Context, changes []notify.Change) error {
	var keys []string
	for _, c := range changes {
		if c.Finding != nil {
			keys = append(keys, ownerKey(c.Finding.Resource))
		}
	}
	owners, err := load[job.Owner](ctx, l.Store, ownerKind, keys)
	for _, c := range changes {
		if c.Finding != nil && err == nil {
			owners[ownerKey(c.Finding.Resource)].value.Mark(c.Finding)
		}
	}
	return err
}
