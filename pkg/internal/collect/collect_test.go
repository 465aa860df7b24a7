package collect

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
)

func TestEveryTableHasAFetcher(t *testing.T) {
	for field := range reflect.TypeFor[inventory.Region]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.IsExported() && field.Type.Kind() == reflect.Map && fetchers[name] == nil {
			t.Errorf("nothing fetches %s", name)
		}
	}
}

func TestSharedKeepsAnswersButNotFailures(t *testing.T) {
	var shared Shared
	calls := 0
	for _, outcome := range []error{errors.New("denied"), nil, errors.New("not reached")} {
		_, _ = once(t.Context(), &shared, "key", func() (int, error) { calls++; return calls, outcome })
	}
	if got, err := once(t.Context(), &shared, "key", func() (int, error) { return 0, nil }); got != 2 || err != nil || calls != 2 {
		t.Errorf("got %d, %v after %d calls; want the second call's answer", got, err, calls)
	}
}
