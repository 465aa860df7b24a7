package integration

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/driftwatch/driftwatch"

func TestImportRules(t *testing.T) {
	for _, rule := range []struct{ why, packages, list, forbidden string }{
		{"consumers need only the standard library", "pkg/finding", ".Deps", `^[^/]+\.[^/]+/`},
		{"checks call no API", "pkg/internal/check/catalog", ".Deps", `aws-sdk-go-v2/service/|/internal/(collect|awsx)$`},
		{"slack links no scanning code", "functions/slack", ".Deps", `/internal/(collect|runner|terraform|check/.*)$|service/(eks|ec2|acm)$`},
	} {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{join `+rule.list+` "\n"}}`, module+"/"+rule.packages).Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("go list %s: %v", rule.packages, err)
		}
		forbidden := regexp.MustCompile(rule.forbidden)
		for imported := range strings.FieldsSeq(string(out)) {
			if forbidden.MatchString(imported) {
				t.Errorf("%s, but %s imports %s", rule.why, rule.packages, imported)
			}
		}
	}
}

func TestChecksDoNotReadTheClock(t *testing.T) {
	clock := regexp.MustCompile(`time\.(Now|Since|Until)\(`)
	err := filepath.WalkDir("../pkg/internal/check", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		if clock.Match(source) {
			t.Errorf("%s reads the clock: take the time from the pass", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
