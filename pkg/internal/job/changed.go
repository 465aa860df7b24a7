package job

import (
	"slices"

	"github.com/driftwatch/driftwatch/pkg/internal/check"
)

// KeepChanged drops the findings on whatever no plan among the results changes. It reports false if none is a plan.
// Gaps are kept: they may hide something that a plan does change.
func KeepChanged(results []Result) (anyPlan bool) {
	changed := map[string]bool{}
	for _, result := range results {
		anyPlan = anyPlan || result.Changed != nil
		for resource, changes := range result.Changed {
			changed[resource] = changed[resource] || changes
		}
	}
	for i := range results {
		plan := results[i].Changed
		results[i].Findings = slices.DeleteFunc(results[i].Findings, func(f check.Finding) bool {
			changes, isResource := plan[f.Resource]
			// A plan's own finding on an input or a condition is about the plan as a whole.
			return !changes && (plan == nil && !changed[f.Resource] || isResource)
		})
	}
	return anyPlan
}
