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
}

// Format writes a report.
type Format func(io.Writer, *finding.Report, Options) error

var formats = map[string]Format{"table": writeTable, "json": writeJSON}

// FormatNames lists the formats.
func FormatNames() []string { return slices.Sorted(maps.Keys(formats)) }

// FormatNamed returns a format, or an error that lists them.
func FormatNamed(name string) (Format, error) {
	if format, ok := formats[name]; ok {
		return format, nil
	}
	return nil, fmt.Errorf("%q is not a format: use one of %s", name, strings.Join(FormatNames(), ", "))
}
