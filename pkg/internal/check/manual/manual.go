// Package manual holds each check's manual page: the one text behind `explain`, the docs and SARIF help.
//
// A page is ID.md. Its first line is "# ID", and its second paragraph is the check's one-line summary.
package manual

import "strings"

// Summary returns the one line of a page that says what its check finds.
func Summary(page string) string {
	_, rest, _ := strings.Cut(page, "\n\n")
	summary, _, _ := strings.Cut(rest, "\n\n")
	return strings.Join(strings.Fields(summary), " ")
}
