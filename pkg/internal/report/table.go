package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

func writeTable(w io.Writer, r *finding.Report, options Options) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		fmt.Fprintf(out, "%-8s  %s  %s\n          %s\n", strings.ToUpper(string(f.Severity)), f.Check, printable(f.Resource), printable(f.Summary))
		if options.Details {
			for _, line := range append(slices.Clone(f.Evidence), "Fix: "+f.Fix.Summary, f.Fix.CLI, f.Fix.UserData) {
				if line != "" {
					fmt.Fprintf(out, "          %s\n", printable(line))
				}
			}
		}
	}
	for _, g := range r.Gaps {
		fmt.Fprintf(out, "GAP       %s  %s\n          %s\n", g.Reason, printable(cmp.Or(g.Resource, g.Source, g.Account+" "+g.Region)), printable(g.Detail))
	}
	fmt.Fprintf(out, "\nFindings: %d. Gaps: %d. Regions and sources scanned: %d. Skipped: %d.\n", len(r.Findings), len(r.Gaps), len(r.Scanned), len(r.Skipped))
	return out.Flush()
}

// printable keeps scanned text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
