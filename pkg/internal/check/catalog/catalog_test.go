package catalog

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/config"
)

func TestEveryCheckHasItsManualPage(t *testing.T) {
	all, err := All(&config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range all {
		hasTitle := strings.HasPrefix(c.Doc, "# "+c.ID+"\n")
		if !hasTitle || c.Summary() == "" || !strings.Contains(c.Doc, "## How to fix it") {
			t.Errorf("%s has no proper page", c.ID)
		}
	}
}

// The compliance pack is made of rules, which package rule tests.
func TestEveryDefaultCheckHasFixturesBesideItsPage(t *testing.T) {
	for _, c := range Defaults() {
		pages, _ := filepath.Glob(filepath.Join("..", "*", c.ID+".md"))
		if len(pages) != 1 {
			t.Errorf("%s has the pages %q", c.ID, pages)
			continue
		}
		fixtures, _ := filepath.Glob(filepath.Join(filepath.Dir(pages[0]), "testdata", c.ID, "*.yaml"))
		if len(fixtures) == 0 {
			t.Errorf("%s has no fixtures", c.ID)
		}
	}
}
