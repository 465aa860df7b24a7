package terraform

import (
	"cmp"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// check reads one item of a state's check_results, or of the checks that `show -json` writes.
func (d *document) check() error {
	type shownAddress struct {
		Display string `json:"to_display"`
	}
	var c struct {
		Objects []struct {
			Address  string   `json:"object_addr"`
			Status   string   `json:"status"`
			Messages []string `json:"failure_messages"`
		} `json:"objects"`
		Address   shownAddress `json:"address"`
		Instances []struct {
			Address  shownAddress `json:"address"`
			Status   string       `json:"status"`
			Problems []struct {
				Message string `json:"message"`
			} `json:"problems"`
		} `json:"instances"`
	}
	if err := d.Decode(&c); err != nil {
		return err
	}
	for _, object := range c.Objects {
		if object.Status == "fail" {
			d.source.Conditions = append(d.source.Conditions, declared.Condition{Status: declared.ConditionFailed, Address: object.Address, Messages: object.Messages})
		}
	}
	for _, instance := range c.Instances {
		if instance.Status != "fail" {
			continue
		}
		failed := declared.Condition{Status: declared.ConditionFailed, Address: cmp.Or(instance.Address.Display, c.Address.Display)}
		for _, problem := range instance.Problems {
			failed.Messages = append(failed.Messages, problem.Message)
		}
		d.source.Conditions = append(d.source.Conditions, failed)
	}
	return nil
}
