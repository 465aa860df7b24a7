package catalog

import (
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/check/manual"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
)

func TestEveryCheckHasItsManualPage(t *testing.T) {
	all, err := All(&config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range all {
		if page := Page(c); !strings.HasPrefix(page, "# "+c.ID+"\n") || manual.Summary(page) == "" || !strings.Contains(page, "## How to fix it") {
			t.Errorf("%s has no proper page", c.ID)
		}
	}
}
