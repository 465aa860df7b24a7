package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// Options tune a format.
type Options struct {
	// Details adds evidence and fixes to the table.
	Details bool
	// Width is the terminal's, or 0 for no wrapping.
	Width int
	Color bool
	// Pages holds each check's manual page, by id.
	Pages map[string]string
}

// Format writes a report.
type Format func(io.Writer, *finding.Report, Options) error

var formats = map[string]Format{
	"table": writeTable, "json": writeJSON, "markdown": writeMarkdown, "html": writeHTML, "sarif": writeSARIF, "junit": writeJUnit, "csv": writeCSV,
}

// FormatNames lists the formats.
func FormatNames() []string { return slices.Sorted(maps.Keys(formats)) }

// FormatNamed returns a format, or an error that lists them.
func FormatNamed(name string) (Format, error) {
	if format, ok := formats[name]; ok {
		return format, nil
	}
	return nil, fmt.Errorf("%q is not a format: use one of %s", name, strings.Join(FormatNames(), ", "))
}
