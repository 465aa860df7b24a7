package format

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
)

// foreignExtensions are those of files that are kept beside states, and that no one gives to a state or a plan in JSON.
var foreignExtensions = strings.Fields(`
	.md .markdown .rst .txt .log .jsonl .ndjson .html .htm .pdf .csv .xml .png .jpg .jpeg .gif .svg .dot
	.zip .gz .tgz .tar .bz2 .xz .zst .jar
	.tf .tofu .tfvars .hcl .tpl .tftpl .yaml .yml .toml .ini .sh .ps1 .py .js .go
	.lock .info .md5 .sha256 .sig .asc .pem .crt .pub`)

// markers are the names of objects that only keep a folder in being, and of others that are as well known.
var markers = strings.Fields("keep placeholder _success readme license codeowners")

// falseFriends removes the words that only happen to have "plan" or "state" in them.
var falseFriends = strings.NewReplacer("plane", " ", "explan", " ", "statement", " ")

// noStateBegins holds the errors for content that gives no sign of a state or plan at its start.
var noStateBegins = []error{
	terraform.ErrEmpty,
	terraform.ErrBlankJSON,
	terraform.ErrTextBefore,
	terraform.ErrErrorMessage,
	terraform.ErrLog,
	terraform.ErrNotJSON,
	terraform.ErrNotTerraform,
	terraform.ErrBinaryPlan,
	terraform.ErrTooLarge,
}

// isSomethingElse reports whether an object under a prefix, which could not be read, was plainly never meant to be a state
// or a plan. When in doubt it was: passing over a spoilt plan would show as clean what was never looked at.
func isSomethingElse(location string, readErr error) bool {
	is := func(target error) bool { return errors.Is(readErr, target) }
	if !slices.ContainsFunc(noStateBegins, is) {
		return false
	}
	location = strings.ToLower(location)
	name := path.Base(location)
	switch {
	case is(terraform.ErrBinaryPlan) && says(name, "plan"): // also as plan.zip
		return false
	case slices.Contains(foreignExtensions, path.Ext(name)), strings.HasSuffix(name, "_$folder$"):
		return true
	case saysStateOrPlan(name):
		return false
	case strings.HasPrefix(name, "."), slices.Contains(markers, name):
		return true
	}
	// The name says nothing, so the content decides.
	switch {
	case is(terraform.ErrNotTerraform), is(terraform.ErrBinaryPlan):
		return true
	case is(terraform.ErrNotJSON):
		return path.Ext(name) != ".json"
	case is(terraform.ErrBlankJSON): // as `terraform output -json` may print, but not as plans/prod.json
		return !saysStateOrPlan(folderName(location))
	}
	return false
}

// folderName returns the folders of a URL's path, without its bucket or host.
func folderName(location string) string {
	_, rest, _ := strings.Cut(location, "://")
	_, key, _ := strings.Cut(rest, "/")
	return path.Dir(key)
}

func saysStateOrPlan(name string) bool { return says(name, "state") || says(name, "plan") }

func says(name, word string) bool { return strings.Contains(falseFriends.Replace(name), word) }
