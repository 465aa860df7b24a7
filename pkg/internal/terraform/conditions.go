package terraform

import (
	"cmp"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// firstToRecordConditions is the first version of Terraform that writes the results of conditions. An older one drops
// them from a state that it rewrites.
var firstToRecordConditions = version.Must(version.NewVersion("1.3.0"))

// aggregate holds the results for one block of the configuration: a status for the block as a whole, and one for each of
// its instances. A raw state and `show -json` have different names for the same things.
type aggregate struct {
	Status declared.ConditionStatus `json:"status"`

	ConfigAddress string `json:"config_addr"`
	Objects       []struct {
		Address  string                   `json:"object_addr"`
		Status   declared.ConditionStatus `json:"status"`
		Messages []string                 `json:"failure_messages"`
	} `json:"objects"`

	Address   shownAddress `json:"address"`
	Instances []struct {
		Address  shownAddress             `json:"address"`
		Status   declared.ConditionStatus `json:"status"`
		Problems []struct {
			Message string `json:"message"`
		} `json:"problems"`
	} `json:"instances"`
}

type shownAddress struct {
	Display string `json:"to_display"`
}

// readConditions reads a raw state's check_results, or the checks of `show -json`.
func (d *document) readConditions() error {
	isList, err := d.enter('[')
	if !isList {
		return err
	}
	d.hasConditionList = true
	return d.items(func() error {
		var a aggregate
		if err := d.Decode(&a); err != nil {
			return err
		}
		d.source.Conditions = append(d.source.Conditions, a.conditions()...)
		return nil
	})
}

func (a aggregate) conditions() []declared.Condition {
	block := cmp.Or(a.ConfigAddress, a.Address.Display)
	var conditions []declared.Condition
	for _, object := range a.Objects {
		conditions = append(conditions, declared.Condition{
			Address:  cmp.Or(object.Address, block),
			Status:   object.Status,
			Messages: object.Messages,
		})
	}
	for _, instance := range a.Instances {
		condition := declared.Condition{
			Address: cmp.Or(instance.Address.Display, block),
			Status:  instance.Status,
		}
		for _, problem := range instance.Problems {
			condition.Messages = append(condition.Messages, problem.Message)
		}
		conditions = append(conditions, condition)
	}
	// A block that passes with no instances has a count of 0. One that does not pass, where no instance says why, was not
	// expanded, as happens to all that `-target` leaves out.
	notPassed := func(c declared.Condition) bool { return c.Status != declared.ConditionPassed }
	isExplained := slices.ContainsFunc(conditions, notPassed) || a.Status == "" && len(conditions) > 0
	if a.Status != declared.ConditionPassed && !isExplained {
		conditions = append(conditions, declared.Condition{Address: block, Status: a.Status, WholeBlock: true})
	}
	return conditions
}

// conditionsUnrecorded reports whether the file would look the same if a condition had failed.
func (d *document) conditionsUnrecorded() bool {
	if d.hasConditionList {
		return false
	}
	writer, err := version.NewVersion(d.terraformVersion)
	isTooOld := d.stateVersion == "3" || err == nil && writer.Core().LessThan(firstToRecordConditions)
	if d.source.Kind == declared.Plan {
		return isTooOld
	}
	if !d.hasInstances { // all was destroyed
		return false
	}
	// `terraform import` leaves the results null, just as they are where there is no condition. `show -json` omits a null.
	resultsAreNull := d.seen["check_results"] || !d.isRawState()
	return isTooOld || resultsAreNull
}
