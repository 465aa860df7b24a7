// Package hclx holds what every reader of HCL shares: a nesting limit and the wording of errors.
package hclx

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
)

// Error gives each error of diags a line of its own: file, line, and what is wrong. It is nil if there is none.
func Error(diags hcl.Diagnostics) error {
	var lines []error
	for _, d := range diags {
		if d.Severity != hcl.DiagError {
			continue
		}
		text := d.Summary
		if d.Detail != "" {
			text += ": " + d.Detail
		}
		if d.Subject != nil {
			text = fmt.Sprintf("%s:%d: %s", d.Subject.Filename, d.Subject.Start.Line, text)
		}
		lines = append(lines, errors.New(text))
	}
	return errors.Join(lines...)
}
