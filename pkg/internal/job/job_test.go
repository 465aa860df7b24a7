package job

import (
	"encoding/json"
	"testing"
)

// Queues, manifests and ledgers hold jobs as the first release wrote them, and under these keys.
func TestAJobThatDoesNotNameItsKindKeepsItsKey(t *testing.T) {
	for stored, key := range map[string]string{
		`{"account": "111122223333", "account_name": "payments"}`: "account:111122223333",
		`{"source": "s3://states/a", "listed": true}`:             "source:s3://states/a",
		`{}`: "listing",
	} {
		var j Job
		if err := json.Unmarshal([]byte(stored), &j); err != nil || j.Key() != key {
			t.Errorf("%s: the key is %q (%v), want %q", stored, j.Key(), err, key)
		}
	}
}
