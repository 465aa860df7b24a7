package catalog

import (
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/check/manual"
)

func TestEveryCheckHasItsManualPage(t *testing.T) {
	for _, c := range All() {
		if page := manual.Page(c.ID); !strings.HasPrefix(page, "# "+c.ID+"\n") || manual.Summary(c.ID) == "" || !strings.Contains(page, "## How to fix it") {
			t.Errorf("%s has no proper page", c.ID)
		}
	}
}
