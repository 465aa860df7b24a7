package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/internal/result"
)

// findManagers names, on each finding, the Terraform address that manages its resource.
func (b *batch) findManagers(ctx context.Context) error {
	claims := map[string][]result.Manager{}
	for _, r := range b.results {
		for _, f := range r.Findings {
			claims[f.Resource] = nil
		}
	}
	if err := b.addRememberedClaims(ctx, claims); err != nil {
		return err
	}
	for _, r := range b.results {
		for arn, manager := range r.Managers {
			if others, hasFinding := claims[arn]; hasFinding {
				claims[arn] = append(others, manager)
			}
		}
	}

	b.managers = map[string]result.Manager{}
	for arn, claimants := range claims {
		if len(claimants) > 0 {
			b.managers[arn] = result.FirstManager(claimants)
		}
	}
	for _, r := range b.results {
		for i := range r.Findings {
			r.Findings[i].NameManager(b.managers[r.Findings[i].Resource])
		}
	}
	return nil
}

// addRememberedClaims adds what the ledger knows from the sources that are not among these results.
// Of those that are, the results know better.
func (b *batch) addRememberedClaims(ctx context.Context, claims map[string][]result.Manager) error {
	if b.Store == nil {
		return nil
	}
	remembered, err := b.ledger().Managers(ctx, slices.Collect(maps.Keys(claims)))
	if err != nil {
		return err
	}
	readNow := map[string]bool{}
	for _, r := range b.results {
		readNow[r.Job.Source] = r.Managers != nil
	}
	for arn, managers := range remembered {
		claims[arn] = slices.DeleteFunc(managers, func(m result.Manager) bool { return readNow[m.Source] })
	}
	return nil
}
